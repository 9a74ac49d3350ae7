"""The flood fill, on an explicit stack."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import HIDDEN, Board, Grid, View
from ..._support.topology import PLANE, Topology, neighbors
from .count import count


def flood(
    board: Board, view: View, cell: int, connectivity: int, topology: Topology = PLANE
) -> NDArray[np.intp]:
    """List what a click on a hidden cell opens, spreading from every zero that does.

    Games share this, so it opens only what `view` has hidden. A fresh grid's view is all hidden.
    """
    rows, cols = board.shape
    numbers, shown = board.reshape(-1).data, view.reshape(-1).data
    reached = {cell}
    stack = [cell]
    while stack:
        cell = stack.pop()
        if numbers[cell] == 0:
            for near in neighbors(cell, rows, cols, connectivity, topology):
                if near not in reached and shown[near] == HIDDEN:
                    reached.add(near)
                    stack.append(near)
    return np.fromiter(reached, np.intp)


def flood_fill(
    grids: Grid, masks: NDArray[np.uint8], cells: list[int], connectivity: int, topology: Topology
) -> bool:
    """Write what a click on `cells[k]` opens in grid k; return whether all held only 0 and 1."""
    for grid, mask, cell in zip(grids, masks, cells, strict=True):
        board = np.empty_like(grid)
        if not count(grid, board, True, topology):
            return False
        view = np.full(grid.shape, HIDDEN, np.int8)
        mask[:] = 0
        mask.put(flood(board, view, cell, connectivity, topology), 1)
        if topology.holes is not None:  # A click on one opens nothing.
            mask[topology.holes] = 0
    return True
