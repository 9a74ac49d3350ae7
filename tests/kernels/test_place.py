import itertools
import math

import numpy as np
import pytest
from scipy import stats

import fastmines as fm
import oracles
from helpers import EXPERT

pytestmark = pytest.mark.usefixtures("backend")


def test_generate_grid_gives_plain_ints_for_every_count():
    for n in range(4 * 5 + 1):
        grid = fm.generate_grid(4, 5, n, seed=n)
        assert grid == fm.place_mines(4, 5, n, seed=n).tolist()
        assert {type(cell) for row in grid for cell in row} == {int}
        assert sorted(itertools.chain(*grid)) == [0] * (20 - n) + [1] * n


def test_a_dense_board_leaves_only_the_safe_cell():
    assert np.argwhere(fm.place_mines(100, 100, 9999, safe=(0, 0)) == 0).tolist() == [[0, 0]]


@pytest.mark.parametrize(("cell", "most"), [((2, 2), 16), ((0, 0), 21), ((4, 2), 19)])
def test_mines_fit_exactly_around_an_opening(cell, most):
    board = fm.generate_board(5, 5, most, opening=cell)
    assert board[cell] == 0
    assert (board == fm.MINE).sum() == most
    with pytest.raises(ValueError, match=f"mines must be from 0 to {most} .* got {most + 1}"):
        fm.place_mines(5, 5, most + 1, opening=cell, seed=1)


def assert_uniform(grids, free, mines):
    _, counts = np.unique(grids.reshape(len(grids), -1), axis=0, return_counts=True)
    assert len(counts) == math.comb(free, mines)
    assert stats.chisquare(counts).pvalue > 1e-3


@pytest.mark.parametrize(
    ("shape", "mines", "keep", "free"),
    [
        ((3, 3), 3, {}, 9),
        ((3, 3), 7, {}, 9),
        ((2, 5), 5, {}, 10),
        ((3, 3), 1, {"safe": (1, 1)}, 8),
        ((3, 3), 4, {"safe": (0, 2)}, 8),
        ((3, 4), 2, {"opening": (0, 1)}, 6),
    ],
)
def test_every_layout_is_equally_likely(shape, mines, keep, free):
    grids = fm.place_mines(*shape, mines, seed=5, size=15_000, **keep)
    assert_uniform(grids, free, mines)
    assert not any(grids[:, row, col].any() for row, col in keep.values())


@pytest.mark.parametrize("step", [1, 2**64])
def test_neighbouring_seeds_are_unrelated(step):
    grids = np.array([fm.place_mines(2, 2, 1, seed=k * step) for k in range(6000)])
    assert_uniform(grids, 4, 1)
    pairs = grids.reshape(-1, 2, 4).argmax(axis=2) @ [4, 1]
    assert stats.chisquare(np.bincount(pairs, minlength=16)).pvalue > 1e-3


def test_seed_zero_is_a_seed_and_none_is_fresh():
    assert fm.generate_grid(*EXPERT, seed=0) == fm.generate_grid(*EXPERT, seed=0)
    assert fm.generate_grid(*EXPERT, seed=0) != fm.generate_grid(*EXPERT, seed=1)
    assert fm.generate_grid(*EXPERT) != fm.generate_grid(*EXPERT)


def test_numpy_seeds():
    low, high = map(int, np.random.SeedSequence(7).generate_state(2, np.uint64))
    from_sequence = fm.generate_grid(*EXPERT, seed=np.random.SeedSequence(7))
    assert from_sequence == fm.generate_grid(*EXPERT, seed=high << 64 | low)
    assert fm.generate_grid(*EXPERT, seed=np.uint8(7)) == fm.generate_grid(*EXPERT, seed=7)

    rng = np.random.default_rng(7)
    first, second = (fm.generate_grid(*EXPERT, seed=rng) for _ in range(2))
    assert first != second
    assert first == fm.generate_grid(*EXPERT, seed=np.random.default_rng(7))


@pytest.mark.parametrize("first", [0, 2**63 - 2, 2**64 - 4])
def test_a_batch_is_its_indices(first):
    batch = fm.place_mines(*EXPERT, seed=3, index=first, size=4, safe=[2, 3])
    for k, grid in enumerate(batch):
        assert np.array_equal(grid, fm.place_mines(*EXPERT, seed=3, index=first + k, safe=(2, 3)))


@pytest.mark.parametrize("shape", [(1, 1), (7, 5), (64, 64), (65, 64), (3, 5000), (9000, 1)])
def test_a_board_is_its_grid_numbered(shape):
    arguments = (*shape, math.prod(shape) // 5)
    grid = fm.place_mines(*arguments, seed=2, safe=(0, 0))
    assert grid.sum() == arguments[2]
    assert np.array_equal(fm.generate_board(*arguments, seed=2, safe=(0, 0)), oracles.board(grid))


@pytest.mark.parametrize("function", [fm.place_mines, fm.generate_board])
@pytest.mark.parametrize("size", [None, 3])
def test_out_is_overwritten_and_returned(function, size):
    expected = function(*EXPERT, seed=1, size=size)
    out = np.full_like(expected, 77)
    assert function(*EXPERT, seed=1, size=size, out=out) is out
    assert np.array_equal(out, expected)
    assert (expected.dtype, expected.flags.c_contiguous) == (np.uint8, True)
