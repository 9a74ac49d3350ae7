"""Each opening's label and size."""

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import HIDDEN, Grid, Mask
from ...._support.topology import Topology, steps_on
from ..count import count
from ..fill import flood
from .stats import list_zeros


def label_openings(
    grid: Grid, labels: NDArray[np.int32], topology: Topology
) -> tuple[NDArray[np.int64], NDArray[np.int64], Mask] | None:
    """Write the labels; return None if not all was 0 or 1.

    Otherwise return each opening's zeros, its cells, and whether it winds round each axis.
    """
    board = np.empty_like(grid)
    if not count(grid, board, True, topology):
        return None
    view = np.full(grid.shape, HIDDEN, np.int8)
    labels[:] = 0
    zero_counts, cell_counts, winds = [], [], []
    for cell in list_zeros(board, topology):
        if labels.flat[cell] == 0:
            opened = flood(board, view, cell, 8, topology)
            zeros = opened[board.take(opened) == 0]
            zero_counts.append(len(zeros))
            cell_counts.append(len(opened))
            labels.put(zeros, len(zero_counts))
            winds.append(find_winding(labels, cell, topology) if any(topology.wrap) else [0, 0])
    by_axis = np.array(winds, np.bool_).reshape(-1, 2)
    return np.array(zero_counts, np.int64), np.array(cell_counts, np.int64), by_axis


def find_winding(labels: NDArray[np.int32], first: int, topology: Topology) -> list[bool]:
    """Return whether an opening winds round each axis.

    Walk over it as if copies of the board tiled the plane. It winds if the walk meets one of its
    cells again in another copy.
    """
    (rows, cols), winds = labels.shape, [False, False]
    steps = steps_on(topology, rows, cols)
    stack = [divmod(first, cols)]
    met_at = {stack[0]: stack[0]}  # for each cell, its place in the plane
    while stack:
        row, col = stack.pop()
        for down, right in steps[row % rows % 2]:
            r, c = row + down, col + right
            if (topology.wrap[0] or 0 <= r < rows) and (topology.wrap[1] or 0 <= c < cols):
                cell = r % rows, c % cols
                if cell in met_at:
                    winds = [winds[0] or met_at[cell][0] != r, winds[1] or met_at[cell][1] != c]
                elif labels[cell]:
                    met_at[cell] = r, c
                    stack.append((r, c))
    return winds
