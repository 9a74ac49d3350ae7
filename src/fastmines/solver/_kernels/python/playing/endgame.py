"""Exact play, by searching the game over every layout that is still possible.

This is expectimax with branch and bound, memoised on the set of layouts.
"""

from collections import defaultdict

from fastmines._support.cells import MINE

from ... import policy
from ..counting.analysis import Analysis

Layouts = frozenset[tuple[int, ...]]  # each gives what every unknown cell would show


class Endgame:
    """One search. `budget` is how many more sets of layouts it may guess in."""

    def __init__(self) -> None:
        self.solved: dict[Layouts, tuple[int, int | None]] = {}
        self.budget = policy.ENDGAME_BUDGET

    def solve(self, layouts: Layouts) -> tuple[int, int | None]:
        """Return how many of the layouts the best play wins, and its first move, if it matters."""
        # A cell that can show only one number is never worth a click.
        survivals = {
            cell: len(layouts) - shown.count(MINE)
            for cell, shown in enumerate(zip(*layouts, strict=True))
            if len(set(shown) - {MINE}) > 1
        }
        safest_first = sorted(survivals, key=lambda cell: -survivals[cell])
        if len(layouts) in survivals.values():  # a safe cell costs nothing, so no move is better
            return self.wins_after(safest_first[0], layouts, 0), safest_first[0]
        if not survivals or self.budget < 0:
            return 1, None

        if layouts not in self.solved:
            self.budget -= 1
            best, move = 1, None
            for cell in safest_first:
                if survivals[cell] > best and (wins := self.wins_after(cell, layouts, best)) > best:
                    best, move = wins, cell
            self.solved[layouts] = best, move
        return self.solved[layouts]

    def wins_after(self, cell: int, layouts: Layouts, to_beat: int) -> int:
        """Return the wins after a click, or any figure up to `to_beat` if they are no more."""
        parts = defaultdict(list)
        for layout in layouts:
            parts[layout[cell]].append(layout)
        possible = len(layouts) - len(parts.pop(MINE, []))
        for _, part in sorted(parts.items()):
            possible -= len(part) - self.solve(frozenset(part))[0]
            if possible <= to_beat:
                break
        return possible


def best_endgame_move(analysis: Analysis, cells: list[int]) -> int | None:
    """Return the best of the unknown cells; None if any will do, or the budget runs out."""
    around = analysis.knowledge.around
    layouts = frozenset(
        tuple(MINE if cell in mined else len(mined.intersection(around[cell])) for cell in cells)
        for mined in map(analysis.layout, range(analysis.layouts))
    )
    endgame = Endgame()
    _, move = endgame.solve(layouts)
    return None if move is None or endgame.budget < 0 else cells[move]
