"""The exact count of a position's layouts, and the risks and sample layouts that follow from it.

Unit propagation comes first, and then dynamic programming over the boxes, with a forward pass
for the total and a backward pass for the risks. The solver's README.md defines the terms.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from math import comb

from ...errors import too_much_work
from ...records import NO_TOTAL
from ..logic.knowledge import Knowledge
from .frontier import sweep_order

# Partial layouts that agree on the mines used, and on what each unfinished clue still needs,
# can be completed in the same ways, so they are counted together.
State = tuple[int, tuple[tuple[int, int], ...]]  # the mines, and the (clue, need) pairs
Step = tuple[State, int, State]  # before a box, the mines in it, and after it


class Analysis:
    """Counts the layouts of a position: `layouts` is 0 if there are none."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.known = knowledge.known | dict.fromkeys(knowledge.numbers, 0)
        self.has_total = knowledge.mines != NO_TOTAL  # without one, states ignore their mines
        self.needs: dict[int, int] = {}  # of each clue that has an unknown neighbour
        # Before each box, and after the last: how many partial layouts reach each state.
        self.layers: list[dict[State, int]] = [{(0, ()): 1} if self._propagate() else {}]
        self.steps: list[list[Step]] = []  # across each box
        self.mines_left = knowledge.mines - sum(self.known.values())

        boxes = defaultdict(list)  # cells that touch the same clues have the same risk
        around = knowledge.around
        frontier = {near for clue in self.needs for near in around[clue] if near not in self.known}
        for cell in sorted(frontier):
            boxes[tuple(near for near in around[cell] if near in self.needs)].append(cell)
        self.interior = [
            cell for cell in knowledge.cells if cell not in self.known and cell not in frontier
        ]
        self.boxes = [(clues, boxes[clues]) for clues in sweep_order(boxes, knowledge.cols)]
        self._sweep()
        self.completions = {  # the mines that the frontier does not hold lie in the interior
            state: comb(len(self.interior), self.mines_left - state[0])
            for state in self.layers[-1]
            if state[0] <= self.mines_left
        }
        if not self.has_total:
            self.completions = dict.fromkeys(self.layers[-1], 2 ** len(self.interior))
        self.layouts = sum(self.layers[-1][end] * ways for end, ways in self.completions.items())

    def _propagate(self) -> bool:
        """Mark what single clues decide; return False on a contradiction."""
        around, numbers = self.knowledge.around, self.knowledge.numbers
        stack = list(numbers)
        while stack:
            clue = stack.pop()
            unknown = [near for near in around[clue] if near not in self.known]
            need = numbers[clue] - sum(self.known.get(near, 0) for near in around[clue])
            if not 0 <= need <= len(unknown):
                return False
            self.needs[clue] = need
            if need in (0, len(unknown)):
                del self.needs[clue]
                for cell in unknown:
                    self.known[cell] = int(need > 0)
                    stack += [near for near in around[cell] if near in numbers]
        return True

    def _sweep(self) -> None:
        """Make the forward pass, which fills `layers` and `steps`."""
        around, work = self.knowledge.around, 0
        cells_left = {clue: sum(n not in self.known for n in around[clue]) for clue in self.needs}
        for clues, cells in self.boxes:
            for clue in clues:
                cells_left[clue] -= len(cells)
            layer: dict[State, int] = defaultdict(int)
            self.steps.append([])
            for before, ways in self.layers[-1].items():
                needs = {clue: self.needs[clue] for clue in clues} | dict(before[1])
                fewest = max(0, *(needs[clue] - cells_left[clue] for clue in clues))
                for mines in range(fewest, min(len(cells), *(needs[clue] for clue in clues)) + 1):
                    left = needs | {clue: needs[clue] - mines for clue in clues}
                    after = (
                        before[0] + mines if self.has_total else 0,
                        tuple((clue, left[clue]) for clue in sorted(left) if cells_left[clue]),
                    )
                    layer[after] += ways * comb(len(cells), mines)
                    self.steps[-1].append((before, mines, after))
                    work += 4 + len(left)  # in proportion to the memory that it takes
                if work > self.knowledge.max_work:
                    raise too_much_work(self.knowledge.max_work)
            self.layers.append(layer)

    @cached_property
    def risks(self) -> list[float]:
        """The chance of a mine in each cell, by the backward pass. A hole's is 0."""
        size = self.knowledge.rows * self.knowledge.cols
        risks = [float(self.known.get(cell, 0)) for cell in range(size)]

        def set_risk(cells: list[int], mines: int) -> None:
            """Set the risk of a box from its mines, summed over all layouts."""
            for cell in cells:
                risks[cell] = share(mines, self.layouts * len(cells))

        backward, ends = self.completions, self.layers[-1]
        if self.has_total:
            interior = sum(ends[s] * n * (self.mines_left - s[0]) for s, n in backward.items())
        else:  # each interior cell is a mine in half of the layouts
            interior = self.layouts * len(self.interior) // 2
        set_risk(self.interior, interior)
        for k in reversed(range(len(self.boxes))):
            cells, total = self.boxes[k][1], 0
            earlier: dict[State, int] = defaultdict(int)
            for before, mines, after in self.steps[k]:
                ways = comb(len(cells), mines) * backward.get(after, 0)
                earlier[before] += ways
                total += self.layers[k][before] * ways * mines
            set_risk(cells, total)
            backward = earlier
        return risks

    def layout(self, rank: int) -> set[int]:
        """Return the mined cells of one layout, for each rank in ``range(layouts)`` another."""
        for state, ways in self.completions.items():
            if rank < self.layers[-1][state] * ways:
                break
            rank -= self.layers[-1][state] * ways
        rank, within = divmod(rank, ways)
        mined = {cell for cell, mine in self.known.items() if mine}
        mined.update(_subset(self.interior, self.mines_left - state[0], within))
        for k in reversed(range(len(self.boxes))):
            cells = self.boxes[k][1]
            for before, mines, after in self.steps[k]:
                ways = comb(len(cells), mines) if after == state else 0
                if rank < self.layers[k][before] * ways:
                    break
                rank -= self.layers[k][before] * ways
            state = before
            rank, within = divmod(rank, ways)
            mined.update(_subset(cells, mines, within))
        return mined


def share(part: int, whole: int) -> float:
    """Divide two counts, and never round to a certainty."""
    if 0 < part < whole:
        return max(sys.float_info.min, min(part / whole, 1 - 2**-52))
    return part / whole


def _subset(cells: list[int], size: int, rank: int) -> Iterator[int]:
    """Unrank a combination: yield the subset that has this place in lexicographic order."""
    ways = comb(len(cells), size)
    for k, cell in enumerate(cells):
        with_cell = ways * size // (len(cells) - k)
        if rank < with_cell:
            yield cell
            ways, size = with_cell, size - 1
        else:
            ways, rank = ways - with_cell, rank - with_cell
