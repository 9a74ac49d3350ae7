"""Checks of a contender's result, which owe nothing to the kernels being timed."""

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from fastmines import MINE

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
