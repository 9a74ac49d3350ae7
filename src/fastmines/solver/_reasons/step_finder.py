"""Finding the steps for one view, in order, and which of them a cell needs.

The kernel takes the steps of one clue or two. Where it is stuck, a minimal set of clues is found
here, by asking it what sets of them settle. Each choice depends only on those answers, so the
steps are the same on both backends. If easy steps refute the opposite of one of the cells that they
settle, the step takes only what that argument proves. Cells are numbered ``row * cols + col``.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby, islice

import numpy as np

from ..._support.cells import FLAG, View
from ..._support.topology import Topology
from .. import _kernels
from .._common.conflicts import with_reason
from .._common.minimal_subset import minimal_subset
from .._kernels.errors import LimitError
from .._kernels.levels import Logic
from .._kernels.records import NO_STEP, NO_TOTAL
from .contradictions import COUNT, EasyStep, find_proof
from .sentences import Cells, Deduction
from .sheet import Sheet

_FIRST_CLUES = 8  # to try near a cell, which doubles until they settle something
_MOST_COUNTED = 256  # With more hidden cells, an argument from the count would be no easy one.
_BY_CLUE_COUNT = {1: Logic.SINGLE, 2: Logic.PAIR}


class StepFinder:
    """The steps for a view. It serves one call of `all_steps` or `steps_for`."""

    def __init__(
        self, view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
    ) -> None:
        self.view, self.has_total = view, mines != NO_TOTAL
        self.arguments: dict[int, list[EasyStep]] = {}  # of the hard steps that have one
        self.hard_steps: dict[int, tuple[Logic, list[int]]] = {}  # the level and the clues of each
        try:
            self.reasoner = _kernels.active.Reasoner(view, topology, mines, trust_flags, max_work)
        except ValueError as error:
            raise with_reason(error, view, topology, mines, trust_flags, max_work) from None
        self.sheet = Sheet(view, topology, mines, trust_flags, self.reasoner)

    def provable_flags(self) -> list[int]:
        """List the flagged cells that are certainly mines."""
        flags = np.flatnonzero(self.view == FLAG).tolist()
        proved = {cell for cell in flags if self.sheet.is_mine(cell)}
        if any(map(self.sheet.is_unknown, flags)):
            with suppress(LimitError):  # The cell that is asked about may still be an easy one.
                proved.update(self.settled(self.has_total)[1])
        self.reasoner.close()
        return [cell for cell in flags if cell in proved]

    def all_steps(self, logic: Logic) -> list[Deduction]:
        if logic >= Logic.CLUES:
            self.settle_all_by_clues()
        if logic == Logic.TOTAL:
            self.settle_by_total()
        steps = []
        for step in map(self.deduction, range(self.reasoner.step_count())):
            if step.logic > logic:
                break
            steps.append(step)
        self.reasoner.close()
        return steps

    def steps_for(self, cell: int) -> list[Deduction]:
        if self.sheet.is_unknown(cell) and any(
            cell in each for each in self.settled(self.has_total)
        ):
            self.settle_all_by_clues(until=cell)
            self.settle_by_total(until=cell)
        needed = {self.reasoner.step_of(cell)} - {NO_STEP}
        waiting = list(needed)
        while waiting:
            premises = self.premises(waiting.pop()) - needed
            needed |= premises
            waiting += premises
        steps = [self.deduction(index) for index in sorted(needed)]
        self.reasoner.close()
        return steps

    def settled(self, with_total: bool) -> tuple[list[int], list[int]]:
        """List the safe cells and the mines that all the clues settle, and that no step has yet."""
        return self.reasoner.settled_by(self.reasoner.unfinished_clues(), with_total, ())

    def is_wanted(self, cell: int | None) -> bool:
        """Whether to go on for a cell, or with None for them all."""
        return cell is None or self.sheet.is_unknown(cell)

    def settle_all_by_clues(self, until: int | None = None) -> None:
        for cell in sorted(chain(*self.settled(with_total=False))):
            if not self.is_wanted(until):
                break
            self.settle_by_clues(cell)

    def settle_by_clues(self, cell: int) -> None:
        """Take steps until a cell is settled, each from the nearest clues that settle anything."""

        def settle_any(found: list[int], more: list[int]) -> bool:
            return any(self.reasoner.settled_by(found + more, False, ()))

        while self.sheet.is_unknown(cell):
            outwards = self.clues_from(cell)
            near = list(islice(outwards, _FIRST_CLUES))
            while not settle_any(near, []):
                near += islice(outwards, len(near))
            self.take_step(Logic.CLUES, sorted(minimal_subset(near, settle_any)))

    def settle_by_total(self, until: int | None = None) -> None:
        """Take the steps that need the count, and any that the clues then allow."""
        while self.has_total and self.is_wanted(until):
            if not self.take_step(Logic.TOTAL, self.reasoner.unfinished_clues()):
                break
            self.settle_all_by_clues(until)

    def take_step(self, logic: Logic, clues: list[int]) -> bool:
        """Settle what these clues do, or the part that one argument proves; return whether any."""
        safe, mines = self.reasoner.settled_by(clues, logic == Logic.TOTAL, ())
        if not (safe or mines):
            return False
        index = self.reasoner.step_count()
        if found := find_proof(
            self.sheet, sorted(safe), sorted(mines), self.evidence(logic, clues)
        ):
            safe, mines, self.arguments[index] = found
        self.hard_steps[index] = logic, clues
        self.reasoner.settle(sorted(safe), sorted(mines))
        return True

    def evidence(self, logic: Logic, clues: list[int]) -> Iterator[set[int]]:
        """Yield the sets of clues on which to seek a step's argument, the plainest first."""
        if logic == Logic.CLUES:
            yield set(clues)
            yield set(self.reasoner.unfinished_clues())
        elif clues and len(self.sheet.hidden) <= _MOST_COUNTED:  # The count alone needs none.
            yield {*clues, COUNT}

    def clues_from(self, cell: int) -> Iterator[int]:
        """Yield the clues of an unknown cell's component, by breadth-first search."""
        queue, seen = [cell], {cell}
        for each in queue:
            is_clue = self.view.item(each) >= 0
            if is_clue:
                yield each
            for near in sorted(set(self.sheet.around(each)) - seen):
                if self.sheet.is_unknown(near) if is_clue else self.view.item(near) >= 0:
                    seen.add(near)
                    queue.append(near)

    def premises(self, index: int) -> set[int]:
        """Return the earlier steps that a step cannot do without."""
        if index not in self.hard_steps:
            return self.reasoner.premises(index)
        if index in self.arguments:
            known = (cell for step in self.arguments[index] for cell in step.premises)
            return {step for step in map(self.reasoner.step_of, known) if NO_STEP < step < index}
        logic, clues = self.hard_steps[index]
        step_of, (_, safe, mines) = self.reasoner.step_of, self.reasoner.step(index)
        beside = {near for clue in clues for near in self.sheet.around(clue)}
        earlier = sorted((cell for cell in beside if NO_STEP < step_of(cell) < index), key=step_of)
        if logic == Logic.CLUES:
            later = [cell for cell in beside if step_of(cell) >= index]
            kept, groups = [], [list(cells) for _, cells in groupby(earlier, step_of)]
        else:  # A trial counts the whole board, so the cells away from the clues go in two groups.
            later, kept = safe + mines, earlier
            steps = [self.reasoner.step(each)[1:] for each in range(index)]
            groups = [[c for step in steps for c in step[k] if c not in beside] for k in (0, 1)]

        def still_settles(found: list[int], more: list[int]) -> bool:
            unused = set(range(len(groups))).difference(found, more)
            forgotten = later + [cell for k in unused for cell in groups[k]]
            settled = chain(*self.reasoner.settled_by(clues, logic == Logic.TOTAL, forgotten))
            return sum(step_of(cell) == index for cell in settled) == len(safe) + len(mines)

        for k in minimal_subset(list(range(len(groups))), still_settles):
            kept += groups[k]
        return {step_of(cell) for cell in kept}

    def deduction(self, index: int) -> Deduction:
        clues, safe, mines = self.reasoner.step(index)
        logic, clues = (_BY_CLUE_COUNT[len(clues)], clues) if clues else self.hard_steps[index]
        numbers = tuple(map(self.view.item, clues))
        argument = tuple(map(self.easy_deduction, self.arguments.get(index, ())))
        cells = self.cells(safe), self.cells(mines), self.cells(clues)
        return Deduction(*cells, logic, numbers, argument)

    def cells(self, cells: list[int]) -> Cells:
        cols = self.view.shape[1]
        return tuple([divmod(cell, cols) for cell in cells])

    def easy_deduction(self, step: EasyStep) -> Deduction:
        clues = [clue for clue in step.clues if clue != COUNT]
        logic = Logic.TOTAL if COUNT in step.clues else _BY_CLUE_COUNT[len(clues)]
        numbers = tuple(map(self.view.item, clues))
        safe, mines = self.cells(step.safe), self.cells(step.mines)
        return Deduction(safe, mines, self.cells(clues), logic, numbers)
