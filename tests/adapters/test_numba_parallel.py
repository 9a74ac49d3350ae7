"""Errors in parallel loops. A process keeps its first threading layer, so each gets its own."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from importlib import import_module

import numpy as np
import pytest

import fastmines as fm
from fastmines import solver
from helpers import python
from isolation import isolated

numba = pytest.importorskip("numba")

from llvmlite import ir  # noqa: E402

import fastmines.numba as fmn  # noqa: E402

SIZE = 24


@numba.njit(cache=True)
def bbbv(grid):
    return fmn.board_stats(grid).bbbv


@numba.extending.intrinsic
def barrier(typing_context):
    """Emit inline assembly, which is a callee without a name."""

    def generate(context, builder, signature, arguments):
        builder.asm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", [], side_effect=True)

    return numba.void(), generate


@numba.njit(parallel=True, cache=True, nogil=True)
def total(grids):
    found = 0
    barrier()
    for k in numba.prange(len(grids)):
        barrier()
        found += bbbv(grids[k])
    return found


def total_of(measure, grids):
    found = 0
    for k in numba.prange(len(grids)):
        found += measure(grids[k])
    return found


def check_corner(grid):
    if grid[0, 0] > 1:
        raise KeyError


@numba.njit(cache=True)
def checked_in_python(grid):
    with numba.objmode():
        check_corner(grid)
    return 1


@numba.njit(parallel=True, cache=True)
def nested_total(grids):
    found = 0
    for k in numba.prange(2):
        found += total(grids[np.intp(k) :: 2].copy())
    return found


@numba.njit(parallel=True, cache=True)
def risks(views, max_work):
    out = np.zeros(views.shape)
    for k in numba.prange(len(views)):
        fmn.probabilities(views[k], 1, out[k], False, max_work[k])
    return out


def write_bbbv(grid, out):
    out[0] = bbbv(grid)


def write_bbbv_too(grid, out):
    out[0] = bbbv(grid)


def low_word(seed):
    return fmn.make_key(seed).low


def low_word_too(seed):
    return fmn.make_key(seed).low


def for_both_targets(decorator, signature, first, second):
    """Make a serial and a parallel ufunc of each of two functions, in opposite orders."""
    plan = [(first, "parallel"), (first, "cpu"), (second, "cpu"), (second, "parallel")]
    return [decorator(*signature, target=target, cache=True)(body) for body, target in plan]


def pool(wrong=None):
    grids = fm.place_mines(9, 9, 10, seed=1, size=SIZE)
    if wrong is not None:
        grids[wrong, 0, 0] = 2
    return grids


def outcome(function, grids):
    try:
        return np.sum(function(grids))
    except ValueError as error:
        return str(error).partition(";")[0]


def fail_on_every_thread(layer):
    signature = ["void(u1[:, :], i8[:])"], "(r, c)->()"
    gufuncs = for_both_targets(numba.guvectorize, signature, write_bbbv, write_bbbv_too)
    measure = numba.types.FunctionType(numba.i8(numba.u1[:, ::1]))
    through = numba.njit((measure, numba.u1[:, :, ::1]), parallel=True, cache=True)(total_of)
    right, refused = fm.board_stats(pool()).bbbv.sum(), "grid must hold only 0 and 1"
    may_overlap = layer != "workqueue"  # which aborts if two loops run at once
    for function in [total, partial(through, bbbv), *gufuncs] + [nested_total] * may_overlap:
        assert [outcome(function, pool(k)) for k in range(SIZE)] == [refused] * SIZE
        assert outcome(function, pool(slice(None))) == refused
        assert outcome(function, pool()) == right
    with ThreadPoolExecutor(3 if may_overlap else 1) as threads:
        found = threads.map(lambda k: outcome(total, pool(k)), [None, SIZE - 1] * 100)
        assert list(found) == [right, refused] * 100

    ufuncs = for_both_targets(numba.vectorize, [["i8(i8)"]], low_word, low_word_too)
    for k in range(SIZE):
        views, max_work = np.tile(np.int8([-1, 1, -1]), (SIZE, 1, 1)), np.full(SIZE, 1000)
        views[k, 0, 0] = fm.MINE
        expected = solver.probabilities(views, 1)
        assert np.array_equal(risks(views, max_work), expected, equal_nan=True)
        max_work[k - 1] = 1
        with pytest.raises(solver.LimitError):
            risks(views, max_work)
        for ufunc in ufuncs:
            with pytest.raises(ValueError, match="low and high"):
                ufunc(np.where(np.arange(SIZE) == k, -1, 1))
        with pytest.raises(RuntimeError, match="object mode"):
            through(checked_in_python, pool(k))
    assert through(checked_in_python, pool()) == SIZE
    with pytest.raises(ValueError, match="TopologyArray"):
        total(fm.TopologyArray(pool(), "torus"))  # The later layers load this check from the cache.
    assert numba.threading_layer() == layer


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    """The first layer compiles the loops, and the others load them."""
    return str(tmp_path_factory.mktemp("cache"))


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("layer", "module"), [("workqueue", "workqueue"), ("omp", "omppool"), ("tbb", "tbbpool")]
)
def test_an_error_reaches_the_caller(layer, module, cache):
    try:
        import_module(f"numba.np.ufunc.{module}")
    except ImportError:
        pytest.skip(f"the library for {layer} is not installed")
    settings = {"NUMBA_THREADING_LAYER": layer, "NUMBA_NUM_THREADS": "4", "NUMBA_CACHE_DIR": cache}
    isolated(fail_on_every_thread, layer, **settings)


UNRELATED = """
import numba

@numba.njit
def check(k):
    if k == 7:
        raise ValueError
    return k

def total():
    found = 0
    for k in numba.prange(8):
        found += check(k)
    return found

for _ in range(2):
    try:
        print(numba.njit(total, parallel=True)())
    except Exception as error:
        print(repr(error))
    import fastmines.numba
"""


@pytest.mark.usefixtures("compiled")
def test_a_loop_that_does_not_call_fastmines_is_left_alone():
    child = python("-c", UNRELATED, NUMBA_THREADING_LAYER="workqueue", NUMBA_NUM_THREADS="2")
    assert child.returncode == 0, child.stderr
    before, after = child.stdout.splitlines()
    assert before == after
