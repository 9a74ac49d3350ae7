"""The levels of logic, stated apart from the package: by trying every assignment of mines."""

from functools import cache
from itertools import combinations, count

import numpy as np
from repair_reference import candidates_and_draws

import fastmines as fm
from topology_oracles import holes_of, touching
from topology_positions import TINY

SINGLE, PAIR, CLUES, TOTAL, GUESS = range(1, 6)
BOARDS = {"flat": (4, 4, fm.Topology()), "long": (2, 9, fm.Topology()), **TINY}
touching = cache(touching)


@cache
def assignments(cells):
    return ((np.arange(2**cells)[:, None] >> np.arange(cells)) & 1).astype(np.int8)


def cells_of(mask):
    return [tuple(cell) for cell in np.argwhere(mask).tolist()]


class Sheet:
    """A view, and the hidden cells that have been settled as 0 or 1."""

    def __init__(self, view, mines, topology):
        self.view, self.mines, self.known = view, mines, {}
        touches = touching(topology, *view.shape).reshape(view.shape * 2)
        self.hidden = cells_of((view == fm.HIDDEN) | (view == fm.FLAG))
        self.around = {
            clue: {cell for cell in self.hidden if touches[clue][cell]}
            for clue in cells_of(view >= 0)
        }

    def forced(self, clues, with_total=False):
        """Return the further cells that are the same in every assignment that fits the evidence."""
        sums = [(self.around[clue], self.view[clue]) for clue in clues]
        if with_total and self.mines is not None:
            sums.append((set(self.hidden), self.mines))
        free = sorted(set().union(*(cells for cells, _ in sums)) - self.known.keys())
        fits = assignments(len(free))
        for cells, number in sums:
            need = number - sum(self.known.get(cell, 0) for cell in cells)
            fits = fits[fits[:, [cell in cells for cell in free]].sum(axis=1) == need]
        assert len(fits)
        values = zip(free, fits.min(axis=0).tolist(), fits.max(axis=0).tolist(), strict=True)
        return {cell: low for cell, low, high in values if low == high}

    def next_at(self, level):
        """Return some cells that a level settles, if there are any."""
        clues = [clue for clue, cells in self.around.items() if cells - self.known.keys()]
        if level >= CLUES:
            return self.forced(clues, level == TOTAL)
        sets = [(clue,) for clue in clues]
        if level == PAIR:  # two clues that share no cell say no more than each alone
            sets += [(a, b) for a, b in combinations(clues, 2) if self.around[a] & self.around[b]]
        return next(filter(None, map(self.forced, sets)), {})

    def settle(self, level):
        while found := self.next_at(level):
            self.known |= found
        return self.known


def solves(view, mines, topology, level):
    sheet = Sheet(view, mines, topology)
    return len(sheet.settle(level)) == len(sheet.hidden)


def first_view(grid, topology):
    """Return every number of a grid, and a view that shows none of them."""
    numbers = (touching(topology, *grid.shape) @ grid.ravel().astype(int)).reshape(grid.shape)
    return numbers, np.where(holes_of(topology, *grid.shape), fm.HOLE, fm.HIDDEN)


def clears(grid, click, topology, level):
    numbers, view = first_view(grid, topology)
    clicks = [] if grid[click] else [click]
    while clicks:
        for cell in clicks:
            view[cell] = numbers[cell]
        known = Sheet(view, grid.sum(), topology).settle(level)
        clicks = [cell for cell, is_mine in known.items() if not is_mine]
    return (view == fm.HIDDEN).sum() == grid.sum()


def grade(grid, click, topology):
    return next((level for level in range(1, 5) if clears(grid, click, topology, level)), GUESS)


def puzzle(rows, cols, mines, level, topology, seed, index, solves=solves):
    """Return the view and the grid of a puzzle, made as docs/reproducibility.md words it."""
    seed, draw = candidates_and_draws(seed, index)
    for attempt in count():
        grid = fm.place_mines(rows, cols, mines, seed=seed, index=attempt, topology=topology)
        numbers, view = first_view(grid, topology)
        view = np.where(grid | (view == fm.HOLE), view, numbers)
        if solves(view, mines, topology, level):
            break
    clues = cells_of(view >= 0)
    while clues:
        k = draw(len(clues))
        clue, clues[k] = clues[k], clues[-1]
        clues.pop()
        view[clue] = fm.HIDDEN
        if not solves(view, mines, topology, level):
            view[clue] = numbers[clue]
    return view, grid


def settled_by(steps):
    """Return 0 or 1 for each cell of some deductions."""
    return {
        cell: value
        for step in steps
        for value, cells in enumerate((step.safe, step.mines))
        for cell in cells
    }
