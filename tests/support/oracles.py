"""Right answers from SciPy, which shares no code with either backend."""

import numpy as np
from scipy import ndimage

SQUARE = np.ones((3, 3), np.uint8)
CROSS = ndimage.generate_binary_structure(2, 1)


def counts(grid):
    return ndimage.convolve(grid, SQUARE, mode="constant") - grid


def board(grid):
    return np.where(grid, 9, counts(grid)).astype(np.int8)


def opened(grid, row, col, connectivity):
    steps = SQUARE if connectivity == 8 else CROSS
    labels, _ = ndimage.label(board(grid) == 0, steps)
    if labels[row, col]:
        return ndimage.binary_dilation(labels == labels[row, col], steps)
    alone = np.zeros(grid.shape, bool)
    alone[row, col] = True
    return alone


def openings(grid):
    """Return the labels, the zeros, the cells and the spans."""
    labels, count = ndimage.label(board(grid) == 0, SQUARE)
    zeros, cells, spans = np.zeros(count, int), np.zeros(count, int), np.zeros((count, 2), bool)
    for k, box in enumerate(ndimage.find_objects(labels)):
        around = labels[tuple(slice(max(side.start - 1, 0), side.stop + 1) for side in box)]
        zeros[k] = (around == k + 1).sum()
        cells[k] = ndimage.binary_dilation(around == k + 1, SQUARE).sum()
        spans[k] = np.equal(labels[box].shape, grid.shape)
    return labels, zeros, cells, spans


def stats(grid):
    zeros = board(grid) == 0
    lone_numbers = ~ndimage.binary_dilation(zeros, SQUARE) & (grid == 0)
    openings, islands = ndimage.label(zeros, SQUARE)[1], ndimage.label(lone_numbers, SQUARE)[1]
    return openings + int(lone_numbers.sum()), openings, islands
