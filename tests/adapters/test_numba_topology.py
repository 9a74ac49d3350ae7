"""`fastmines.numba` knows only flat boards, so it refuses an array that says that it is not one."""

import numpy as np
import pytest

import fastmines as fm
from helpers import python

numba = pytest.importorskip("numba")

import fastmines.numba as fmn  # noqa: E402

GRIDS = fm.place_mines(9, 9, 10, seed=1, size=3)
TORI = fm.TopologyArray(GRIDS, "torus")
BBBV = fm.board_stats(GRIDS).bbbv
# Numba warns of a plain list. It should name only the user's function.
REFLECTED = pytest.mark.filterwarnings(r"ignore:[\s\S]*reflected list.*function 'last'")


def refused():
    return pytest.raises(ValueError, match=r"only flat boards.*np\.asarray")


@numba.njit
def bbbv(grid):
    return fmn.board_stats(grid).bbbv


@numba.extending.register_jitable
def bbbv_of_copy(grid):
    return bbbv(grid.copy())


@numba.njit
def last(grids):
    return bbbv_of_copy(grids[len(grids) - 1].copy())


@numba.njit
def by_value(grids):
    return bbbv((grids[2] == 1).astype(np.uint8))


@numba.njit
def each(grids):
    for grid in grids:
        yield bbbv(grid.copy())


def read_only(grids):
    grids = grids.view()
    grids.flags.writeable = False
    return grids


@pytest.mark.parametrize(
    "call",
    [
        pytest.param(lambda grids: bbbv(grids[2]), id="direct"),
        pytest.param(last, id="copied"),
        pytest.param(by_value, id="compared"),
        pytest.param(lambda grids: by_value(read_only(grids.astype(bool))), id="read-only bools"),
        pytest.param(lambda grids: last((GRIDS[0], grids[2])), id="tuple"),
        pytest.param(lambda grids: last(list(grids)), id="list", marks=REFLECTED),
        pytest.param(lambda grids: last(numba.typed.List(grids)), id="typed list"),
        pytest.param(lambda grids: list(each(grids))[2], id="generator"),
    ],
)
def test_it_is_refused_however_it_reaches_the_call(call):
    for _ in range(2):  # so that each kind of array comes after the other
        with refused():
            call(TORI)
        assert call(np.asarray(TORI)) == BBBV[2]


def test_a_global_is_refused():
    with refused():
        numba.njit(lambda: bbbv(TORI[2]))()
    assert numba.njit(lambda: bbbv(GRIDS[2]))() == BBBV[2]


UNRELATED = """
import numba, numpy as np, fastmines as fm

def mix(grid, other):
    for each in grid, other:
        each[0, 0] += 1
    return grid[1:].copy() + other[1:]

for _ in range(2):
    plain, torus = np.eye(3, dtype=np.uint8), fm.TopologyArray(np.eye(3, dtype=np.uint8), "torus")
    compiled = numba.njit(mix)
    for grid in plain, torus:
        print(compiled(grid, np.ones((3, 3), np.uint8)).tolist(), grid[0, 0])
    assert len(compiled.signatures) == 1
    import fastmines.numba
"""


@pytest.mark.usefixtures("compiled")
def test_a_function_that_does_not_call_fastmines_takes_it_as_a_plain_array():
    child = python("-W", "error", "-c", UNRELATED)
    assert child.stdout == "[[1, 2, 1], [1, 1, 2]] 2\n" * 4, child.stderr
    assert child.returncode == 0, child.stderr
