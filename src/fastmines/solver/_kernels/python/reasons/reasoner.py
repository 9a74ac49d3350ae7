"""The steps that settle a view's cells. Cells are numbered ``row * cols + col``.

The reasoner takes those of one clue or two by itself. For a harder one, its caller tries sets of
clues with `settled_by`, and hands the result to `settle`.
"""

from collections.abc import Sequence
from dataclasses import replace

from fastmines._support.cells import View
from fastmines._support.topology import Topology

from ...errors import no_layout
from ...levels import Logic
from ...records import NO_CELL, NO_STEP
from ..logic.agenda import Agenda, Step
from ..logic.knowledge import knowledge_of
from ..risks.analysis import Analysis
from ..risks.settling import settled


class Reasoner:
    def __init__(
        self, view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
    ) -> None:
        """Take the first steps, and check that a layout fits. `mines` may be NO_TOTAL."""
        self._knowledge = knowledge_of(view, topology, mines, trust_flags, max_work)
        self._agenda = Agenda(self._knowledge)
        self._steps: list[Step] = []
        self._step_of: dict[int, int] = {}
        self._follow()
        analysis = Analysis(self._knowledge.assuming({}, self._agenda.known))
        if not analysis.layouts:
            raise no_layout(bool(analysis.layers[-1]), mines, trust_flags)

    def step_count(self) -> int:
        return len(self._steps)

    def step_of(self, cell: int) -> int:
        """Return the index of the step that settled a cell, or NO_STEP."""
        return self._step_of.get(cell, NO_STEP)

    def step(self, index: int) -> tuple[list[int], list[int], list[int]]:
        """Return a step's clues, safe cells and mines. One given to `settle` has no clues here."""
        mined_by, cleared_by, safe, mines = self._steps[index]
        return [clue for clue in (mined_by, cleared_by) if clue != NO_CELL], safe, mines

    def premises(self, index: int) -> set[int]:
        """Return the earlier steps that one of one clue or two cannot do without.

        They settled the safe cells that only its first clue touches, and the mines that only its
        second does. The rule holds whatever is known of the other cells.
        """
        first, second = (
            set() if clue == NO_CELL else set(self._agenda.around[clue])
            for clue in self._steps[index][:2]
        )
        known = self._agenda.known
        cells = [cell for cell in first - second if known.get(cell) == 0]
        cells += [cell for cell in second - first if known.get(cell) == 1]
        return {self.step_of(cell) for cell in cells} - {NO_STEP}

    def unfinished_clues(self) -> list[int]:
        """Return the clues that touch a cell which is not settled, in row order."""
        return [clue for clue in sorted(self._agenda.numbers) if self._agenda.unknown(clue)]

    def settled_by(
        self, clues: Sequence[int], with_total: bool, forgotten: Sequence[int]
    ) -> tuple[list[int], list[int]]:
        """Return the further safe cells and mines, in any order, that only these clues settle.

        The `forgotten` cells, each of which a step has settled, count as unknown.
        """
        numbers = self._agenda.numbers
        known = self._agenda.known | dict.fromkeys(numbers, 0)
        for cell in (*forgotten, *clues):
            del known[cell]
        chosen = {clue: numbers[clue] for clue in clues}
        trial = replace(self._knowledge, numbers=chosen, known=known)
        found = settled(trial, Logic.TOTAL if with_total else Logic.CLUES)
        cells = [cell for cell in found if cell not in known]
        return [cell for cell in cells if not found[cell]], [cell for cell in cells if found[cell]]

    def settle(self, safe: list[int], mines: list[int]) -> None:
        """Take a step that the caller has found, and then those that follow. Lists are sorted."""
        self._agenda.settle(safe, mines)
        self._record(Step(NO_CELL, NO_CELL, safe, mines))
        self._follow()

    def close(self) -> None:
        """Say that the reasoner will not be used again, so that its memory can be."""

    def _follow(self) -> None:
        while step := self._agenda.take_step(Logic.PAIR):
            self._record(step)

    def _record(self, step: Step) -> None:
        self._step_of |= dict.fromkeys(step.safe + step.mines, len(self._steps))
        self._steps.append(step)
