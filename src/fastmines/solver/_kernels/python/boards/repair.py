"""No-guess boards by local search: play by logic, and move a mine wherever it is stuck.

solver/README.md gives the reasons, and docs/reproducibility.md fixes every choice. None may
depend on how the solver reaches its conclusions, only on what they are.
"""

from collections.abc import Iterator

import numpy as np

from fastmines._kernels.python.place import place
from fastmines._kernels.python.rng import draw, open_stream
from fastmines._support.cells import HIDDEN, Clear, Grid
from fastmines._support.topology import PLANE

from ...records import CHOICES_INDEX
from ..logic.knowledge import knowledge_of, neighbors_on
from ..risks.settling import settled

MOST_SLIDES = 16  # tried of each kind in the first pass; each later pass tries one fewer

Move = tuple[int, int]  # a mine, and the safe cell that it goes to


class Repair:
    """A grid, and the game in progress on it. Cells are numbered ``row * cols + col``."""

    def __init__(
        self, grid: Grid, start: int, choices: Iterator[int], logic: int, max_work: int
    ) -> None:
        self.logic = logic
        self.shape, self.start, self.choices, self.max_work = grid.shape, start, choices, max_work
        self.around = neighbors_on(*grid.shape, PLANE)
        self.mines = set(np.flatnonzero(grid).tolist())
        self.opened: set[int] = set()
        self.undecided: set[int] = set()  # the hidden cells that logic does not settle

    def run(self, attempts_left: int) -> bool:
        """Move mines until logic clears the grid; return False if attempts run out."""
        most_slides = MOST_SLIDES
        # A move may have spoilt an earlier deduction, so only a pass with no move is proof.
        while not self.play_from_start():
            while self.undecided - self.mines:
                for mine, cell in self.slides_to_try(most_slides):
                    attempts_left -= 1
                    if attempts_left < 0 or self.try_slide(mine, cell):
                        break
                else:
                    attempts_left -= 1
                    self.push()
                if attempts_left < 0:
                    return False
            most_slides = max(most_slides - 1, 0)
        return True

    def play_from_start(self) -> bool:
        """Play a new game by logic; return whether it is won."""
        self.opened = {self.start}
        self.play()
        return not self.undecided - self.mines

    def play(self) -> None:
        """Open cells that logic settles as safe, until there are none."""
        while True:
            view = np.full(self.shape, HIDDEN, np.int8)
            view.put(list(self.opened), [self.number(cell) for cell in self.opened])
            knowledge = knowledge_of(view, PLANE, len(self.mines), False, self.max_work)
            known = settled(knowledge, self.logic)
            if all(known.values()):
                break
            self.opened.update(cell for cell, is_mine in known.items() if not is_mine)
        self.undecided = set(range(view.size)).difference(self.opened, known)

    def slides_to_try(self, most: int) -> Iterator[Move]:
        """Draw some slides of undecided mines, and then some of known mines."""
        for mines in (self.mines & self.undecided, self.mines - self.undecided):
            slides = [
                (mine, cell)
                for mine in sorted(mines)
                for cell in sorted(self.around[mine])
                if cell in self.undecided and cell not in self.mines
                if self.touches_open(mine) or self.touches_open(cell)
                if self.number(cell) - 1 <= self.number(mine) + 1  # the cell's counts this mine
            ]
            for _ in range(min(most, len(slides))):
                k = self.draw_below(len(slides))
                slides[k], slides[-1] = slides[-1], slides[k]
                yield slides.pop()

    def try_slide(self, mine: int, cell: int) -> bool:
        """Move a mine, and move it back unless logic then opens a cell; return whether it did."""
        opened, undecided = len(self.opened), self.undecided
        self.mines ^= {mine, cell}
        self.play()
        if len(self.opened) > opened:
            return True
        self.mines ^= {mine, cell}
        self.undecided = undecided
        return False

    def push(self) -> None:
        """Move a mine that is in the way to any undecided safe cell, and play on."""
        mines = [
            mine
            for mine in sorted(self.mines)
            if self.touches_open(mine) and self.undecided & {mine, *self.around[mine]}
        ]
        cells = sorted(self.undecided - self.mines)
        self.mines ^= {mines[self.draw_below(len(mines))], cells[self.draw_below(len(cells))]}
        self.play()

    def number(self, cell: int) -> int:
        return len(self.mines.intersection(self.around[cell]))

    def touches_open(self, cell: int) -> bool:
        return not self.opened.isdisjoint(self.around[cell])

    def draw_below(self, limit: int) -> int:
        return draw(self.choices, [limit - 1])[0]


def repair_grid(
    out: Grid, mines: int, seed: int, clear: Clear, logic: int, max_attempts: int, max_work: int
) -> bool:
    """Write a grid that logic clears from the cell of `clear`; return False if attempts run out."""
    rows, cols = out.shape
    grid, choices = place(rows, cols, mines, seed, 0, clear), open_stream(seed, CHOICES_INDEX)
    repair = Repair(grid, clear[0] * cols + clear[1], choices, logic, max_work)
    found = repair.run(max_attempts - 1)  # the grid as placed is the first attempt
    out.fill(0)
    out.put(list(repair.mines), 1)
    return found
