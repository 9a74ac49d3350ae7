from concurrent.futures import ThreadPoolExecutor
from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import brute_force
import fastmines as fm
import oracles
from fastmines import solver
from helpers import cells_of, grids, indices, python, seeds, shapes

numba = pytest.importorskip("numba")

import fastmines.numba as fmn  # noqa: E402

KEY = fmn.make_key(1)
GRID = fm.place_mines(4, 5, 3, seed=1)
BOARD = fm.make_board(GRID)


@numba.njit
def place(out, mines, key, index, safe, opening):
    board = fmn.generate_board(np.empty_like(out), mines, key, index, safe, opening)
    return fmn.place_mines(out, mines, key, index, safe=safe, opening=opening), board


@numba.njit
def study(grid, row, col, out, connectivity):
    return (
        fmn.neighbor_counts(grid, out).copy(),
        fmn.make_board(grid, out).copy(),
        fmn.flood_fill(grid, row, col, out, connectivity),
        fmn.board_stats(grid),
    )


@numba.njit
def make_key(low, high):
    return fmn.make_key(low, high)


@numba.njit
def reveal(board, view, row, col, connectivity):
    return fmn.reveal(board, view, row, col, connectivity)


@numba.njit(nogil=True)
def risks_of(view, mines, out, trust_flags, max_work):
    return fmn.probabilities(view, mines, out, trust_flags=trust_flags, max_work=max_work)


@pytest.fixture(params=["njit", "plain"])
def run(request):
    """Call a function compiled, or as the Python that it was written in."""
    return lambda function, *args: (function if request.param == "njit" else function.py_func)(
        *args
    )


def empty(rows=4, cols=5):
    return np.empty((rows, cols), np.uint8)


def hidden(rows=4, cols=5, value=fm.HIDDEN):
    return np.full((rows, cols), value, np.int8)


def floats(rows=4, cols=5):
    return np.empty((rows, cols))


def view_within(out):
    """A view that lies in the last bytes of `out`."""
    return out.view(np.int8).reshape(-1)[-out.size :].reshape(out.shape)


SHARED = np.zeros((4, 5))


@given(shapes, seeds, indices, st.sampled_from(["", "safe", "opening"]), st.data())
def test_placing_gives_the_facades_boards(run, shape, seed, index, keep, data):
    clear = {"safe": None, "opening": None} | ({keep: data.draw(cells_of(*shape))} if keep else {})
    mines = data.draw(st.integers(0, max(shape[0] * shape[1] - 9, 0)))
    high, low = map(np.uint64, divmod(seed, 2**64))
    key = run(make_key, low, high)
    grid, board = run(place, empty(*shape), mines, key, np.uint64(index), *clear.values())
    assert np.array_equal(grid, fm.place_mines(*shape, mines, seed=seed, index=index, **clear))
    assert np.array_equal(board, fm.make_board(grid))


@given(grids(), st.sampled_from([4, 8]), st.data())
def test_counting_filling_and_scoring(run, grid, connectivity, data):
    cell = data.draw(cells_of(*grid.shape))
    counts, board, mask, stats = run(study, grid, *cell, empty(*grid.shape), connectivity)
    assert np.array_equal(counts, fm.neighbor_counts(grid))
    assert np.array_equal(board, fm.make_board(grid))
    assert np.array_equal(mask, fm.flood_fill(grid, *cell, connectivity=connectivity))
    assert stats == oracles.stats(grid)


def test_a_strided_read_only_grid_of_bools(run):
    grid = fm.place_mines(40, 50, 200, seed=1).astype(bool)[::-1, ::2]
    grid.flags.writeable = False
    _, board, _, stats = run(study, grid, 0, 0, empty(40, 25), 8)
    assert np.array_equal(board, fm.make_board(grid))
    assert stats == astuple(fm.board_stats(grid))


@pytest.mark.parametrize("true", [2, 255])
def test_any_true_byte_is_a_mine(run, true):
    grid = (GRID * np.uint8(true)).view(bool)
    for cells, clean in (grid, GRID), (grid[::-1], GRID[::-1].copy()):
        found, expected = (run(study, each, 0, 0, empty(), 8) for each in (cells, clean))
        assert all(map(np.array_equal, found, expected))
    assert grid.view(np.uint8).max() == true


def test_a_cell_may_be_an_array(run):
    def place_around(cell):
        return run(place, empty(), 11, KEY, np.uint64(0), None, cell)[0]

    assert np.array_equal(place_around(np.array([1, 2])), place_around((1, 2)))
    with pytest.raises(ValueError, match="pair"):
        place_around(np.array([1, 2, 3]))


