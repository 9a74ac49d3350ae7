"""`is_solvable` in compiled code, and the solver's scratch among many threads."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver

numba = pytest.importorskip("numba")

import fastmines.numba as fmn  # noqa: E402

GRIDS = fm.place_mines(8, 9, 13, seed=1, size=150, opening=(3, 4))


@numba.njit(nogil=True)
def by_default(grids):
    return [fmn.is_solvable(grid, 3, 4) for grid in grids]


@numba.njit
def is_solvable(grid, row, col, logic, max_work):
    return fmn.is_solvable(grid, row, col, logic=logic, max_work=max_work)


@pytest.mark.parametrize("logic", ["single", "pair", "clues", "total", solver.Logic.PAIR, 1])
def test_it_is_the_solvers(logic):
    expected = solver.is_solvable(GRIDS, 3, 4, logic=logic).tolist()
    assert 0 < sum(expected) < len(GRIDS)
    for call in (is_solvable, is_solvable.py_func):
        assert [call(grid, 3, 4, logic, 10**7) for grid in GRIDS] == expected


@pytest.mark.parametrize(
    ("cells", "col", "logic", "max_work", "error", "words"),
    [
        ([1, 0, 0], 1, "total", 1, solver.LimitError, "max_work"),
        ([1, 0, 0], 1, "total", 0, ValueError, "max_work"),
        ([1, 0, 0], 3, "total", 9, IndexError, "off the board"),
        ([1, 0, 0], 1, "guess", 9, ValueError, "logic must"),
        ([1, 0, 0], 1, 5, 9, ValueError, "logic must"),
        ([9, 1, 0], 1, "total", 9, ValueError, "0 and 1"),
    ],
)
def test_errors(cells, col, logic, max_work, error, words):
    for call in (is_solvable, is_solvable.py_func):
        with pytest.raises(error, match=words):
            call(np.array([cells], np.uint8), 0, col, logic, max_work)


def test_many_threads_on_boards_of_several_sizes():
    batches = [
        fm.place_mines(8 + k, 30, 48 + 6 * k, seed=k, size=100, opening=(3, 4)) for k in range(5)
    ]
    expected = [solver.is_solvable(grids, 3, 4).tolist() for grids in batches]
    with ThreadPoolExecutor(50) as threads:
        assert list(threads.map(by_default, batches * 20)) == expected * 20
