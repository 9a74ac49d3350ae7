"""`Deduction`: one step of reasoning, and the sentence that gives its reason."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from ..._display.printing import counted
from ..._engine.results import public
from .._common.conflicts import listed
from .._kernels.levels import Logic

Cells: TypeAlias = tuple[tuple[int, int], ...]

_MOST_NAMED = 12  # cells in one list of a sentence


@public("fastmines.solver")
@dataclass(frozen=True)
class Deduction:
    """A step from `deductions` or `explain`. ``str(step)`` is a sentence that gives its reason.

    Attributes
    ----------
    safe, mines : tuple of (row, col)
        The hidden cells that it settles, in row order.
    clues : tuple of (row, col)
        The open cells that it rests on, given the steps before it. Below `Logic.TOTAL`, none can
        be left out. They are in row order, except in a pair: there the cells that only the first
        touches are mines, and those that only the second touches are safe.
    logic : Logic
        Its level.
    numbers : tuple of int
        What each of the clues shows.
    argument : tuple of Deduction
        Above `Logic.PAIR`, a proof by contradiction, if easy steps give one. These follow if the
        step's first cell is the opposite; its other cells touch the same clues, and so are alike.
        The last settles nothing: its clues, with the count of mines at `Logic.TOTAL`, cannot hold.
    """

    safe: Cells
    mines: Cells
    clues: Cells
    logic: Logic
    numbers: tuple[int, ...]
    argument: tuple[Deduction, ...] = ()

    def __str__(self) -> str:
        if not self.argument:
            clause = self._clause()
            return f"{clause[0].upper()}{clause[1:]}."
        (cell, *others), kinds = map(str, self.safe + self.mines), ("safe", "a mine")
        opposite, truth = kinds[::-1] if self.safe else kinds
        follows = " ".join(f"Then {step._clause()}." for step in self.argument)
        likewise = f" The same goes for {_named(others, 'cells')}." if others else ""
        return f"Suppose that {cell} is {opposite}. {follows} So {cell} is {truth}.{likewise}"

    def _clause(self) -> str:
        clues = [f"the {n} at {cell}" for n, cell in zip(self.numbers, self.clues, strict=True)]
        if not (self.safe or self.mines):
            clues += ["the count of mines"] * (self.logic == Logic.TOTAL)
            return f"{' and '.join(clues)} cannot {'both ' * (len(clues) > 1)}hold"
        results = [
            f"{_named(list(map(str, cells)), 'cells')} {one if len(cells) == 1 else many}"
            for cells, one, many in [
                (self.safe, "is safe", "are safe"),
                (self.mines, "is a mine", "are mines"),
            ]
            if cells
        ]
        return f"{self._reason(clues)} {', and '.join(results)}"

    def _reason(self, clues: list[str]) -> str:
        """Say only what holds whichever earlier steps are known, as `explain` leaves some out."""
        if self.logic == Logic.SINGLE:
            number = self.numbers[0]
            if self.mines:
                room = counted(number, "neighbour")
                return f"{clues[0]} has only {room} where a mine can be, so"
            found = {0: "touches no mine", 1: "already has its mine"}
            return f"{clues[0]} {found.get(number, f'already has its {number} mines')}, so"
        if self.logic == Logic.PAIR:
            if self.safe:
                return f"{clues[0]} must share every mine that {clues[1]} has left, so"
            return f"{clues[0]} can share only some of its mines with {clues[1]}, so"
        if self.logic == Logic.CLUES:
            return f"{_named(clues, 'clues')} can all hold only if"
        if len(clues) == 1:
            return f"{clues[0]} and the count of mines can both hold only if"
        if clues:
            return "the numbers and the count of mines can all hold only if"
        if self.safe:
            return "no mine is left to find, so"
        return "there are only as many places for mines as there are mines, so"


def _named(names: list[str], kind: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} other {kind}"]
    return listed(names, "and")
