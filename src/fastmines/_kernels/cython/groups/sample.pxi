# Histograms of the statistics of seeded boards. Small flat ones never leave their vector lanes.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..common.adjacency cimport Adjacency, is_plane
from ..common.runtime cimport check_interrupt, read_adjacency
from ..lanes.lanes cimport Group, Lanes, lanes_to_sample
from ..place.excluded cimport Excluded, find_rectangle
from ..place.in_lanes cimport place_group
from ..place.place cimport place_grids
from ..place.placement cimport Placement, make_placement
from .label_propagation cimport BOARDS
from .score cimport Score

import numpy as np

from fastmines._support.records import SCORE


cdef enum:
    BLOCK_CELLS = 1 << 17  # placed at a time, so that they are still in cache to be scored


cdef int score_seeded(
    const Placement* placement, uint64_t index, Py_ssize_t size, uint8_t* grids, Py_ssize_t room,
    Score* out,
) except -1 nogil:
    """Score `size` boards from `index` on. `grids` is scratch, with room for so many."""
    cdef const Adjacency* adjacency = placement.adjacency
    cdef Py_ssize_t count, k = 0, rows = adjacency.rows, cols = adjacency.cols
    cdef const Lanes* lanes
    cdef Group group
    cdef Excluded excluded
    find_rectangle(&excluded, placement)
    while k < size:
        lanes = lanes_to_sample(size - k, rows, cols) if is_plane(adjacency) else NULL
        count = lanes.width if lanes else min(size - k, room)
        if lanes and place_group(lanes, &group, placement, &excluded, index + k):
            lanes.score_group(&group, <int>rows, <int>cols, &out[k].bbbv)
        else:
            place_grids(placement, index + k, grids, count, check_interrupt)
            score_all(adjacency, grids, count, out + k)
        k += count
    return 0


def count_scores(shape, mines, seed, uint64_t index, clear, topology):
    """Count how many of the boards from `index` on have each value of each statistic.

    `shape` is that of the batch. The result has a column for each statistic.
    """
    cdef Py_ssize_t k, size = shape[0], cells = shape[1] * shape[2]
    cdef Py_ssize_t room = min(max(BLOCK_CELLS // (cells * BOARDS) * BOARDS, 1), size)
    cdef Adjacency adjacency
    read_adjacency(&adjacency, topology, shape[1], shape[2], 8)
    cdef Placement placement = make_placement(&adjacency, mines, seed, clear)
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
