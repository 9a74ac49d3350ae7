"""The count and the fill on any topology. The flat twins take one already."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import Grid
from ..._support.topology import Topology
from .count import count
from .flood import flood_fill


def count_shaped(grids: Grid, out: NDArray[np.uint8], mark_mines: bool, topology: Topology) -> bool:
    """Write the counts of each grid; return whether all held only 0 and 1."""
    pairs = zip(grids, out, strict=True)
    return all(count(grid, counts, mark_mines, topology) for grid, counts in pairs)


def fill_shaped(
    grid: Grid, mask: NDArray[np.uint8], cell: int, connectivity: int, topology: Topology
) -> bool:
    """Write what one click opens to `mask`; return whether the grid was all 0 or 1."""
    return flood_fill(grid, mask, cell, connectivity, topology)
