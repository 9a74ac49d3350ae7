"""Histograms of the statistics of seeded boards. The smallest never leave their vector lanes."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from .interrupt cimport check_interrupt
from .lanes cimport LANES, Group, score_group, scores_in_lanes
from .place cimport Placement, make_placement, place_all, place_group, places_in_lanes
from .stats cimport Score, score_all

import numpy as np

from fastmines._support.records import SCORE


cdef enum:
    BLOCK_CELLS = 1 << 17  # placed at a time, so that they are still in cache to be scored


cdef int score_seeded(
    const Placement* placement, uint64_t index, Py_ssize_t size, uint8_t* grids, Py_ssize_t room,
    Score* out,
) except -1 nogil:
    """Score `size` boards from `index` on. `grids` is scratch, with room for so many."""
    cdef Py_ssize_t count, k = 0, rows = placement.rows, cols = placement.cols
    cdef bint in_lanes = places_in_lanes(placement) and scores_in_lanes(rows, cols)
    cdef Group group
    while k < size:
        count = min(size - k, LANES if in_lanes else room)
        if in_lanes and count == LANES and place_group(&group, placement, index + k):
            score_group(&group, <int>rows, <int>cols, &out[k].bbbv)
        else:
            place_all(grids, count, placement, index + k, check_interrupt)
            score_all(grids, count, rows, cols, out + k)
        k += count
    return 0


def count_scores(shape, mines, seed, uint64_t index, clear):
    """Count how many of the boards from `index` on have each value of each statistic.

    `shape` is that of the batch. The result has a column for each statistic.
    """
    cdef Py_ssize_t k, size = shape[0], cells = shape[1] * shape[2]
    cdef Py_ssize_t room = min(max(BLOCK_CELLS // (cells * LANES) * LANES, 1), size)
    cdef Placement placement = make_placement(shape[1], shape[2], mines, seed, clear)
    cdef uint8_t[::1] grids = np.empty(room * cells, np.uint8)
    cdef Score[::1] scores = np.empty(size, SCORE)
    cdef int32_t most = 0
    with nogil:
        score_seeded(&placement, index, size, &grids[0], room, &scores[0])
        for k in range(size):
            most = max(most, scores[k].bbbv)  # which neither of the others can exceed
    histograms = np.zeros((most + 1, 3), np.int64)
    cdef int64_t[:, ::1] counts = histograms
    with nogil:
        for k in range(size):
            counts[scores[k].bbbv, 0] += 1
            counts[scores[k].openings, 1] += 1
            counts[scores[k].islands, 2] += 1
    return histograms
