"""Each opening's label and size."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import HIDDEN, Grid
from .count import count
from .flood import flood


def label_openings(
    grid: Grid, labels: NDArray[np.int32]
) -> tuple[NDArray[np.int64], NDArray[np.int64]] | None:
    """Write the labels; return each opening's zeros and cells, or None if not all was 0 or 1."""
    board = np.empty_like(grid)
    if not count(grid, board, mark_mines=True):
        return None
    view = np.full(grid.shape, HIDDEN, np.int8)
    labels[:] = 0
    zero_counts, cell_counts = [], []
    for cell in np.flatnonzero(board == 0).tolist():
        if labels.flat[cell] == 0:
            opened = flood(board, view, cell, connectivity=8)
            zeros = opened[board.take(opened) == 0]
            zero_counts.append(len(zeros))
            cell_counts.append(len(opened))
            labels.put(zeros, len(zero_counts))
    return np.array(zero_counts, np.int64), np.array(cell_counts, np.int64)
