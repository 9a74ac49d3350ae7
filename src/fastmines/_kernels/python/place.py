"""Mine placement, by an inside-out partial Fisher-Yates shuffle."""

import numpy as np

from ..._support.cells import Clear, Grid, square
from .rng import draw, open_stream

SMALL = 2**14  # up to this many cells a random word holds four draws, and beyond it two


def place(rows: int, cols: int, mines: int, seed: int, index: int, clear: Clear) -> Grid:
    """Return the mine grid with this index."""
    protected = square(*clear, rows, cols)
    free = rows * cols - len(protected)
    dense = mines > free // 2  # then the gaps are fewer, so shuffle those
    cells = bytearray([dense]) * free
    stream = open_stream(seed, index)
    per_word = 4 if free <= SMALL else 2

    for first in range(mines if dense else free - mines, free, per_word):
        positions = range(first, min(first + per_word, free))
        for i, j in zip(positions, draw(stream, positions), strict=True):
            cells[i] = cells[j]
            cells[j] = not dense

    # The shuffle knew only the free cells. Insert the protected ones among them.
    for row, col in protected:
        cells.insert(row * cols + col, 0)
    return np.frombuffer(cells, np.uint8).reshape(rows, cols)


def place_mines(out: Grid, mines: int, seed: int, index: int, clear: Clear) -> None:
    """Fill `out` with the mine grids from `index` on."""
    size, rows, cols = out.shape
    for k in range(size):
        out[k] = place(rows, cols, mines, seed, index + k, clear)
