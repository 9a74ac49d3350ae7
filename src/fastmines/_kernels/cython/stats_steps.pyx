"""3BV, openings and islands on any topology.

One count finds the zeros, and a second, of the zeros round each cell, finds the lone numbers. No
zero touches a lone number, so one forest holds the groups of both. Most of a batch of small boards
goes to stats_lockstep.pyx instead.
"""

from libc.stdint cimport int32_t
from libc.stdlib cimport calloc, free, malloc

from .adjacency cimport read_adjacency
from .count_steps cimport (
    StepCounter, count_by_steps, find_zeros, release_step_counter, reserve_step_counter,
)
from .groups cimport SLACK, join_groups
from .holes cimport clear_holes, holes_of
from .interrupt cimport check_interrupt, poll_after
from .stats_lockstep cimport BOARDS, MOST_CELLS, score_in_lockstep


cdef struct Scratch:  # with an item for each cell
    StepCounter counter
    uint8_t* zeros  # 1 at a zero
    uint8_t* members  # 1 at a zero or a lone number
    int32_t* parents  # the forest of the members


cdef int score_one(
    Scratch* scratch, const uint8_t* grid, Py_ssize_t cells, Holes holes, Score* out
) except -1 nogil:
    """Score a grid; return whether it was all 0 or 1."""
    cdef uint8_t* zeros = scratch.zeros
    cdef uint8_t* members = scratch.members
    cdef const int32_t* parents = scratch.parents
    cdef int32_t k, is_root, openings = 0, groups = 0, lone_numbers = 0
    if not find_zeros(&scratch.counter, grid, holes, zeros):
        return False
    count_by_steps(&scratch.counter, zeros, members, check_interrupt)
    for k in range(cells):
        members[k] = zeros[k] | ((members[k] | grid[k]) == 0)
    clear_holes(members, cells, holes)
    join_groups(scratch.counter.adjacency, members, scratch.parents, True)
    for k in range(cells):
        is_root = parents[k] == k
        groups += is_root & members[k]
        openings += is_root & zeros[k]
        lone_numbers += members[k] - zeros[k]
    out[0] = Score(openings + lone_numbers, openings, groups - openings)
    return True


cdef int score_by_steps(
    const uint8_t* grids, Py_ssize_t size, const Adjacency* adjacency, Holes holes, Score* out
) except -1 nogil:
    """Score some grids; return whether all held only 0 and 1."""
    cdef Py_ssize_t k, unpolled = 0, cells = adjacency.rows * adjacency.cols
    cdef Py_ssize_t done = size // BOARDS * BOARDS if cells <= MOST_CELLS else 0
    cdef bint binary = done == 0 or score_in_lockstep(grids, done, adjacency, holes, out)
    cdef Scratch scratch
    cdef bint has_counter = reserve_step_counter(&scratch.counter, adjacency, True)
    scratch.zeros = <uint8_t*>malloc(cells)
    scratch.members = <uint8_t*>calloc(cells + SLACK, 1)
    scratch.parents = <int32_t*>malloc(cells * sizeof(int32_t))
    try:
        if not (has_counter and scratch.zeros and scratch.members and scratch.parents):
            raise MemoryError("no memory for the statistics")
        for k in range(done, size):
            binary &= score_one(&scratch, grids + k * cells, cells, holes, out + k)
            poll_after(&unpolled, cells, check_interrupt)
    finally:
        release_step_counter(&scratch.counter)
        free(scratch.zeros)
        free(scratch.members)
        free(scratch.parents)
    return binary


def score_shaped(const uint8_t[:, :, ::1] grids not None, Score[::1] out not None, topology):
    """Write each grid's statistics; return whether all held only 0 and 1."""
    cdef Holes holes = holes_of(topology)
    cdef Adjacency adjacency
    cdef bint binary
    read_adjacency(&adjacency, topology, grids.shape[1], grids.shape[2], 8)
    with nogil:
        binary = score_by_steps(&grids[0, 0, 0], grids.shape[0], &adjacency, holes, &out[0])
    return binary
