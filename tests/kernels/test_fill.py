import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastmines as fm
import oracles
from helpers import cells_of, grid_of, grids

pytestmark = pytest.mark.usefixtures("backend")


def test_the_fill_takes_diagonals():
    grid = grid_of("...*/..../..../*...")
    assert np.array_equal(fm.flood_fill(grid, 0, 0), grid == 0)
    assert fm.flood_fill(grid, 0, 0, connectivity=4).sum() < 14


@pytest.mark.parametrize("cell", [(1, 1), (0, 0)])
def test_a_number_or_a_mine_opens_alone(cell):
    mask = fm.flood_fill(grid_of("*../.../..."), *cell)
    assert mask.dtype == bool
    assert np.argwhere(mask).tolist() == [list(cell)]


@pytest.mark.parametrize("connectivity", [8, 4])
@given(grids(), st.data())
def test_against_scipy(connectivity, grid, data):
    cell = data.draw(cells_of(*grid.shape))
    expected = oracles.opened(grid, *cell, connectivity)
    assert np.array_equal(fm.flood_fill(grid, *cell, connectivity=connectivity), expected)
    if not grid.all():
        game = fm.Game.from_grid(grid, connectivity=connectivity)
        assert game.reveal(*cell) == expected.sum() - grid[cell]
        assert np.array_equal(game.view, np.where(expected, oracles.board(grid), fm.HIDDEN))


def test_a_huge_opening_needs_no_recursion(backend):
    side = 2000 if backend == "cython" else 500  # either is far past its stack's depth
    game = fm.Game(side, side, 0, seed=1)
    assert game.reveal(0, 0) == side * side
    assert game.status == fm.Status.WON


@pytest.mark.parametrize("side", [5, 150])
def test_out_is_overwritten_and_returned(side):
    grid = fm.place_mines(side, side, side, seed=1, opening=(0, 0))
    out = np.ones(grid.shape, bool)
    assert fm.flood_fill(grid, 0, 0, out=out) is out
    assert np.array_equal(out, oracles.opened(grid, 0, 0, 8))
    with pytest.raises(TypeError, match="dtype bool"):
        fm.flood_fill(grid, 0, 0, out=out.view(np.uint8))
    with pytest.raises(ValueError, match="overlap"):
        fm.flood_fill(grid, 0, 0, out=grid.view(bool))


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize("topology", ["plane", "torus", "hex"])
@pytest.mark.parametrize("shape", [(4, 3), (6, 9)])
def test_a_batch_is_filled_as_each_grid_is(shape, topology):
    grids = fm.place_mines(*shape, 2, seed=1, size=9, topology=topology)
    rows, cols = np.divmod(np.arange(9), 3)
    for row, col in (rows, cols), (1, cols), (2, 0):
        clicks = zip(grids, *np.broadcast_arrays(row, col, rows)[:2], strict=True)
        alone = [fm.flood_fill(*click) for click in clicks]
        assert np.array_equal(fm.flood_fill(grids, row, col, workers=2), alone)
    with pytest.raises(IndexError, match="board 8: cell"):
        fm.flood_fill(grids, 0, [0] * 8 + [9])
    with pytest.raises(ValueError, match="one for each board"):
        fm.flood_fill(grids, [0, 0], 0)
    grids[-1, 0, 0] = 2
    with pytest.raises(ValueError, match="of board 8"):
        fm.flood_fill(grids, 0, 0)
