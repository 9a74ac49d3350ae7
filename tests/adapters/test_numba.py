from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
import oracles
from helpers import cells_of, grids, indices, python, seeds, shapes

numba = pytest.importorskip("numba")

import fastmines.numba as fmn  # noqa: E402

KEY = fmn.make_key(1)
GRID = fm.place_mines(4, 5, 3, seed=1)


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


@pytest.fixture(params=["njit", "plain"])
def run(request):
    """Call a function compiled, or as the Python that it was written in."""
    return lambda function, *args: (function if request.param == "njit" else function.py_func)(
        *args
    )


def empty(rows=4, cols=5):
    return np.empty((rows, cols), np.uint8)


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
    ],
)
def test_wrong_types(run, function, arguments, name):
    with pytest.raises((numba.TypingError, TypeError, ValueError), match=f"{name} must"):
        run(function, *arguments)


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
