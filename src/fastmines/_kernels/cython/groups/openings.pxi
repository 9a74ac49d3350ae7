# Each opening's label and size.

from libc.stdint cimport int32_t, int64_t, uint8_t

from ..common.adjacency cimport Adjacency
from ..common.bitmap cimport find_distant, pack_grid
from ..common.edges cimport wrap_zeros
from ..common.runtime cimport check_interrupt, read_adjacency
from ..count.zeros cimport find_zeros
from .contacts cimport SLACK, join_groups
from .label_any_topology cimport count_cells, number_groups
from .label_runs cimport Scan, label_and_count, number_runs
from .runs cimport Labelling, Scorer, label_groups, release_scorer, reserve_scorer
from .seams cimport join_seams
from .wrapped cimport label_edges, recount_edges

import numpy as np


def label_openings(const uint8_t[:, ::1] grid not None, int32_t[:, ::1] labels not None, topology):
    """Write the labels; return None if not all was 0 or 1.

    Otherwise return each opening's zeros, its cells, and whether it winds round each axis.
    """
    cdef Adjacency adjacency
    read_adjacency(&adjacency, topology, grid.shape[0], grid.shape[1], 8)
    if adjacency.has_square_cells and adjacency.holes.marks == NULL:
        return label_by_runs(&adjacency, &grid[0, 0], &labels[0, 0])
    return label_by_contacts(&adjacency, &grid[0, 0], &labels[0, 0])


cdef object label_by_runs(const Adjacency* adjacency, const uint8_t* grid, int32_t* labels):
    """A wrapped board is labelled as if it were flat, and its edges are then put right."""
    cdef bint wraps = not adjacency.is_flat
    cdef Scorer scorer
    cdef Labelling found
    cdef Scan scan
    cdef bint is_binary
    cdef int64_t[:, ::1] by_label
    if not reserve_scorer(&scorer, adjacency.rows, adjacency.cols):
        raise MemoryError("no memory to label the openings")
    try:
        with nogil:
            is_binary = pack_grid(&scorer.bitmaps, grid, scorer.mines, check_interrupt)
        if not is_binary:
            return None
        with nogil:
            find_distant(
                &scorer.bitmaps, scorer.mines, scorer.starts, scorer.cells, check_interrupt
            )
            if wraps:
                wrap_zeros(adjacency, grid, scorer.cells)
            label_groups(&scorer, &found, check_interrupt)
            number_runs(scorer.parents, found.runs)
            if wraps:
                label_edges(adjacency, scorer.cells, scorer.starts, scorer.parents, labels)
        winds = find_winding(adjacency, labels, found.groups, scorer.parents, found.runs)
        by_label = counts = np.zeros((2, len(winds) + 1), np.int64)
        scan = Scan(
            &scorer.bitmaps, zeros=scorer.cells, wide=scorer.spans, run_labels=scorer.parents,
            labels=labels, zero_counts=&by_label[0, 0], cell_counts=&by_label[1, 0], word=0, run=-1,
        )
        with nogil:
            label_and_count(&scan)
            if wraps:
                recount_edges(adjacency, labels, &by_label[1, 0])
    finally:
        release_scorer(&scorer)
    return counts[0, 1:], counts[1, 1:], winds


cdef object label_by_contacts(const Adjacency* adjacency, const uint8_t* grid, int32_t* labels):
    """The array of labels first holds the forest of the zeros."""
    cdef Py_ssize_t cells = adjacency.rows * adjacency.cols
    cdef uint8_t[::1] zeros = np.zeros(cells + SLACK, np.uint8)
    cdef int32_t count
    cdef bint is_binary
    with nogil:
        is_binary = find_zeros(adjacency, grid, &zeros[0])
    if not is_binary:
        return None
    with nogil:
        join_groups(adjacency, &zeros[0], labels, False)
        count = number_groups(labels, &zeros[0], cells)
    winds = find_winding(adjacency, labels, count, labels, cells)
    counts = np.zeros((2, len(winds) + 1), np.int64)
    cdef int64_t[:, ::1] by_label = counts
    with nogil:
        count_cells(adjacency, labels, &by_label[0, 0], &by_label[1, 0])
    return counts[0, 1:], counts[1, 1:], winds


cdef object find_winding(
    const Adjacency* adjacency, const int32_t* labels, int32_t count, int32_t* to_renumber,
    Py_ssize_t length,
):
    """Call `join_seams` if the board wraps; return whether each group winds round each axis."""
    winds = np.zeros((count + 1, 2), np.bool_)
    cdef uint8_t[:, ::1] by_label
    if adjacency.wraps_down or adjacency.wraps_right:
        by_label = winds
        with nogil:
            count = join_seams(adjacency, labels, count, to_renumber, length, &by_label[0, 0])
    return winds[1 : count + 1]
