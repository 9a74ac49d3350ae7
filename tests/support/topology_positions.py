"""Tiny boards of every kind of topology, and all their layouts, for answers by brute force."""

from functools import cache
from itertools import combinations

import numpy as np
from hypothesis import strategies as st

import fastmines as fm
from topology_oracles import KNIGHT, holes_of, touching

HOLES = np.isin(np.arange(20), [3, 6, 13, 19]).reshape(4, 5)
TINY = {  # The tall ones have rows that are far from both the top and the bottom.
    "torus": (4, 4, fm.Topology(wrap=True)),
    "tall torus": (6, 3, fm.Topology(wrap=True)),
    "joined sides": (3, 5, fm.Topology(wrap=(False, True))),
    "joined ends": (5, 3, fm.Topology(wrap=(True, False))),
    "hex": (4, 4, fm.Topology("hex")),
    "tall hex": (8, 2, fm.Topology("hex")),
    "wrapped hex": (6, 3, fm.Topology("hex", wrap=True)),
    "knight": (4, 4, fm.Topology(KNIGHT)),
    "tall knight": (9, 2, fm.Topology(KNIGHT)),
    "holes": (4, 5, fm.Topology(holes=HOLES)),
    "wrapped hex with holes": (4, 5, fm.Topology("hex", wrap=True, holes=HOLES)),
}


@cache
def all_boards(rows, cols, topology, mines):
    """Return every numbered board, with HOLE at the holes."""
    holes = holes_of(topology, rows, cols).ravel()
    chosen = np.array(list(combinations(np.flatnonzero(~holes), mines)), int)
    grids = np.zeros((len(chosen), rows * cols), int)
    np.put_along_axis(grids, chosen, 1, axis=1)
    boards = np.where(grids, fm.MINE, grids @ touching(topology, rows, cols))
    return np.where(holes, fm.HOLE, boards).astype(np.int8).reshape(-1, rows, cols)


def fitting_boards(view, mines, topology):
    boards = all_boards(*view.shape, topology, mines)
    return boards[((boards == view) | (view < 0)).all(axis=(1, 2))]


@st.composite
def positions(draw, rows, cols, topology):
    """A view with any cells open and any flags, and its mine count."""
    mines = draw(st.sampled_from([4, 3, 5, 2, 1, 0]))
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    board = rng.choice(all_boards(rows, cols, topology, mines))
    is_open = (rng.random(board.shape) < rng.choice([0.15, 0.3, 0.6])) & (board != fm.MINE)
    covers = rng.choice([fm.HIDDEN, fm.FLAG], board.shape, p=[0.9, 0.1])
    return np.where(is_open | (board == fm.HOLE), board, covers).astype(np.int8), mines
