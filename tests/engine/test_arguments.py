"""The compiled argument checks against the Python ones, which the twin always uses."""

import threading
from collections import deque
from dataclasses import astuple
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastmines as fm
import oracles
from fastmines import solver
from fastmines._kernels.cython import arguments
from helpers import on_both
from isolation import isolated

DTYPES = [*"?bBhHiIlLqQefdgO", ">i2", ">i8", ">f8"]


class Int(int):
    pass


class List(list):
    pass


class Array(np.ndarray):
    pass


class Index:
    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value

    def __repr__(self):
        return f"Index({self.value})"


def unaligned(array):
    if array.dtype == object:
        return array
    memory = np.zeros(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    memory[...] = array
    return memory


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def as_tuples(cells):
    return tuple(map(as_tuples, cells)) if isinstance(cells, list) else cells


FORMS = {
    "as it is": lambda array: array,
    "Fortran order": np.asfortranarray,
    "strided": lambda array: array.repeat(2, axis=-1)[..., ::2],
    "reversed": lambda array: np.flip(np.flip(array).copy()),
    "cut from a larger one": lambda array: np.pad(array, 1, "edge")[(slice(1, -1),) * array.ndim],
    "unaligned": unaligned,
    "read-only": read_only,
    "subclass": lambda array: array.view(Array),
    "masked nowhere": np.ma.array,
    "lists": np.ndarray.tolist,
    "tuples": lambda array: as_tuples(array.tolist()),
    "list subclass": lambda array: List(array.tolist()),
    "list of arrays": list,
}

odd_values = st.sampled_from([2, 9, 10, -1, -2, -3, 255, 256, 2**32, 2**63, 0.5, np.nan, np.inf])
junk = st.sampled_from([None, True, np.True_, 1.0, "1", (), [1], np.ones(2, int), np.ma.masked])


def integers(low, high):
    """Mostly valid, in every type that stands for an integer."""
    kinds = st.sampled_from([int, int, int, np.int8, np.int64, np.array, Int, Index])
    valid = st.builds(lambda kind, value: kind(value), kinds, st.integers(low, high))
    edges = [low - 1, high + 1, 2**31, 2**63, 2**64 - 1, 2**64, 2**128 - 1, 2**128, -(2**64)]
    rare = st.sampled_from([*edges, np.uint64(2**64 - 1), np.timedelta64(1, "s")]) | junk
    return st.integers(0, 11).flatmap(lambda roll: valid if roll else rare)


pairs = st.none() | st.builds(
    lambda kind, *cell: kind(cell),
    st.sampled_from([tuple, tuple, list, List, lambda cell: cell[:1], lambda cell: cell * 2]),
    integers(0, 2),
    integers(0, 2),
)


@st.composite
def cells(draw, low=0, high=1):
    """Return a function that makes a grid or view, which may have one fault."""
    shape = draw(st.sampled_from([(3, 4), (3, 4), (9, 2), (2, 3, 4), (1, 1), (4,), (3, 0)]))
    array = np.random.default_rng(draw(st.integers(0, 99))).integers(low, high + 1, shape)
    array, form = array.astype(draw(st.sampled_from(DTYPES))), draw(st.sampled_from([*FORMS]))
    if not array.size:
        return array.tolist if "list" in form else array.copy
    fault, value = draw(st.integers(0, 9)), draw(odd_values)
    if fault == 0:
        with np.errstate(all="ignore"):
            array.flat[-1] = np.array(value).astype(array.dtype)
    if fault in (1, 2, 3) and array.ndim == 2:
        rows = array.tolist()
        rows[-1] = [rows[-1][:-1], [*rows[-1][:-1], value], [*rows[-1][:-1], draw(junk)]][fault - 1]
        return lambda: rows
    return partial(FORMS[form], array)


def outs(dtype):
    """Return a function that makes an `out`, as each call needs its own."""
    return st.just(lambda: None) | st.builds(
        lambda shape, kind, form: lambda: FORMS[form](np.zeros(shape, kind)),
        st.sampled_from([(3, 4), (3, 4), (3, 4), (4, 3), (2, 3, 4), (1, 3, 4)]),
        st.sampled_from([dtype, dtype, dtype, np.int8]),
        st.sampled_from(["as it is"] * 8 + [*FORMS]),
    )


def assert_same_outcome(call):
    def outcome():
        try:
            result = call()
        except (TypeError, ValueError, IndexError, MemoryError, UserWarning) as error:
            return type(error), str(error)
        if isinstance(result, np.ndarray):
            return type(result), result.dtype, result.shape, result.tobytes()
        return result

    np.testing.assert_equal(*on_both(outcome))


many = settings(max_examples=400)
sides = (integers(3, 3), integers(4, 4), integers(0, 12))
seeds = integers(0, 100).filter(lambda seed: seed is not None)


@many
@given(
    st.tuples(*sides), seeds, integers(0, 9), st.none() | integers(1, 2), pairs, pairs, st.data()
)
def test_generating(board, seed, index, size, safe, opening, data):
    out, function = (
        data.draw(outs(np.uint8)),
        data.draw(st.sampled_from(["place_mines", "generate_board"])),
    )
    rest = {"index": index, "size": size, "workers": data.draw(integers(1, 2))}
    rest |= data.draw(
        st.sampled_from([{"safe": safe}, {"opening": opening}, {"safe": safe, "opening": opening}])
    )
    if type(size) is int and size == 2**31:  # valid, and 26 GB
        rest["size"] = 2**61
    assert_same_outcome(lambda: getattr(fm, function)(*board, seed=seed, out=out(), **rest))
    assert_same_outcome(lambda: fm.generate_grid(*board, seed=seed))


@many
@given(
    st.tuples(*sides),
    seeds,
    integers(0, 9),
    st.sampled_from(["safe", "any", "opening", np.str_("safe"), "corner", None]),
    st.sampled_from([8, 8, 4, np.int8(4), 6, 8.0]),
    st.tuples(integers(0, 2), integers(0, 3)),
)
def test_games(board, seed, index, first_click, connectivity, cell):
    def play():
        game = fm.Game(
            *board, seed=seed, index=index, first_click=first_click, connectivity=connectivity
        )
        state = game.reveal(*cell), game.__getstate__()
        return repr(state)  # which tells a NumPy integer from an int

    assert_same_outcome(play)


@many
@given(cells(), integers(1, 2), outs(np.uint8))
def test_counting_and_scoring(grid, workers, out):
    assert_same_outcome(lambda: fm.neighbor_counts(grid(), workers=workers, out=out()))
    assert_same_outcome(lambda: fm.make_board(grid()))
    assert_same_outcome(lambda: astuple(fm.board_stats(grid(), workers=workers)))


@many
@given(cells(), integers(0, 2), integers(0, 3), integers(4, 8), outs(np.bool_))
def test_filling(grid, row, col, connectivity, out):
    assert_same_outcome(lambda: fm.flood_fill(grid(), row, col, out=out()))
    assert_same_outcome(lambda: fm.flood_fill(grid(), 0, 0, connectivity=connectivity))


@many
@given(cells(fm.FLAG, fm.MINE))
def test_views(view):
    assert_same_outcome(lambda: fm.render(view()))


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("dtype", ["?", "i1", "u2", "i4", "i8", "f4", "f8"])
@pytest.mark.parametrize("shape", [(5, 7), (130, 131), (2, 70, 65), (300, 3)])
def test_plain_input_needs_no_python_check(dtype, shape, monkeypatch):
    grid = np.random.default_rng(1).integers(2, size=shape, dtype=np.uint8)
    expected = [oracles.counts(each) for each in grid.reshape(-1, *shape[-2:])]
    monkeypatch.setattr(arguments, "arrays", None)
    for name, form in FORMS.items():
        if name not in ("subclass", "masked nowhere", "list subclass", "list of arrays"):
            counts = fm.neighbor_counts(form(grid.astype(dtype)))
            assert np.array_equal(counts, np.reshape(expected, shape)), name


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "u4", "i8", "u8", "f4", "f8"])
@pytest.mark.parametrize("order", "CF")
def test_a_bad_value_is_seen_in_any_tile_or_vector_lane(dtype, order):
    for cell in [(0, 0), (63, 64), (64, 63), (17, 130), (129, 5), (129, 130)]:
        for value in (-4, 10):
            view = np.zeros((130, 131), dtype, order)
            view[cell] = np.array(value).astype(dtype)
            for function in (fm.neighbor_counts, fm.render):
                with pytest.raises(ValueError, match=rf"at cell \({cell[0]}, {cell[1]}\)"):
                    function(view)


