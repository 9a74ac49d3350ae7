# 3BV, openings and islands on any topology.
#
# One count finds the zeros, and a second, of the zeros round each cell, finds the lone numbers. No
# zero touches a lone number, so one forest of contacts.pxd holds the groups of both.

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport calloc, free, malloc

from ..common.adjacency cimport Adjacency, clear_holes
from ..common.interrupt cimport poll_after
from ..common.runtime cimport check_interrupt
from ..count.count cimport count_grids
from ..count.zeros cimport find_zeros
from .contacts cimport SLACK, join_groups
from .score cimport Score


cdef struct Scratch:  # with an item for each cell
    uint8_t* zeros  # 1 at a zero
    uint8_t* members  # 1 at a zero or a lone number
    int32_t* parents  # the forest of the members


cdef inline int score_one(
    const Adjacency* adjacency, Scratch* scratch, const uint8_t* grid, Score* out
) except -1 nogil:
    """Score a grid; return whether it was all 0 or 1."""
    cdef Py_ssize_t cells = adjacency.rows * adjacency.cols
    cdef uint8_t* zeros = scratch.zeros
    cdef uint8_t* members = scratch.members
    cdef const int32_t* parents = scratch.parents
    cdef int32_t k, is_root, openings = 0, groups = 0, lone_numbers = 0
    if not find_zeros(adjacency, grid, zeros):
        return False
    count_grids(adjacency, zeros, 1, True, members, check_interrupt)
    for k in range(cells):
        members[k] = zeros[k] | ((members[k] | grid[k]) == 0)
    clear_holes(adjacency, members)
    join_groups(adjacency, members, scratch.parents, True)
    for k in range(cells):
        is_root = parents[k] == k
        groups += is_root & members[k]
        openings += is_root & zeros[k]
        lone_numbers += members[k] - zeros[k]
    out[0] = Score(openings + lone_numbers, openings, groups - openings)
    return True


cdef inline int score_by_contacts(
    const Adjacency* adjacency, const uint8_t* grids, Py_ssize_t size, Score* out
) except -1 nogil:
    """Score grids that lie end to end; return whether all held only 0 and 1."""
    cdef Py_ssize_t k, unpolled = 0, cells = adjacency.rows * adjacency.cols
    cdef bint binary = True
    cdef Scratch scratch
    scratch.zeros = <uint8_t*>malloc(cells)
    scratch.members = <uint8_t*>calloc(cells + SLACK, 1)
    scratch.parents = <int32_t*>malloc(cells * sizeof(int32_t))
    try:
        if not (scratch.zeros and scratch.members and scratch.parents):
            raise MemoryError("no memory for the statistics")
        for k in range(size):
            binary &= score_one(adjacency, &scratch, grids + k * cells, out + k)
            poll_after(&unpolled, cells, check_interrupt)
    finally:
        free(scratch.zeros)
        free(scratch.members)
        free(scratch.parents)
    return binary
