"""The repair of a no-guess grid, as docs/reproducibility.md words it, on the public API."""

import hashlib
from collections import Counter

import numpy as np

import fastmines as fm
from fastmines import solver
from fastmines._kernels.python.rng import open_stream


def play(grid, is_open, logic):
    """Return the open cells and the undecided ones where logic ends."""
    board = fm.make_board(grid).astype(np.int8)
    while True:
        view = np.where(is_open, board, fm.HIDDEN)
        if logic == "total":
            is_settled = solver.probabilities(view, int(grid.sum())) % 1 == 0
        else:
            is_settled = is_open.copy()
            for step in solver.deductions(view, None, logic=logic):
                is_settled[*np.transpose(step.safe + step.mines)] = True
        if np.array_equal(is_settled & (grid == 0), is_open):
            return is_open, ~is_settled
        is_open = is_settled & (grid == 0)


def cells(mask):
    return list(zip(*mask.nonzero(), strict=True))


def moved(grid, mine, target):
    grid = grid.copy()
    grid[mine], grid[target] = 0, 1
    return grid


def slide(grid, is_open, undecided, most, logic, draw, events):
    """Return the grid after the first slide that succeeds, or None."""
    touches_open, numbers = fm.neighbor_counts(is_open) > 0, fm.neighbor_counts(grid)
    targets = cells(undecided & (grid == 0))
    for name, is_kind in {"undecided slides": undecided, "known slides": ~undecided}.items():
        pairs = [
            (mine, target)
            for mine in cells(is_kind & (grid == 1))
            for target in targets
            if abs(mine[0] - target[0]) <= 1 and abs(mine[1] - target[1]) <= 1
            if touches_open[mine] or touches_open[target]
            if fm.neighbor_counts(moved(grid, mine, target))[target] < numbers[mine] + 2
        ]
        for _ in range(min(most, len(pairs))):
            events[name] += 1
            k = draw(len(pairs))
            trial, pairs[k] = moved(grid, *pairs[k]), pairs[-1]
            pairs.pop()
            if play(trial, is_open, logic)[0].sum() > is_open.sum():
                return trial
    return None


def repair(grid, opening, logic, draw, events):
    """Return the repaired grid, and count its passes and moves in `events`."""
    start = np.zeros(grid.shape, bool)
    start[opening] = True
    while True:
        p = events["passes"]
        events["passes"] += 1
        is_open, undecided = play(grid, start, logic)
        if grid[undecided].all():
            return grid
        while not grid[undecided].all():
            after = slide(grid, is_open, undecided, 16 - p, logic, draw, events)
            if after is None:
                events["pushes"] += 1
                is_near = undecided | (fm.neighbor_counts(undecided) > 0)
                mines = cells((grid == 1) & (fm.neighbor_counts(is_open) > 0) & is_near)
                targets = cells(undecided & (grid == 0))
                after = moved(grid, mines[draw(len(mines))], targets[draw(len(targets))])
            grid = after
            is_open, undecided = play(grid, is_open, logic)


def candidates_and_draws(seed, index):
    """Return the candidates' seed, and a function that draws from so many items."""
    digest = hashlib.sha256(seed.to_bytes(16, "little") + index.to_bytes(8, "little")).digest()
    seed = int.from_bytes(digest[:16], "little")
    words = open_stream(seed, 2**64 - 1)
    return seed, lambda n: next(word * n >> 64 for word in words if word * n % 2**64 >= 2**64 % n)


def repaired_grid(rows, cols, mines, opening, seed, index, logic="total"):
    """Return the grid, and how many passes and moves of each kind it took."""
    (seed, draw), events = candidates_and_draws(seed, index), Counter()
    candidate = fm.place_mines(rows, cols, mines, seed=seed, opening=opening)
    return repair(candidate, tuple(opening), logic, draw, events), events