@pytest.mark.usefixtures("backend")
def test_a_masked_cell_is_refused_everywhere(tmp_path):
    grid = np.ma.array(np.zeros((2, 2), np.uint8), mask=[[0, 0], [0, 1]])
    view, pair = grid.astype(np.int8), np.ma.array([0, 1], mask=[0, 1])
    batch = fm.GameBatch(2, 3, 3, 1)
    for call in [
        *(partial(f, grid) for f in (fm.neighbor_counts, fm.board_stats, fm.Game.from_grid)),
        *(partial(fm.make_board, nested) for nested in ([grid], list(grid), [list(grid)])),
        *(partial(f, grid, 0, 0) for f in (fm.flood_fill, solver.is_solvable)),
        *(partial(f, view, 0) for f in (solver.probabilities, solver.best_move)),
        *(partial(f, pair) for f in (batch.step, batch.reset)),
        partial(fm.render, view),
        partial(fm.save, tmp_path / "grid.npy", grid),
        partial(fm.place_mines, 2, 2, 1, out=grid),
        partial(fm.place_mines, 2, 2, np.ma.array(1, mask=True)),
        partial(fm.place_mines, 2, 2, 1, safe=pair),
    ]:
        with pytest.raises(ValueError, match="masked"):
            call()


@pytest.mark.usefixtures("backend")
def test_the_message_names_the_real_cause():
    class Broken:
        def __array__(self, *_, **__):
            raise ValueError("the device is gone")

    with pytest.raises(ValueError, match="the device is gone"):
        fm.neighbor_counts(Broken())
    with pytest.raises(ValueError, match="needs dtype int8"):
        solver.probabilities(np.full((2, 2), 255, np.uint8), 1)


