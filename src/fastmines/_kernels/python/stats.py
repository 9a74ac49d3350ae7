"""3BV, openings and islands."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import MINE, Board, Grid
from ..._support.topology import neighbors
from .count import count


def count_groups(cells: set[int], rows: int, cols: int) -> int:
    """Return how many 8-connected groups the cells form."""
    unseen, groups = set(cells), 0
    while unseen:
        groups += 1
        stack = [unseen.pop()]
        while stack:
            joined = unseen.intersection(neighbors(stack.pop(), rows, cols))
            unseen -= joined
            stack += joined
    return groups


def score(board: Board) -> tuple[int, int, int]:
    """Return the 3BV, the openings and the islands."""
    rows, cols = board.shape
    zeros = set(np.flatnonzero(board == 0).tolist())
    numbers = np.flatnonzero((board != 0) & (board != MINE)).tolist()
    lone_numbers = {cell for cell in numbers if zeros.isdisjoint(neighbors(cell, rows, cols))}
    openings = count_groups(zeros, rows, cols)
    return openings + len(lone_numbers), openings, count_groups(lone_numbers, rows, cols)


def score_grids(grids: Grid, out: NDArray[np.void]) -> bool:
    """Write each grid's statistics; return whether all held only 0 and 1."""
    for k, grid in enumerate(grids):
        board = np.empty_like(grid)
        if not count(grid, board, mark_mines=True):
            return False
        out[k] = score(board)
    return True
