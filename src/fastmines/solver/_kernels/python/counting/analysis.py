"""The exact count of a position's layouts, and what follows from it."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import comb
from typing import Self

from fastmines._support.cells import neighbors

from ...errors import too_much_work
from .frontier import sweep_order

# Partial layouts that agree on the mines used, and on what each unfinished clue still needs,
# can be completed in the same ways, so they are counted together.
State = tuple[int, tuple[tuple[int, int], ...]]
Step = tuple[State, int, State]  # before a box, the mines in it, and after it


@dataclass(frozen=True)
class Position:
    """Cells are numbered ``row * cols + col``."""

    rows: int
    cols: int
    mines: int
    max_work: int
    numbers: dict[int, int]  # of the open cells
    known: dict[int, int]  # 1 or 0, for hidden cells taken to be mined or clear

    @property
    def around(self) -> list[list[int]]:
        return _neighbor_lists(self.rows, self.cols)

    def assuming(self, numbers: dict[int, int], known: dict[int, int]) -> Self:
        return replace(self, numbers=self.numbers | numbers, known=self.known | known)


@cache
def _neighbor_lists(rows: int, cols: int) -> list[list[int]]:
    _neighbor_lists.cache_clear()  # keep one shape only
    return [neighbors(cell, rows, cols) for cell in range(rows * cols)]


class Analysis:
    """Counts the layouts of a position: `layouts` is 0 if there are none."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.known = position.known | dict.fromkeys(position.numbers, 0)
        self.needs: dict[int, int] = {}  # of each clue that has an unknown neighbour
        self.layers: list[dict[State, int]] = [{(0, ()): 1} if self._settle_clues() else {}]
        self.steps: list[list[Step]] = []
        self.mines_left = position.mines - sum(self.known.values())

        boxes = defaultdict(list)  # cells that touch the same clues have the same risk
        for cell, around in enumerate(position.around):
            if cell not in self.known:
                boxes[tuple(near for near in around if near in self.needs)].append(cell)
        self.inland = boxes.pop((), [])
        self.boxes = [(clues, boxes[clues]) for clues in sweep_order(boxes, position.cols)]
        self._sweep()
        self.completions = {  # the mines that the frontier does not hold lie anywhere inland
            state: comb(len(self.inland), self.mines_left - state[0])
            for state in self.layers[-1]
            if state[0] <= self.mines_left
        }
        self.layouts = sum(self.layers[-1][end] * ways for end, ways in self.completions.items())

    def _settle_clues(self) -> bool:
        """Mark what single clues decide; return False on a contradiction."""
        around, numbers = self.position.around, self.position.numbers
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
        around, work = self.position.around, 0
        room = {clue: sum(n not in self.known for n in around[clue]) for clue in self.needs}
        for clues, cells in self.boxes:
            for clue in clues:
                room[clue] -= len(cells)
            layer: dict[State, int] = defaultdict(int)
            self.steps.append([])
            for before, ways in self.layers[-1].items():
                needs = {clue: self.needs[clue] for clue in clues} | dict(before[1])
                fewest = max(0, *(needs[clue] - room[clue] for clue in clues))
                for mines in range(fewest, min(len(cells), *(needs[clue] for clue in clues)) + 1):
                    left = needs | {clue: needs[clue] - mines for clue in clues}
                    after = (
                        before[0] + mines,
                        tuple(i for i in sorted(left.items()) if room[i[0]]),
                    )
                    layer[after] += ways * comb(len(cells), mines)
                    self.steps[-1].append((before, mines, after))
                    work += 4 + len(left)  # in proportion to the memory that it takes
                if work > self.position.max_work:
                    raise too_much_work(self.position.max_work)
            self.layers.append(layer)

    @cached_property
    def risks(self) -> list[float]:
        """The chance of a mine in each cell, by going back through the sweep."""
        risks = [float(self.known.get(cell, 0)) for cell in range(len(self.position.around))]

        def share(cells: list[int], mines: int) -> None:
            """Set the risk of a box from its mines, summed over all layouts."""
            most = self.layouts * len(cells)
            for cell in cells:
                risks[cell] = mines / most
                if 0 < mines < most:  # never round to a certainty
                    risks[cell] = max(sys.float_info.min, min(risks[cell], 1 - 2**-52))

        outside, ends = self.completions, self.layers[-1]
        share(self.inland, sum(ends[s] * n * (self.mines_left - s[0]) for s, n in outside.items()))
        for k in reversed(range(len(self.boxes))):
            cells, total = self.boxes[k][1], 0
            earlier: dict[State, int] = defaultdict(int)
            for before, mines, after in self.steps[k]:
                ways = comb(len(cells), mines) * outside.get(after, 0)
                earlier[before] += ways
                total += self.layers[k][before] * ways * mines
            share(cells, total)
            outside = earlier
        return risks

    def layout(self, rank: int) -> set[int]:
        """Return the mined cells of one layout, for each rank in ``range(layouts)`` another."""
        for state, ways in self.completions.items():
            if rank < self.layers[-1][state] * ways:
                break
            rank -= self.layers[-1][state] * ways
        rank, within = divmod(rank, ways)
        mined = {cell for cell, mine in self.known.items() if mine}
        mined.update(_subset(self.inland, self.mines_left - state[0], within))
        for k in reversed(range(len(self.boxes))):
            cells = self.boxes[k][1]
            for before, mines, after in self.steps[k]:
                ways = comb(len(cells), mines) if after == state else 0
                if rank < self.layers[k][before] * ways:
                    break
                rank -= self.layers[k][before] * ways
            state, (rank, within) = before, divmod(rank, ways)
            mined.update(_subset(cells, mines, within))
        return mined


def _subset(cells: list[int], size: int, rank: int) -> Iterator[int]:
    ways = comb(len(cells), size)
    for k, cell in enumerate(cells):
        with_cell = ways * size // (len(cells) - k)
        if rank < with_cell:
            yield cell
            ways, size = with_cell, size - 1
        else:
            ways, rank = ways - with_cell, rank - with_cell