@pytest.mark.usefixtures("backend")
def test_a_list_that_an_index_method_empties_is_used_as_it_was_read():
    class Emptier:
        def __init__(self, *lists):
            self.lists = lists

        def __index__(self):
            for each in self.lists:
                each.clear()
            return 1

    grid = [[0, 1], [0, 0]]
    assert fm.neighbor_counts(grid, workers=Emptier(*grid, grid)).tolist() == [[1, 0], [1, 1]]
    grid = [[0, 1], [0, 0]]
    grid[0][0] = Emptier(*grid, grid)
    with pytest.raises(TypeError, match="must hold numbers"):
        fm.neighbor_counts(grid)
    cell = [None, 1]
    cell[0] = Emptier(cell)
    assert fm.place_mines(2, 2, 3, safe=cell).tolist() == [[1, 1], [1, 0]]


def change_the_lists():
    side, done = 2100, threading.Event()  # large enough for polls, at which the other thread runs
    grids = [[[0] * n for _ in range(n)] for n in (6, side)]
    cell = [1, 1]

    def scribble():
        while not done.is_set():
            for grid in grids:
                rows, width = grid[:], len(grid)
                for row in rows[-3:]:
                    row.clear()
                    row += [float(k % 2) for k in range(width)]
                grid.clear()
                grid += rows
            cell.clear()
            cell.extend([1, 1])

    thread = threading.Thread(target=scribble)
    thread.start()
    try:
        for grid, rounds in zip(grids, (20_000, 5), strict=True):
            for _ in range(rounds):
                try:
                    assert fm.neighbor_counts(grid).max() <= 8
                    assert not fm.place_mines(3, 3, 8, safe=cell)[1, 1]
                except (ValueError, TypeError, IndexError, RuntimeError):  # NumPy raises the last
                    pass
    finally:
        done.set()
        thread.join()


