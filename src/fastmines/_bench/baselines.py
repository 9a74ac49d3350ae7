"""Placement and the count in plain NumPy, which every installation can be timed against."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._support.cells import Grid


def numpy_place(rows: int, cols: int, mines: int) -> Grid:
    grid = np.zeros(rows * cols, np.uint8)
    grid[np.random.default_rng(1).choice(grid.size, mines, replace=False, shuffle=False)] = 1
    return grid.reshape(rows, cols)


def numpy_count(cells: ArrayLike) -> NDArray[np.uint8]:
    grid = np.asarray(cells, np.uint8)
    padded = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), np.uint8)  # faster than np.pad
    padded[1:-1, 1:-1] = grid
    sums = padded[:-2] + padded[1:-1] + padded[2:]
    counts: NDArray[np.uint8] = sums[:, :-2] + sums[:, 1:-1] + sums[:, 2:] - grid
    return counts
