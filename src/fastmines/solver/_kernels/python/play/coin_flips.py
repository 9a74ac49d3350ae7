"""Finding coin flips, by template matching: 50/50s which no number could resolve."""

from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import HOLE, MINE, Board, View
from fastmines._support.topology import is_flat

from ... import policy
from ..risks.analysis import Analysis

_MARGIN = 2  # the longest step in a pattern


def find_coin_flips(analysis: Analysis, cells: list[int]) -> dict[int, float]:
    """Return the summed chances of each cell's coin flips. The templates fit flat boards only."""
    knowledge, risks = analysis.knowledge, analysis.risks
    flip_chances: dict[int, float] = defaultdict(float)
    counts_left = policy.MOST_COIN_FLIPS
    if not is_flat(knowledge.topology):
        return flip_chances

    def on_board(cell: int, steps: tuple[tuple[int, int], ...]) -> list[int]:
        row, col = divmod(cell, knowledge.cols)
        found = [
            (row + down) * knowledge.cols + col + right
            for down, right in steps
            if 0 <= row + down < knowledge.rows and 0 <= col + right < knowledge.cols
        ]
        return [each for each in found if not knowledge.is_hole(each)]

    for cell in cells:
        for member_steps, guard_steps, most_unknown in policy.COIN_FLIP_PATTERNS:
            members = [member for member in on_board(cell, member_steps) if 0 < risks[member] < 1]
            guards = [guard for guard in on_board(cell, guard_steps) if risks[guard] < 1]
            if len(members) < len(member_steps) or len(guards) > most_unknown:
                continue
            if any(guard in knowledge.numbers for guard in guards):
                continue
            if counts_left == 0:
                return flip_chances
            counts_left -= 1
            known = dict.fromkeys(members + guards, 1) | dict.fromkeys(members[1::2], 0)
            chance = Analysis(knowledge.assuming({}, known)).layouts / analysis.layouts
            for each in members + guards:
                flip_chances[each] += chance
    return flip_chances


def has_coin_flip(board: Board, view: View, start: int) -> bool:
    """Whether some mines of a flat board could swap with safe cells, and change no other number.

    No logic can then tell the two layouts apart, from a click at `start` on an unopened view.
    """
    rows, cols = board.shape
    is_safe = (board != MINE) & (view != HOLE)
    signs = (board == MINE).astype(np.int8) - is_safe  # 1 is a mine, and -1 is safe
    signs.flat[start] = 0  # It will be known, so it cannot swap.
    is_safe, signs = np.pad(is_safe, _MARGIN), np.pad(signs, _MARGIN)

    def shifted(cells: NDArray[Any], down: int, right: int) -> NDArray[Any]:
        return cells[_MARGIN + down :, _MARGIN + right :][:rows, :cols]

    for members, guards, _ in policy.COIN_FLIP_PATTERNS:
        found = np.ones(board.shape, np.bool_)
        for step in guards:
            found &= ~shifted(is_safe, *step)
        for one, other in pairwise(members):
            found &= shifted(signs, *one) * shifted(signs, *other) < 0
        if found.any():
            return True
    return False
