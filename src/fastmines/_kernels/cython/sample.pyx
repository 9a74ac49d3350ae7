"""Histograms of the statistics of seeded boards. Small ones never leave their vector lanes."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from .adjacency cimport Adjacency, read_adjacency
from .holes cimport Holes, holes_of
from .interrupt cimport check_interrupt
from .lanes cimport Group, Lanes, lanes_to_sample
from .place cimport Clear, Placement, make_placement, place_all, place_group
from .seeded cimport generate_shaped
from .stats cimport Score, score_all
from .stats_lockstep cimport BOARDS
from .stats_steps cimport score_by_steps

import numpy as np

from fastmines._support.records import SCORE
from fastmines._support.topology import PLANE


cdef enum:
    BLOCK_CELLS = 1 << 17  # placed at a time, so that they are still in cache to be scored


cdef int score_seeded(
    const Placement* placement, uint64_t index, Py_ssize_t size, uint8_t* grids, Py_ssize_t room,
    Score* out,
) except -1 nogil:
    """Score `size` boards from `index` on. `grids` is scratch, with room for so many."""
    cdef Py_ssize_t count, k = 0, rows = placement.rows, cols = placement.cols
    cdef const Lanes* lanes
    cdef Group group
    while k < size:
        lanes = lanes_to_sample(size - k, rows, cols)
        count = lanes.width if lanes else min(size - k, room)
        if lanes and place_group(lanes, &group, placement, index + k):
            lanes.score_group(&group, <int>rows, <int>cols, &out[k].bbbv)
        else:
            place_all(grids, count, placement, index + k, check_interrupt)
            score_all(grids, count, rows, cols, out + k)
        k += count
    return 0


cdef int score_seeded_shapes(
    const Placement* placement, uint64_t index, Py_ssize_t size, uint8_t* grids, Py_ssize_t room,
    Score* out, clear, topology,
) except -1:
    """The same, on a board that is not flat."""
    cdef Clear click = Clear(clear[0], clear[1], clear[2])
    cdef Holes holes = holes_of(topology)
    cdef Py_ssize_t count, k = 0
    cdef Adjacency adjacency
    read_adjacency(&adjacency, topology, placement.rows, placement.cols, 8)
    with nogil:
        while k < size:
            count = min(size - k, room)
            generate_shaped(
                grids, count, False, placement, index + k, &adjacency, holes, click, check_interrupt
            )
            score_by_steps(grids, count, &adjacency, holes, out + k)
            k += count
    return 0


def count_scores(shape, mines, seed, uint64_t index, clear, topology):
    """Count how many of the boards from `index` on have each value of each statistic.

    `shape` is that of the batch. The result has a column for each statistic.
    """
    cdef Py_ssize_t k, size = shape[0], cells = shape[1] * shape[2]
    cdef Py_ssize_t room = min(max(BLOCK_CELLS // (cells * BOARDS) * BOARDS, 1), size)
    cdef Placement placement = make_placement(shape[1], shape[2], mines, seed, clear)
    cdef uint8_t[::1] grids = np.empty(room * cells, np.uint8)
    cdef Score[::1] scores = np.empty(size, SCORE)
    cdef int32_t most = 0
    if topology is PLANE:
        with nogil:
            score_seeded(&placement, index, size, &grids[0], room, &scores[0])
    else:
        score_seeded_shapes(&placement, index, size, &grids[0], room, &scores[0], clear, topology)
    with nogil:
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
