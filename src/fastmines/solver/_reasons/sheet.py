"""A view with what the steps so far have settled, a cell at a time."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..._support.cells import FLAG, HIDDEN, View
from ..._support.topology import Topology, neighbors
from .._kernels.records import NO_STEP
from .contradictions import COUNT

if TYPE_CHECKING:
    from .._kernels.python import Reasoner


class Sheet:
    """Cells are numbered ``row * cols + col``. The clue `COUNT` is the count of mines."""

    def __init__(
        self, view: View, topology: Topology, mines: int, trust_flags: bool, reasoner: "Reasoner"
    ) -> None:
        self.view, self.topology, self.mines = view, topology, mines
        self.trust_flags, self.reasoner = trust_flags, reasoner
        self._around: dict[int, list[int]] = {}
        self._mines_by_step: dict[int, set[int]] = {}

    @cached_property
    def hidden(self) -> list[int]:
        """Every cell that is hidden or flagged."""
        cells: list[int] = np.flatnonzero((self.view == HIDDEN) | (self.view == FLAG)).tolist()
        return cells

    def around(self, cell: int) -> list[int]:
        if cell not in self._around:
            rows, cols = self.view.shape
            self._around[cell] = neighbors(cell, rows, cols, topology=self.topology)
        return self._around[cell]

    def number(self, clue: int) -> int:
        return self.mines if clue == COUNT else self.view.item(clue)

    def hidden_around(self, clue: int) -> list[int]:
        if clue == COUNT:
            return self.hidden
        return [cell for cell in self.around(clue) if self.view.item(cell) in (HIDDEN, FLAG)]

    def clues_around(self, cell: int) -> list[int]:
        return [clue for clue in self.around(cell) if self.view.item(clue) >= 0]

    def is_unknown(self, cell: int) -> bool:
        shown = self.view.item(cell)
        is_hidden = shown == HIDDEN or (shown == FLAG and not self.trust_flags)
        return is_hidden and self.reasoner.step_of(cell) == NO_STEP

    def is_mine(self, cell: int) -> bool | None:
        """Return whether a hidden or flagged cell is one, or None if that is not known."""
        if self.trust_flags and self.view.item(cell) == FLAG:
            return True
        if (step := self.reasoner.step_of(cell)) == NO_STEP:
            return None
        if step not in self._mines_by_step:
            self._mines_by_step[step] = set(self.reasoner.step(step)[2])
        return cell in self._mines_by_step[step]
