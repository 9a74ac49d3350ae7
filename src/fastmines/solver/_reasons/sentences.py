"""`Deduction`: one step of reasoning, and the sentence that gives its reason."""

from dataclasses import dataclass
from typing import TypeAlias

from .._common.conflicts import listed
from .._kernels.levels import Logic

Cells: TypeAlias = tuple[tuple[int, int], ...]

_MOST_NAMED = 12  # cells in one list of a sentence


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
    """

    __module__ = "fastmines.solver"

    safe: Cells
    mines: Cells
    clues: Cells
    logic: Logic
    numbers: tuple[int, ...]

    def __str__(self) -> str:
        results = [
            f"{_named(list(map(str, cells)), 'cells')} {one if len(cells) == 1 else many}"
            for cells, one, many in [
                (self.safe, "is safe", "are safe"),
                (self.mines, "is a mine", "are mines"),
            ]
            if cells
        ]
        reason = self._reason()
        return f"{reason[0].upper()}{reason[1:]} {', and '.join(results)}."

    def _reason(self) -> str:
        """Say only what holds whichever earlier steps are known, as `explain` leaves some out."""
        clues = [f"the {n} at {cell}" for n, cell in zip(self.numbers, self.clues, strict=True)]
        if self.logic == Logic.SINGLE:
            number = self.numbers[0]
            if self.mines:
                room = "1 neighbour" if number == 1 else f"{number} neighbours"
                return f"{clues[0]} has only {room} where a mine can be, so"
            found = {0: "touches no mine", 1: "already has its mine"}
            return f"{clues[0]} {found.get(number, f'already has its {number} mines')}, so"
        if self.logic == Logic.PAIR:
            if self.safe:
                return f"{clues[0]} must share every mine that {clues[1]} has left, so"
            return f"{clues[0]} can share only some of its mines with {clues[1]}, so"
        if self.logic == Logic.CLUES:
            return f"{_named(clues, 'clues')} can all hold only if"
        if clues:
            return "the numbers and the count of mines can all hold only if"
        if self.safe:
            return "no mine is left to find, so"
        return "there are only as many places for mines as there are mines, so"


def _named(names: list[str], kind: str) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"{len(names) - _MOST_NAMED + 1} other {kind}"]
    return listed(names, "and")
