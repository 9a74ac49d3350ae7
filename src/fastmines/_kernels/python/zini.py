"""ZiNi: the clicks of a greedy player who knows the layout, and may flag and chord."""

import heapq
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import MINE, Board, Grid
from ..._support.topology import neighbors
from .count import count
from .units import find_units


def play_greedily(board: Board) -> int:
    """Count the clicks, with ties going to the first cell in row order.

    Once every premium is negative none can rise again, as only a flag or a chord raises one. So
    from then on each unit that is left takes one click.
    """
    shown: list[int] = board.reshape(-1).tolist()
    units = find_units(board)
    numbers = [cell for cell, number in enumerate(shown) if 0 < number < MINE]
    blocks = {cell: {cell, *neighbors(cell, *board.shape)} for cell in numbers}
    units_of = {cell: {units[near] for near in blocks[cell] if near in units} for cell in numbers}
    mines_of = {cell: {near for near in blocks[cell] if shown[near] == MINE} for cell in numbers}
    beside = defaultdict(set)  # the numbers beside each unit and each mine
    for cell in numbers:
        for thing in units_of[cell] | mines_of[cell]:
            beside[thing].add(cell)

    hidden, unopened, clicks = set(numbers), set(units.values()), 0
    flagged: set[int] = set()

    def cost(cell: int) -> int:
        return (cell in hidden) + len(mines_of[cell] - flagged) + 1

    def premium(cell: int) -> int:
        return len(units_of[cell] & unopened) - cost(cell)

    queue = sorted((-premium(cell), cell) for cell in numbers)
    while queue and queue[0][0] <= 0:
        negated, cell = heapq.heappop(queue)
        if premium(cell) != -negated:  # it has changed, and has a newer entry
            continue
        clicks += cost(cell)
        changed = blocks[cell] & hidden
        hidden -= changed
        for mine in mines_of[cell] - flagged:
            flagged.add(mine)
            changed |= beside[mine]
        for unit in units_of[cell] & unopened:
            unopened.remove(unit)
            changed |= beside[unit]
            if shown[unit] == 0:
                hidden -= beside[unit]
        for near in changed:
            heapq.heappush(queue, (-premium(near), near))
    return clicks + len(unopened)


def zini_grids(grids: Grid, out: NDArray[np.int64]) -> bool:
    """Write each grid's least ZiNi over its symmetries; return whether all held only 0 and 1."""
    for k, grid in enumerate(grids):
        board = np.empty_like(grid)
        if not count(grid, board, mark_mines=True):
            return False
        out[k] = min(
            play_greedily(np.rot90(side, turns)) for side in (board, board.T) for turns in range(4)
        )
    return True
