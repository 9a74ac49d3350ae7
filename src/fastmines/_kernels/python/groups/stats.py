"""3BV, openings and islands."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import MINE, Board, Grid
from ...._support.topology import PLANE, Topology, neighbors
from ..count import count


def count_groups(cells: set[int], around: Callable[[int], list[int]]) -> int:
    """Return how many connected groups the cells form."""
    unseen, groups = set(cells), 0
    while unseen:
        groups += 1
        stack = [unseen.pop()]
        while stack:
            joined = unseen.intersection(around(stack.pop()))
            unseen -= joined
            stack += joined
    return groups


def list_zeros(board: Board, topology: Topology) -> list[int]:
    """A hole is 0 in a board too, but is no zero."""
    is_zero = board == 0
    return np.flatnonzero(is_zero if topology.holes is None else is_zero & ~topology.holes).tolist()


def score(board: Board, topology: Topology = PLANE) -> tuple[int, int, int]:
    """Return the 3BV, the openings and the islands."""
    around = partial(neighbors, rows=board.shape[0], cols=board.shape[1], topology=topology)
    zeros = set(list_zeros(board, topology))
    numbers = np.flatnonzero((board != 0) & (board != MINE)).tolist()
    lone_numbers = {cell for cell in numbers if zeros.isdisjoint(around(cell))}
    openings = count_groups(zeros, around)
    return openings + len(lone_numbers), openings, count_groups(lone_numbers, around)


def score_grids(grids: Grid, out: NDArray[np.void], topology: Topology) -> bool:
    """Write each grid's statistics; return whether all held only 0 and 1."""
    for k, grid in enumerate(grids):
        board = np.empty_like(grid)
        if not count(grid, board, True, topology):
            return False
        out[k] = score(board, topology)
    return True