def test_no_click_shows_a_wrong_number(run):
    unmarked = fm.neighbor_counts(GRID)
    for cell in np.ndindex(GRID.shape):
        changed = BOARD.copy()
        changed[cell] = (BOARD[cell] + 1) % 9
        for board in (GRID, unmarked) if GRID[cell] else (GRID, unmarked, changed):
            view = hidden()
            with pytest.raises(ValueError, match="numbered board"):
                run(reveal, board, view, *cell, 8)
            assert np.array_equal(view, hidden())


def test_a_lost_game_has_no_risks(run):
    assert np.isnan(run(risks_of, np.int8([[9, 1, -1]]), 1, floats(1, 3), False, 99)).all()


@given(grids(), st.sampled_from([4, 8]), seeds)
def test_reveal_is_the_games(run, grid, connectivity, seed):
    board, rng = fm.make_board(grid), np.random.default_rng(seed)
    view = rng.choice([fm.HIDDEN, fm.FLAG], grid.shape, p=[0.9, 0.1]).astype(np.int8)
    game = fm.Game.from_grid(grid, view=view, connectivity=connectivity)
    for cell in rng.integers(grid.shape, size=(8, 2)):
        assert run(reveal, board, view, *cell, connectivity) == game.reveal(*cell)
        assert np.array_equal(view, game.view)


@given(brute_force.positions())
def test_probabilities_are_the_shares_of_all_layouts(run, position):
    view, mines = position
    out = floats(*view.shape)
    assert run(risks_of, view, mines, out, False, np.uint64(2**64 - 1)) is out
    assert np.allclose(out, (brute_force.fitting_boards(view, mines) == fm.MINE).mean(axis=0))
    assert np.array_equal(out, solver.probabilities(view, mines))


def test_a_strided_board_and_view_and_a_trusted_flag(run):
    grid = fm.place_mines(9, 12, 10, seed=1, opening=(0, 0))
    view = hidden(12, 9)
    run(reveal, fm.make_board(grid).T, view, 0, 0, 8)
    assert np.array_equal(view.T >= 0, oracles.opened(grid, 0, 0, 8))
    view[grid.T == 1] = fm.FLAG
    assert np.array_equal(run(risks_of, view.T, 10, floats(9, 12), True, 1000), grid)


def test_threads_do_not_share_scratch():
    games = [fm.Game(16, 30, 99, seed=1, index=k, first_click="opening") for k in range(200)]
    for game in games:
        game.reveal(8, 15)
    views = [game.view.copy() for game in games]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda v: risks_of(v, 99, floats(16, 30), False, 10**7), views))
    assert np.array_equal(found, [solver.probabilities(view, 99) for view in views])


@pytest.mark.parametrize(("cell", "most"), [((2, 2), 16), ((0, 0), 21), ((4, 2), 19)])
def test_as_many_mines_as_fit(run, cell, most):
    assert run(place, empty(5, 5), most, KEY, np.uint64(0), None, cell)[0].sum() == most
    with pytest.raises(ValueError, match="mines must be"):
        run(place, empty(5, 5), most + 1, KEY, np.uint64(0), None, cell)


