"""Cells that may end up in a 50/50 which no number could settle."""

from collections import defaultdict

from ... import policy
from ...policy import COIN_FLIPS, TIE
from ..counting.analysis import Analysis


def find_coin_flips(analysis: Analysis, cells: list[int]) -> tuple[dict[int, float], int | None]:
    """Return each unknown cell's part in coin flips, and the first cell that is forced.

    A cell is forced if it is in a coin flip whenever it is a mine: waiting cannot help it.
    """
    position, risks = analysis.position, analysis.risks
    parts: dict[int, float] = defaultdict(float)
    forced, most = None, policy.MOST_COIN_FLIPS

    def on_board(cell: int, steps: tuple[tuple[int, int], ...]) -> list[int]:
        row, col = divmod(cell, position.cols)
        return [
            (row + down) * position.cols + col + right
            for down, right in steps
            if 0 <= row + down < position.rows and 0 <= col + right < position.cols
        ]

    for cell in cells:
        for member_steps, guard_steps, most_unknown in COIN_FLIPS:
            members = [member for member in on_board(cell, member_steps) if 0 < risks[member] < 1]
            guards = [guard for guard in on_board(cell, guard_steps) if risks[guard] < 1]
            if len(members) < len(member_steps) or len(guards) > most_unknown:
                continue
            if any(guard in position.numbers for guard in guards):
                continue
            if most == 0:
                return parts, forced
            most -= 1
            known = dict.fromkeys(members + guards, 1) | dict.fromkeys(members[1::2], 0)
            chance = Analysis(position.assuming({}, known)).layouts / analysis.layouts
            for each in members + guards:
                parts[each] += chance
            if forced is None:
                forced = next((each for each in members if chance >= risks[each] - TIE), None)
    return parts, forced
