"""The neighbour count."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import MINE, Grid, neighbors


def count(grid: Grid, out: NDArray[np.uint8], start: int, stop: int, mark_mines: bool) -> bool:
    """Count cells `start` to `stop`, in row order; return whether they were all 0 or 1."""
    rows, cols = grid.shape
    cells = grid.reshape(-1).data  # a memoryview indexes faster than an array
    counts = bytearray(stop - start)
    for cell in range(max(start - cols - 1, 0), min(stop + cols + 1, rows * cols)):
        if cells[cell]:
            for near in neighbors(cell, rows, cols):
                if start <= near < stop:
                    counts[near - start] += 1

    for cell in range(start, stop):
        if cells[cell] > 1:
            return False
        if cells[cell] and mark_mines:
            counts[cell - start] = MINE
    out.reshape(-1)[start:stop] = counts
    return True


def count_neighbors(
    grids: Grid, out: NDArray[np.uint8], start: int, stop: int, mark_mines: bool
) -> bool:
    """Count cells `start` to `stop` of each grid; return whether they were all 0 or 1."""
    return all(count(grids[k], out[k], start, stop, mark_mines) for k in range(len(grids)))
