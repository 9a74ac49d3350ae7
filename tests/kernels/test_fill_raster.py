"""Boards wide enough for the compiled flood fill to use raster scans."""

import numpy as np
import pytest

import fastmines as fm
import oracles

pytestmark = pytest.mark.usefixtures("compiled", "vector_path")


@pytest.mark.parametrize("connectivity", [8, 4])
@pytest.mark.parametrize("shape", [(1, 900), (4, 512), (40, 512), (40, 575), (40, 641), (9, 4200)])
def test_against_scipy(shape, connectivity):
    rows, cols = shape
    for percent in (0, 1, 5, 8):
        for cell in (0, 0), (rows // 2, cols // 2), (rows - 1, cols - 1):
            grid = fm.place_mines(*shape, rows * cols * percent // 100, seed=1, opening=cell)
            expected = oracles.opened(grid, *cell, connectivity)
            assert np.array_equal(fm.flood_fill(grid, *cell, connectivity=connectivity), expected)


def test_a_fill_does_not_wrap_from_the_end_of_a_row_to_the_next():
    grid = np.zeros((30, 577), np.uint8)
    grid[:, 300] = 1
    assert (fm.flood_fill(grid, 15, 0) == (np.arange(577) < 300)).all()
    assert (fm.flood_fill(grid, 15, 576) == (np.arange(577) > 300)).all()
