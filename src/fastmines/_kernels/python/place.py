"""Mine placement, by an inside-out partial Fisher-Yates shuffle."""

import numpy as np

from ..._support.cells import Clear, Grid
from ..._support.rules import protected_cells
from ..._support.topology import PLANE, Topology
from .rng import draw, open_stream

SMALL = 2**14  # up to this many cells a random word holds four draws, and beyond it two


def place(
    rows: int,
    cols: int,
    mines: int,
    seed: int,
    index: int,
    clear: Clear,
    topology: Topology = PLANE,
) -> Grid:
    """Return the mine grid with this index."""
    is_free = np.ones((rows, cols), np.bool_) if topology.holes is None else ~topology.holes
    is_free.put(protected_cells(clear, rows, cols, topology), False)
    free = int(np.count_nonzero(is_free))
    dense = mines > free // 2  # then the gaps are fewer, so shuffle those
    cells = bytearray([dense]) * free
    stream = open_stream(seed, index)
    per_word = 4 if free <= SMALL else 2

    for first in range(mines if dense else free - mines, free, per_word):
        positions = range(first, min(first + per_word, free))
        for i, j in zip(positions, draw(stream, positions), strict=True):
            cells[i] = cells[j]
            cells[j] = not dense

    # The shuffle knew only the free cells. The holes and the protected cells lie among them.
    grid = np.zeros((rows, cols), np.uint8)
    grid[is_free] = np.frombuffer(cells, np.uint8)
    return grid


def place_mines(
    out: Grid, mines: int, seed: int, index: int, clear: Clear, topology: Topology
) -> None:
    """Fill `out` with the mine grids from `index` on."""
    size, rows, cols = out.shape
    for k in range(size):
        out[k] = place(rows, cols, mines, seed, index + k, clear, topology)