@pytest.mark.parametrize(
    ("function", "arguments", "error", "message"),
    [
        (make_key, (-1, 0), ValueError, "low"),
        (place, (empty(), -1, KEY, 0, None, None), ValueError, "mines"),
        (place, (empty(), 21, KEY, 0, None, None), ValueError, "mines"),
        (place, (empty(), 1, KEY, -1, None, None), ValueError, "index"),
        (place, (empty(0), 0, KEY, 0, None, None), ValueError, " 1"),
        (place, (empty(), 20, KEY, np.uint64(0), (0, 0), None), ValueError, "mines"),
        (place, (empty(), 1, KEY, np.uint64(0), (0, 5), None), IndexError, "off the board"),
        (place, (empty(), 1, KEY, np.uint64(0), None, (-1, 0)), IndexError, "off the board"),
        (place, (empty(), 1, KEY, 0, (0, 0), (0, 0)), ValueError, "not both"),
        (study, (GRID, 4, 0, empty(), 8), IndexError, "off the board"),
        (study, (GRID, 0, 0, empty(), 6), ValueError, "connectivity"),
        (study, (GRID, 0, 0, empty(5, 4), 8), ValueError, "shape"),
        (study, (GRID, 0, 0, empty(5, 4).T, 8), ValueError, "contiguous"),
        (study, (GRID[:3], 0, 0, GRID[1:], 8), ValueError, "overlap"),
        (study, (fm.make_board(GRID), 0, 0, empty(), 8), ValueError, "board == MINE"),
        (reveal, (BOARD, hidden(), 0, 5, 8), IndexError, "off the board"),
        (reveal, (BOARD, hidden(), 0, 0, 6), ValueError, "connectivity"),
        (reveal, (BOARD, hidden(5, 4), 0, 0, 8), ValueError, "shape"),
        (reveal, (BOARD, hidden(5, 4).T, 0, 0, 8), ValueError, "contiguous"),
        (reveal, (BOARD, BOARD.view(np.int8), 0, 0, 8), ValueError, "overlap"),
        (reveal, (BOARD, hidden(value=0), 0, 0, 8), ValueError, "does not fit"),
        (reveal, (BOARD, hidden(value=-4), 0, 0, 8), ValueError, "view"),
        (reveal, (BOARD, hidden(value=fm.HOLE), 0, 0, 8), ValueError, "no HOLE"),
        (risks_of, (np.int8([[-1, 1, fm.HOLE]]), 1, floats(1, 3), False, 9), ValueError, "no HOLE"),
        (risks_of, (hidden(), -1, floats(), False, 99), ValueError, "mines"),
        (risks_of, (hidden(), 21, floats(), False, 99), ValueError, "mines"),
        (risks_of, (hidden(), 1, floats(), False, 0), ValueError, "max_work"),
        (risks_of, (hidden(), 1, floats(5, 4), False, 99), ValueError, "shape"),
        (risks_of, (hidden(), 1, floats(5, 4).T, False, 99), ValueError, "contiguous"),
        (risks_of, (view_within(SHARED), 1, SHARED, False, 99), ValueError, "overlap"),
        (risks_of, (hidden(0), 0, floats(0), False, 99), ValueError, "empty| 1"),
        (risks_of, (hidden(value=-4), 1, floats(), False, 99), ValueError, "must hold only"),
        (risks_of, (hidden(value=10), 1, floats(), False, 99), ValueError, "must hold only"),
        (risks_of, (np.int8([[9, -4]]), 1, floats(1, 2), False, 99), ValueError, "must hold only"),
        (risks_of, (hidden(value=1), 1, floats(), False, 99), ValueError, "no layout"),
        (risks_of, (np.int8([[-1, 1, -1]]), 1, floats(1, 3), False, 1), solver.LimitError, "work"),
    ],
)
def test_wrong_values(run, function, arguments, error, message):
    with pytest.raises(error, match=message):
        run(function, *arguments)


@pytest.mark.parametrize(
    ("function", "arguments", "name"),
    [
        (place, (np.empty((4, 5), np.int8), 1, KEY, 0, None, None), "out"),
        (place, (np.empty((2, 4, 5), np.uint8), 1, KEY, 0, None, None), "out"),
        (place, (empty(), 1.0, KEY, 0, None, None), "mines"),
        (place, (empty(), 1, 1, 0, None, None), "key"),
        (place, (empty(), 1, KEY, 0, 3, None), "safe"),
        (study, (GRID.astype(complex), 0, 0, empty(), 8), "grid"),
        (study, (GRID, 0, 0, np.frombuffer(bytes(20), np.uint8).reshape(4, 5), 8), "out"),
        (reveal, (GRID.astype(bool), hidden(), 0, 0, 8), "board"),
        (reveal, (BOARD, empty(), 0, 0, 8), "view"),
        (reveal, (BOARD, np.frombuffer(bytes(20), np.int8).reshape(4, 5), 0, 0, 8), "view"),
        (risks_of, (empty(), 1, floats(), False, 99), "view"),
        (risks_of, (hidden(), 1, np.empty((4, 5), np.float32), False, 99), "out"),
        (risks_of, (hidden(), 1, floats(), 1, 99), "trust_flags"),
    ],
)
def test_wrong_types(run, function, arguments, name):
    with pytest.raises((numba.TypingError, TypeError, ValueError), match=f"{name} must"):
        run(function, *arguments)


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (place, (empty(), 1, KEY, 0, None, None)),
        (study, (GRID, 0, 0, empty(), 8)),
        (reveal, (BOARD, hidden(), 0, 0, 8)),
        (risks_of, (hidden(), 1, floats(), False, 99)),
    ],
)
def test_no_array_may_have_a_topology(run, function, arguments):
    for k in (k for k, each in enumerate(arguments) if isinstance(each, np.ndarray)):
        changed = (*arguments[:k], fm.TopologyArray(arguments[k], "hex"), *arguments[k + 1 :])
        with pytest.raises(ValueError, match="only flat boards"):
            run(function, *changed)


