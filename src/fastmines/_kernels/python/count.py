"""The neighbour count."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import MINE, Grid
from ..._support.topology import PLANE, Topology, neighbors


def count(grid: Grid, out: NDArray[np.uint8], mark_mines: bool, topology: Topology = PLANE) -> bool:
    """Add one around each mine; return whether the grid held only 0 and 1."""
    rows, cols = grid.shape
    cells = grid.reshape(-1).data  # a memoryview indexes faster than an array
    counts = bytearray(rows * cols)
    for cell, mine in enumerate(cells):
        if mine > 1:
            return False
        if mine:
            for near in neighbors(cell, rows, cols, topology=topology):
                counts[near] += 1

    out.reshape(-1)[:] = counts
    if mark_mines:
        out[grid == 1] = MINE
    return True


def count_neighbors(
    grids: Grid, out: NDArray[np.uint8], mark_mines: bool, topology: Topology
) -> bool:
    """Write the counts of each grid; return whether all held only 0 and 1."""
    pairs = zip(grids, out, strict=True)
    return all(count(grid, counts, mark_mines, topology) for grid, counts in pairs)
