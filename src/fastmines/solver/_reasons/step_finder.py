"""Finding the steps for one view, in order, and which of them a cell needs.

The kernel takes the steps of one clue or two. Where it is stuck, a minimal set of clues is found
here, by asking it what sets of them settle. Each choice depends only on those answers, so the
steps are the same on both backends. Cells are numbered ``row * cols + col``.
"""

from collections.abc import Iterator
from itertools import chain, groupby, islice

from ..._support.cells import FLAG, HIDDEN, View
from ..._support.topology import Topology, neighbors
from .. import _kernels
from .._common.conflicts import with_reason
from .._common.minimal_subset import minimal_subset
from .._kernels.levels import Logic
from .._kernels.records import NO_STEP, NO_TOTAL
from .sentences import Cells, Deduction

_FIRST_CLUES = 8  # to try near a cell, which doubles until they settle something
_BY_CLUE_COUNT = {1: Logic.SINGLE, 2: Logic.PAIR}


class StepFinder:
    """The steps for a view. It serves one call of `all_steps` or `steps_for`."""

    def __init__(
        self, view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
    ) -> None:
        self.view, self.topology, self.has_total = view, topology, mines != NO_TOTAL
        self.trust_flags = trust_flags
        self.hard_steps: dict[int, tuple[Logic, list[int]]] = {}  # the level and the clues of each
        try:
            self.reasoner = _kernels.active.Reasoner(view, topology, mines, trust_flags, max_work)
        except ValueError as error:
            raise with_reason(error, view, topology, mines, trust_flags, max_work) from None

    def all_steps(self, logic: Logic) -> list[Deduction]:
        if logic >= Logic.CLUES:
            for cell in sorted(chain(*self.settled(with_total=False))):
                self.settle_by_clues(cell)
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
        if self.is_unknown(cell) and any(cell in each for each in self.settled(self.has_total)):
            for each in sorted(chain(*self.settled(with_total=False))):
                self.settle_by_clues(each)
                if not self.is_unknown(cell):
                    break
            else:
                self.settle_by_total()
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

    def settle_by_clues(self, cell: int) -> None:
        """Take steps until a cell is settled, each from the nearest clues that settle anything."""

        def settle_any(found: list[int], more: list[int]) -> bool:
            return any(self.reasoner.settled_by(found + more, False, ()))

        while self.is_unknown(cell):
            outwards = self.clues_from(cell)
            near = list(islice(outwards, _FIRST_CLUES))
            while not settle_any(near, []):
                near += islice(outwards, len(near))
            self.take_step(Logic.CLUES, sorted(minimal_subset(near, settle_any)))

    def settle_by_total(self) -> None:
        if self.has_total:
            self.take_step(Logic.TOTAL, self.reasoner.unfinished_clues())

    def take_step(self, logic: Logic, clues: list[int]) -> None:
        safe, mines = self.reasoner.settled_by(clues, logic == Logic.TOTAL, ())
        if safe or mines:
            self.hard_steps[self.reasoner.step_count()] = logic, clues
            self.reasoner.settle(sorted(safe), sorted(mines))

    def clues_from(self, cell: int) -> Iterator[int]:
        """Yield the clues of an unknown cell's component, by breadth-first search."""
        queue, seen = [cell], {cell}
        for each in queue:
            is_clue = self.view.item(each) >= 0
            if is_clue:
                yield each
            for near in sorted(set(self.around(each)) - seen):
                if self.is_unknown(near) if is_clue else self.view.item(near) >= 0:
                    seen.add(near)
                    queue.append(near)

    def premises(self, index: int) -> set[int]:
        """Return the earlier steps that a step cannot do without."""
        if index not in self.hard_steps:
            return self.reasoner.premises(index)
        logic, clues = self.hard_steps[index]
        step_of, (_, safe, mines) = self.reasoner.step_of, self.reasoner.step(index)
        beside = {near for clue in clues for near in self.around(clue)}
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
        return Deduction(self.cells(safe), self.cells(mines), self.cells(clues), logic, numbers)

    def cells(self, cells: list[int]) -> Cells:
        cols = self.view.shape[1]
        return tuple([divmod(cell, cols) for cell in cells])

    def around(self, cell: int) -> list[int]:
        rows, cols = self.view.shape
        return neighbors(cell, rows, cols, topology=self.topology)

    def is_unknown(self, cell: int) -> bool:
        shown = self.view.item(cell)
        is_hidden = shown == HIDDEN or (shown == FLAG and not self.trust_flags)
        return is_hidden and self.reasoner.step_of(cell) == NO_STEP
