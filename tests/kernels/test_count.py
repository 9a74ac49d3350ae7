import numpy as np
import pytest
from hypothesis import given

import fastmines as fm
import oracles
from helpers import digits, grid_of, grids

pytestmark = pytest.mark.usefixtures("backend")


def test_mine_cells_are_counted_too_but_not_for_themselves():
    counts = fm.neighbor_counts([[0, 1, 0], [0, 0, 0], [1, 0, 1]])
    assert counts.tolist() == [[1, 0, 1], [2, 3, 2], [0, 2, 0]]
    assert digits(fm.neighbor_counts(np.ones((3, 3)))) == "353/585/353"


@pytest.mark.parametrize(
    ("grid", "board"),
    [("../../../*.", "00/00/11/91"), ("./*/.", "1/9/1"), (".*/../..", "19/11/00"), ("*", "9")],
)
def test_narrow_boards(grid, board):
    assert digits(fm.make_board(grid_of(grid))) == board


@given(grids())
def test_against_scipy(grid):
    assert np.array_equal(fm.neighbor_counts(grid), oracles.counts(grid))
    assert np.array_equal(fm.make_board(grid), oracles.board(grid))


def test_the_grids_of_a_batch_do_not_touch():
    batch = np.random.default_rng(0).integers(0, 2, (5, 4, 7), np.uint8)
    out = np.empty_like(batch)
    assert fm.make_board(batch, out=out) is out
    assert np.array_equal(out, [oracles.board(grid) for grid in batch])


@pytest.mark.usefixtures("compiled", "vector_path")
@pytest.mark.parametrize(
    "shape",
    [(200, 9, 9), (999, 1, 5), (999, 5, 1), (5000, 1, 1), (3, 64, 64), (4, 41, 50), (3, 17, 241)],
)
def test_a_batch_that_fills_several_blocks(shape):
    batch = np.random.default_rng(0).integers(0, 2, shape, np.uint8)
    assert np.array_equal(fm.neighbor_counts(batch), [oracles.counts(grid) for grid in batch])
    assert np.array_equal(fm.make_board(batch), [oracles.board(grid) for grid in batch])


@pytest.mark.usefixtures("compiled", "vector_path")
@pytest.mark.parametrize("offset", [16, 16 - 500, 16 + 500])
def test_a_result_whose_address_is_just_past_a_row_of_the_grid_in_its_low_bits(offset):
    memory = np.zeros(2**21, np.uint8)
    grid, out = (memory[at : at + 50_000].reshape(100, 500) for at in (0, 2**20 + offset))
    grid[:] = np.random.default_rng(0).integers(0, 2, grid.shape)
    assert np.array_equal(fm.neighbor_counts(grid, out=out), oracles.counts(grid))


FORMS = {
    "lists": lambda grid: grid.tolist(),
    "tuples of arrays": tuple,
    "Fortran order": np.asfortranarray,
    "reversed": lambda grid: grid[::-1, ::-1].copy()[::-1, ::-1],
    "strided": lambda grid: np.repeat(grid, 2, axis=1)[:, ::2],
    "read-only": lambda grid: np.frombuffer(grid.tobytes(), np.uint8).reshape(grid.shape),
    "memoryview": memoryview,
    **{kind: lambda grid, kind=kind: grid.astype(kind) for kind in ("?", "i1", ">i4", "f2", "O")},
}


@pytest.mark.parametrize("form", FORMS)
def test_any_form_of_grid_gives_the_same_and_is_left_alone(form):
    grid = grid_of("*..../...../..*../.....")
    given_grid = FORMS[form](grid.copy())
    board = fm.make_board(given_grid)
    assert np.array_equal(board, oracles.board(grid))
    assert board.flags.c_contiguous
    assert np.array_equal(fm.flood_fill(given_grid, 0, 4), oracles.opened(grid, 0, 4, 8))
    assert fm.board_stats(given_grid) == fm.board_stats(grid)
    assert np.array_equal(fm.Game.from_grid(given_grid).grid, grid)
    assert np.array_equal(given_grid, grid)


@pytest.mark.usefixtures("compiled")
def test_a_large_transposed_grid():
    grid = fm.place_mines(1100, 2048, 400_000, seed=1).T
    assert np.array_equal(fm.neighbor_counts(grid), fm.neighbor_counts(grid.T).T)
    grid[2000, 7] = 2
    with pytest.raises(ValueError, match=r"got 2 at cell \(2000, 7\)"):
        fm.neighbor_counts(grid)