def test_no_function_takes_a_grid_with_a_topology():
    torus = fm.TopologyArray(GRID, "torus")
    for function, rest in [
        (fmn.make_board, [empty()]),
        (fmn.flood_fill, [0, 0, empty()]),
        (fmn.board_stats, []),
    ]:
        with pytest.raises(ValueError, match="only flat boards"):
            function(torus, *rest)


def test_a_view_too_large_for_the_solver(run):
    with pytest.raises(ValueError, match=r"2\*\*24"):
        run(risks_of, hidden(1, 2**24 + 1), 1, floats(1, 2**24 + 1), False, 99)


LOOP = """
import numba, numpy as np, fastmines.numba as fmn

@numba.njit(parallel=True, cache=True)
def total(key, size):
    bbbv = 0
    for index in numba.prange(size):
        grid = fmn.place_mines(np.empty((16, 30), np.uint8), 99, key, index, safe=(0, 0))
        bbbv += fmn.board_stats(grid).bbbv
    return bbbv

print(total(fmn.make_key(5), 5000), len(total.stats.cache_hits))
"""


@pytest.mark.usefixtures("compiled")
def test_a_parallel_loop_is_cached_for_another_process(tmp_path):
    (tmp_path / "loop.py").write_text(LOOP)
    bbbv = fm.board_stats(fm.place_mines(16, 30, 99, seed=5, size=5000, safe=(0, 0))).bbbv.sum()
    for hits in (0, 1):
        child = python("-W", "error", tmp_path / "loop.py", NUMBA_CACHE_DIR=str(tmp_path))
        assert child.stdout == f"{bbbv} {hits}\n", child.stderr


SAFEST = """
import numba, numpy as np, fastmines as fm, fastmines.numba as fmn

@numba.njit(cache=True)
def wins(rows, cols, mines, key, index):
    board = fmn.generate_board(np.empty((rows, cols), np.uint8), mines, key, index, safe=(0, 0))
    view, risks = np.full((rows, cols), fm.HIDDEN, np.int8), np.empty((rows, cols))
    left = board.size - mines - fmn.reveal(board, view, 0, 0)
    while left:
        fmn.probabilities(view, mines, risks)
        hidden = np.where(view < 0, risks, 2)
        tie = 1e-9 if hidden.min() > 0 else 0
        row, col = divmod(np.argmax(hidden <= hidden.min() + tie), cols)
        left -= fmn.reveal(board, view, row, col)
        if view[row, col] == fm.MINE:
            return False
    return True

@numba.njit(parallel=True, cache=True)
def play(rows, cols, mines, key, games):
    won = np.zeros(games, np.bool_)
    for index in numba.prange(games):
        won[index] = wins(rows, cols, mines, key, index)
    return won

for size in (9, 9, 15), (16, 30, 99):
    print(play(*size, fmn.make_key(5), 200).tolist())
print(len(play.stats.cache_hits))
"""


@pytest.mark.usefixtures("compiled")
def test_a_compiled_strategy_wins_the_games_that_safest_wins(tmp_path):
    (tmp_path / "safest.py").write_text(SAFEST)
    small, expert = (
        [solver.win_rate(*size, 1, seed=5, index=k, strategy="safest").wins > 0 for k in range(200)]
        for size in [(9, 9, 15), (16, 30, 99)]
    )
    for hits in (0, 1):
        child = python("-W", "error", tmp_path / "safest.py", NUMBA_CACHE_DIR=str(tmp_path))
        assert child.stdout == f"{small}\n{expert}\n{hits}\n", child.stderr


@pytest.mark.parametrize(
    ("missing", "module", "message"),
    [
        ("numba", "numba", "'numba' extra"),
        ("fastmines.capi", "numba", "needs the compiled kernels"),
        ("gymnasium", "gym", "'gym' extra"),
    ],
)
def test_what_is_missing_is_named(missing, module, message):
    child = python("-c", f"import sys; sys.modules[{missing!r}] = None; import fastmines.{module}")
    assert message in child.stderr.splitlines()[-1]
