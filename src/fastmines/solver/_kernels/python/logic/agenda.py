"""The steps that rest on one clue or two, in a fixed order.

Both are cases of one rule. Two clues' needs differ by the mines among the cells that only the
first touches, less those among the cells that only the second does. If the first needs as many
more as it has cells of its own, those are all mines, and the second's own cells are all safe.
Leave out either clue, and this is the rule for a single one. Once no single clue settles
anything, the rule finds all that two do.
"""

from collections import OrderedDict
from collections.abc import Iterable
from typing import NamedTuple

from ...levels import Logic
from ...records import NO_CELL
from .knowledge import Knowledge


class Step(NamedTuple):
    mined_by: int  # the clue whose own cells are all mines, or NO_CELL
    cleared_by: int  # the clue whose own cells are all safe, or NO_CELL
    safe: list[int]
    mines: list[int]


class Agenda:
    """A queue of the clues to look at alone, and one of those to look at in pairs."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.around, self.numbers = knowledge.around, knowledge.numbers
        self.known = dict(knowledge.known)  # 1 or 0, for each hidden cell that is settled
        unfinished = [clue for clue in sorted(self.numbers) if self.unknown(clue)]
        self.singles, self.pairs = (OrderedDict.fromkeys(unfinished) for _ in range(2))

    def clues(self, cell: int) -> list[int]:
        return sorted(near for near in self.around[cell] if near in self.numbers)

    def unknown(self, clue: int) -> set[int]:
        around = () if clue == NO_CELL else self.around[clue]
        return {near for near in around if near not in self.known and near not in self.numbers}

    def need(self, clue: int) -> int:
        if clue == NO_CELL:
            return 0
        return self.numbers[clue] - sum(self.known.get(near, 0) for near in self.around[clue])

    def settle(self, safe: Iterable[int], mines: Iterable[int]) -> None:
        """Record cells, and queue the clues beside them. A clue that is waiting keeps its place."""
        for cell, is_mine in (dict.fromkeys(safe, 0) | dict.fromkeys(mines, 1)).items():
            self.known[cell] = is_mine
            for clue in self.clues(cell):
                self.singles[clue] = self.pairs[clue] = None

    def take_step(self, logic: int) -> Step | None:
        """Settle what the next clue does, or failing that the next pair, if `logic` allows."""
        while self.singles:
            clue, _ = self.singles.popitem(last=False)
            if step := self.apply(clue, NO_CELL):
                return step
        while self.pairs and logic >= Logic.PAIR:
            clue = next(iter(self.pairs))  # it stays in front, as it may have another partner
            for cell in sorted(self.unknown(clue)):
                for partner in self.clues(cell):
                    if step := self.apply(clue, partner):
                        return step
            del self.pairs[clue]
        return None

    def apply(self, one: int, other: int) -> Step | None:
        """Try the rule on two clues, each way round."""
        for first, second in (one, other), (other, one):
            mines = sorted(self.unknown(first) - self.unknown(second))
            safe = sorted(self.unknown(second) - self.unknown(first))
            if (mines or safe) and self.need(first) - self.need(second) == len(mines):
                self.settle(safe, mines)
                return Step(first, second, safe, mines)
        return None
