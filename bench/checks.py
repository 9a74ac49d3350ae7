"""Checks of a contender's result, which owe nothing to the kernels being timed."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from fastmines import MINE, Topology

SQUARE = np.ones((3, 3), np.uint8)


def counts_of(grid: np.ndarray) -> np.ndarray:
    kernel = SQUARE.reshape((1,) * (grid.ndim - 2) + (3, 3))
    return ndimage.convolve(grid, kernel, mode="constant") - grid


def are_grids(grids: np.ndarray, mines: int) -> bool:
    return bool(grids.max() <= 1 and (grids.sum(axis=(-2, -1)) == mines).all())


def are_boards(boards: ArrayLike, mines: int, mine: int = MINE) -> bool:
    boards = np.asarray(boards)
    grids = (boards == mine).view(np.uint8)
    return are_grids(grids, mines) and bool((boards == counts_of(grids))[grids == 0].all())


def label_openings(grid: np.ndarray) -> np.ndarray:
    return ndimage.label(ndimage.maximum_filter(grid, 3, mode="constant") == 0, SQUARE)[0]


def in_largest_opening(grid: np.ndarray) -> tuple[int, int]:
    labels = label_openings(grid)
    largest = np.bincount(labels.ravel())[1:].argmax() + 1
    return divmod(int((labels == largest).argmax()), grid.shape[1])


def opened_by(grid: np.ndarray, cell: tuple[int, int]) -> np.ndarray:
    labels = label_openings(grid)
    return ndimage.maximum_filter(labels == labels[cell], 3, mode="constant")


def bbbv_of(grid: np.ndarray) -> int:
    labels = label_openings(grid)
    lone_numbers = ~ndimage.binary_dilation(labels, SQUARE) & (grid == 0)
    return int(labels.max() + lone_numbers.sum())


def around(cells: np.ndarray, topology: Topology) -> Iterator[np.ndarray]:
    """For each step, give what every cell finds there: 0 off the board."""
    rows, cols = np.ogrid[: cells.shape[-2], : cells.shape[-1]]
    for (down, even), (_, odd) in zip(*topology.steps, strict=True):
        r, c = rows + down, cols + np.where(rows % 2, odd, even)
        found = cells[..., r % rows.size, c % cols.size]
        for place, length, wraps in zip((r, c), cells.shape[-2:], topology.wrap, strict=True):
            found = found * (wraps | (place == place % length))
        yield found


def counts_on(grid: np.ndarray, topology: Topology) -> np.ndarray:
    counts = sum(around(grid.view(np.uint8), topology))
    return counts if topology.holes is None else counts * ~topology.holes


def zeros_on(grid: np.ndarray, topology: Topology) -> np.ndarray:
    is_zero = counts_on(grid, topology) + grid == 0
    return is_zero if topology.holes is None else is_zero & ~topology.holes


def labels_on(members: np.ndarray, topology: Topology) -> np.ndarray:
    """Label the connected groups of one board's members, from 1 in row order."""
    numbers = (np.cumsum(members, dtype=np.int32).reshape(members.shape)) * members
    near = np.stack([found[members] for found in around(numbers, topology)])
    steps, ours = near.nonzero()
    graph = coo_array(
        (np.ones(len(ours), bool), (ours, near[steps, ours] - 1)), (numbers.max(),) * 2
    )
    return np.r_[0, 1 + connected_components(graph, directed=False)[1]][numbers]
