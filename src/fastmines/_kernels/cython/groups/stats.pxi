# 3BV, openings and islands of given grids.

from libc.stdint cimport uint8_t

from ..common.adjacency cimport Adjacency, is_plane
from ..common.runtime cimport read_adjacency
from ..lanes.lanes cimport Group, Lanes, lanes_to_score, lanes_to_score_wide
from .label_propagation cimport BOARDS, MOST_CELLS, propagate_labels
from .runs cimport score_by_runs
from .score cimport Score
from .score_any_topology cimport score_by_contacts


def score_grids(const uint8_t[:, :, ::1] grids not None, Score[::1] out not None, topology):
    """Write each grid's statistics; return whether all held only 0 and 1."""
    cdef Adjacency adjacency
    cdef bint is_binary
    read_adjacency(&adjacency, topology, grids.shape[1], grids.shape[2], 8)
    with nogil:
        is_binary = score_all(&adjacency, &grids[0, 0, 0], grids.shape[0], &out[0])
    return is_binary


cdef int score_all(
    const Adjacency* adjacency, const uint8_t* grids, Py_ssize_t size, Score* out
) except -1 nogil:
    """Score grids that lie end to end: small ones several at a time, and the rest one by one."""
    cdef Py_ssize_t done = 0, rows = adjacency.rows, cols = adjacency.cols
    cdef bint is_binary = True
    cdef const Lanes* lanes
    cdef Group group
    if not is_plane(adjacency):
        if rows * cols <= MOST_CELLS and size >= BOARDS:
            done = size - size % BOARDS
            is_binary = propagate_labels(adjacency, grids, done, out)
        grids += done * rows * cols
        return is_binary & score_by_contacts(adjacency, grids, size - done, out + done)
    lanes = lanes_to_score(size, rows, cols)
    while lanes:
        is_binary &= lanes.pack_group(&group, grids + done * rows * cols, <int>(rows * cols))
        lanes.score_group(&group, <int>rows, <int>cols, &out[done].bbbv)
        done += lanes.width
        lanes = lanes_to_score(size - done, rows, cols)
    lanes = lanes_to_score_wide(size, rows, cols)
    while lanes:
        first = grids + done * rows * cols
        is_binary &= lanes.score_wide(first, <int>rows, <int>cols, &out[done].bbbv)
        done += lanes.width // 2
        lanes = lanes_to_score_wide(size - done, rows, cols)
    if done < size:
        is_binary &= score_by_runs(grids + done * rows * cols, size - done, rows, cols, out + done)
    return is_binary
