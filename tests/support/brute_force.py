"""The solver's answers by trying every layout, for tiny boards."""

from collections import defaultdict
from functools import cache
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

import fastmines as fm
import oracles


@cache
def all_boards(shape, mines):
    cells = shape[0] * shape[1]
    grids = [np.isin(range(cells), chosen) for chosen in combinations(range(cells), mines)]
    return np.array([oracles.board(grid.reshape(shape).astype(np.uint8)) for grid in grids])


def fitting_boards(view, mines):
    boards = all_boards(view.shape, mines)
    return boards[((boards == view) | (view < 0)).all(axis=(1, 2))]


def wins_after(boards, cell):
    """How many of the boards perfect play wins if it starts with a click on this cell."""
    parts = defaultdict(list)
    for board in boards:
        if board[cell] != fm.MINE:
            parts[board[cell]].append(board)
    return sum(most_wins(frozenset(part)) for part in parts.values())


@cache
def most_wins(boards):
    """Perfect play with no pruning: try every cell on which the boards differ."""
    differ = [cell for cell, shown in enumerate(zip(*boards, strict=True)) if len(set(shown)) > 1]
    return max((wins_after(boards, cell) for cell in differ), default=1)


@st.composite
def positions(draw):
    """A view with any cells open and any flags, and its mine count."""
    shape = draw(st.sampled_from([(4, 4), (3, 5), (1, 9), (7, 2)]))
    mines = draw(st.integers(0, 5))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    board = rng.choice(all_boards(shape, mines))
    is_open = (rng.random(shape) < rng.choice([0.15, 0.3, 0.6])) & (board != fm.MINE)
    covers = rng.choice([fm.HIDDEN, fm.FLAG], shape, p=[0.9, 0.1])
    return np.where(is_open, board, covers).astype(np.int8), mines
