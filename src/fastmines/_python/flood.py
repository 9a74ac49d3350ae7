"""The flood fill, on an explicit stack."""

import numpy as np

from .._cells import HIDDEN, Bytes, View, neighbors
from .count import count


def fill_view(board: Bytes, view: View, cell: int, connectivity: int) -> int:
    """Open a hidden cell, and spread from every zero that opens; return how many did."""
    rows, cols = board.shape
    numbers, shown = board.reshape(-1).data, view.reshape(-1).data
    reached = {cell}
    stack = [cell]
    while stack:
        cell = stack.pop()
        if numbers[cell] == 0:
            for near in neighbors(cell, rows, cols, connectivity):
                if near not in reached and shown[near] == HIDDEN:
                    reached.add(near)
                    stack.append(near)

    opened = list(reached)
    view.put(opened, board.take(opened))  # in one step, which Ctrl-C cannot split
    return len(opened)


def flood_fill(grid: Bytes, mask: Bytes, row: int, col: int, connectivity: int) -> bool:
    """Write what one click opens to `mask`; return whether the grid was all 0 or 1."""
    board = np.empty_like(grid)
    if not count(grid, board, 0, grid.size, mark_mines=True):
        return False
    view = np.full(grid.shape, HIDDEN, np.int8)
    fill_view(board, view, row * grid.shape[1] + col, connectivity)
    mask[:] = view != HIDDEN
    return True