@pytest.mark.usefixtures("compiled")
def test_lists_that_another_thread_changes_cannot_crash_the_process():
    isolated(change_the_lists)


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("true", [2, 9, 255])
def test_any_true_byte_is_a_mine(true, tmp_path):
    def saved(grid):
        fm.save(tmp_path / "grid.npy", grid)
        return fm.load(tmp_path / "grid.npy")

    clean = fm.place_mines(5, 6, 4, seed=1, opening=(0, 0))
    stored = clean * np.uint8(true)
    for function in [
        *(fm.neighbor_counts, fm.make_board, fm.board_stats, fm.zini, fm.render, saved),
        lambda grid: fm.make_board(grid, out=np.empty((5, 6), np.uint8)),
        lambda grid: fm.flood_fill(grid, 0, 0),
        lambda grid: fm.Game.from_grid(grid).grid,
        lambda grid: fm.GameBatch.from_grids([grid]).step([0]).opened,
        lambda grid: solver.is_solvable(grid, 0, 0),
        lambda grid: solver.play(grid, start=(0, 0)).views,
        solver.fewest_clicks,
    ]:
        for grid in stored.view(bool), np.asfortranarray(stored).view(bool):
            assert np.array_equal(function(grid), function(clean))
    assert np.array_equal(stored, clean * true)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("shape", [(2100, 2100), (9200, 16, 30)])
@pytest.mark.parametrize("cell", [0, -1])
def test_one_unusual_true_byte_among_many(shape, cell, workers):
    clean = np.zeros(shape, np.uint8)
    clean.flat[cell] = 1
    grid = (clean * np.uint8(255)).view(bool)
    for function in (fm.make_board, fm.board_stats):
        assert np.all(function(grid, workers=workers) == function(clean))
    if len(shape) == 2:
        assert np.array_equal(fm.flood_fill(grid, 9, 9), fm.flood_fill(clean, 9, 9))
    else:
        assert np.array_equal(fm.zini(grid, workers=workers)[cell], fm.zini(clean[cell]))


class Tensor:
    """Like another library's array on a device that NumPy cannot read."""

    def __init__(self, values):
        array = np.array(values)
        self.ndim, self.tolist = array.ndim, array.tolist

    def __len__(self):
        return len(self.tolist())

    def __array__(self, *_, **__):
        raise TypeError("it is on another device")


@pytest.mark.usefixtures("backend")
def test_any_array_of_two_integers_is_a_cell():
    for function in [
        lambda cell: fm.place_mines(3, 4, 11, safe=cell),
        lambda cell: fm.generate_board(3, 4, 3, opening=cell),
        lambda cell: fm.sample_stats(3, 4, 1, 5, seed=1, safe=cell),
        lambda cell: solver.no_guess_grid(5, 5, 2, seed=1, opening=cell),
        lambda cell: solver.win_rate(3, 4, 2, 5, seed=1, start=cell),
    ]:
        for cell in Tensor([1, 2]), range(1, 3), deque([1, 2]), memoryview(b"\1\2"):
            assert np.all(function(cell) == function((1, 2)))
        for cell in Tensor([True, False]), Tensor([[1], [2]]), Tensor([1.0, 2.0]), Tensor(1), b"ab":
            with pytest.raises(TypeError, match="must be"):
                function(cell)
        with pytest.raises(ValueError, match="pair"):
            function(Tensor([1, 2, 3]))


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.4.0", reason="the dtype needs 2.4")
@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("call", [fm.make_board, fm.board_stats, fm.render, fm.Game.from_grid])
def test_a_dtype_that_numpy_does_not_number_is_not_read_as_zeros(call):
    dtype = pytest.importorskip("numpy_quaddtype").QuadPrecDType()
    with pytest.raises(TypeError, match="must hold bools, integers or floats"):
        call(np.array([[0, 1, 0]]).astype(dtype))
