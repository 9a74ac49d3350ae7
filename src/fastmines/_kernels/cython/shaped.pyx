"""Placement, the count and the fill on a board of any topology.

Holes need no kernel of their own. They hold no mine, so they add to no count, and it is enough to
clear them afterwards. Placement shuffles the free cells as one row, and then spreads them out.
"""

cimport numpy as cnp
from libc.stdint cimport int32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memmove

from .adjacency cimport MOST_STEPS, list_neighbors, read_adjacency
from .bitmap cimport pack_grid
from .count_steps cimport count_by_steps, release_step_counter, reserve_step_counter
from .fill cimport Fill
from .flood cimport flood, release_fill, reserve_fill, unpack_reached
from .interrupt cimport POLL_CELLS, check_interrupt, poll_after
from .ndarrays cimport bytes_of
from .place cimport keep_clear, place_all
from .torus cimport fill_torus, is_wrapped_square

cnp.import_array()


cdef Holes holes_of(topology) except *:
    """The topology must outlive the result."""
    cdef Holes holes = Holes(NULL, 1)
    if topology.holes is not None:
        holes.marks = <int8_t*>bytes_of(topology.holes)
    return holes


cdef void clear_holes(uint8_t* cells, Py_ssize_t count, Holes holes) noexcept nogil:
    cdef Py_ssize_t k
    if holes.marks != NULL:
        for k in range(count):
            cells[k] &= -<uint8_t>(holes.marks[k] != holes.value)


cdef int find_zeros(
    StepCounter* counter, const uint8_t* grid, Holes holes, uint8_t* zeros
) except -1 nogil:
    """Write 1 at each zero; return whether the grid was all 0 or 1. The counter must mark mines."""
    cdef Py_ssize_t k, cells = counter.adjacency.rows * counter.adjacency.cols
    cdef bint binary = count_by_steps(counter, grid, zeros, check_interrupt)
    for k in range(cells):
        zeros[k] = zeros[k] == 0
    clear_holes(zeros, cells, holes)
    return binary


cdef Py_ssize_t mark_excluded(
    uint8_t* excluded, const Adjacency* adjacency, Holes holes, Clear clear
) noexcept nogil:
    """Write 1 over the zeros at each cell that is to get no mine; return how many there are."""
    cdef int32_t[MOST_STEPS + 1] protected
    cdef Py_ssize_t k, count = 0, clicked = min(clear.side, 1)
    if holes.marks != NULL:
        for k in range(adjacency.rows * adjacency.cols):
            excluded[k] = holes.marks[k] == holes.value
            count += excluded[k]
    protected[0] = <int32_t>(clear.row * adjacency.cols + clear.col)
    if clear.side > 1:
        clicked += list_neighbors(adjacency, protected[0], &protected[1])
    for k in range(clicked):
        count += not excluded[protected[k]]
        excluded[protected[k]] = 1
    return count


cdef int spread_out(
    uint8_t* grid, Py_ssize_t cells, const uint8_t* excluded, Py_ssize_t gaps, Poll poll
) except -1 nogil:
    """Move the free cells from the front of a grid to their places, the last first."""
    cdef uint64_t eight
    cdef Py_ssize_t stop
    while gaps:
        stop = max(cells - 8, 0)
        eight = 1
        if stop:
            memcpy(&eight, excluded + stop, 8)
        if eight == 0:
            memmove(grid + stop, grid + stop - gaps, 8)
            cells = stop
        while cells > stop:  # with no branch on a cell, as holes may be scattered
            cells -= 1
            gaps -= excluded[cells]
            grid[cells] = grid[cells - gaps] & (excluded[cells] - 1)
        if cells % POLL_CELLS < 8 and cells >= POLL_CELLS:
            poll()
    return 0


cdef int generate_shaped(
    uint8_t* out, Py_ssize_t size, bint numbered, const Placement* placement, uint64_t index,
    const Adjacency* adjacency, Holes holes, Clear clear, Poll poll,
) except -1 nogil:
    """Write `size` grids or boards, from `index` on, with the mines and seed of `placement`."""
    cdef Py_ssize_t k, gaps, unpolled = 0, cells = adjacency.rows * adjacency.cols
    cdef Placement in_a_row = placement[0]
    cdef StepCounter counter
    cdef uint8_t* excluded = <uint8_t*>calloc(cells, 1)
    counter.padded = NULL
    try:
        if excluded == NULL or (numbered and not reserve_step_counter(&counter, adjacency, True)):
            raise MemoryError("no memory to place the mines")
        gaps = mark_excluded(excluded, adjacency, holes, clear)
        in_a_row.rows, in_a_row.cols = 1, cells - gaps
        keep_clear(&in_a_row, 0, 0, 0)
        for k in range(size):
            place_all(out, 1, &in_a_row, index + k, poll)
            spread_out(out, cells, excluded, gaps, poll)
            if numbered:
                count_by_steps(&counter, out, out, poll)
                clear_holes(out, cells, holes)
            out += cells
            poll_after(&unpolled, cells, poll)
    finally:
        free(excluded)
        release_step_counter(&counter)
    return 0


def count_shaped(
    const uint8_t[:, :, ::1] grids not None,
    uint8_t[:, :, ::1] out not None,
    bint mark_mines,
    topology,
):
    """Write the counts of each grid; return whether all held only 0 and 1."""
    cdef Py_ssize_t k, unpolled = 0, cells = grids.shape[1] * grids.shape[2]
    cdef Holes holes = holes_of(topology)
    cdef Adjacency adjacency
    cdef StepCounter counter
    cdef bint binary = True
    read_adjacency(&adjacency, topology, grids.shape[1], grids.shape[2], 8)
    if not reserve_step_counter(&counter, &adjacency, mark_mines):
        raise MemoryError("no memory for the count")
    try:
        with nogil:
            for k in range(grids.shape[0]):
                binary &= count_by_steps(&counter, &grids[k, 0, 0], &out[k, 0, 0], check_interrupt)
                clear_holes(&out[k, 0, 0], cells, holes)
                poll_after(&unpolled, cells, check_interrupt)
    finally:
        release_step_counter(&counter)
    return binary


cdef int fill_by_steps(
    const Adjacency* counted, const Adjacency* spread, Holes holes, const uint8_t* grid,
    Py_ssize_t cell, int connectivity, uint8_t* mask,
) except -1 nogil:
    cdef StepCounter counter
    cdef Fill fill
    cdef bint has_fill = reserve_fill(&fill, counted.rows, counted.cols, connectivity)
    try:
        if not reserve_step_counter(&counter, counted, True) or not has_fill:
            raise MemoryError("no memory for the flood fill")
        if not find_zeros(&counter, grid, holes, mask):
            return False
        pack_grid(&fill.planes, mask, fill.zeros, check_interrupt)
        if not spread.is_flat:
            fill.adjacency = spread
        flood(&fill, cell, check_interrupt)
        unpack_reached(&fill, mask, check_interrupt)
        clear_holes(mask, fill.planes.cells, holes)
    finally:
        release_step_counter(&counter)
        release_fill(&fill)
    return True


def fill_shaped(
    const uint8_t[:, ::1] grid not None,
    uint8_t[:, ::1] mask not None,
    Py_ssize_t cell,
    int connectivity,
    topology,
):
    """Write what one click opens to `mask`; return whether the grid was all 0 or 1."""
    cdef Py_ssize_t rows = grid.shape[0], cols = grid.shape[1]
    cdef bint binary, is_torus = is_wrapped_square(topology, rows, cols)
    cdef Holes holes = holes_of(topology)
    cdef Adjacency counted, spread
    read_adjacency(&counted, topology, rows, cols, 8)
    read_adjacency(&spread, topology, rows, cols, connectivity)
    with nogil:
        if is_torus:
            binary = fill_torus(&counted, &spread, &grid[0, 0], cell, &mask[0, 0])
        else:
            binary = fill_by_steps(
                &counted, &spread, holes, &grid[0, 0], cell, connectivity, &mask[0, 0]
            )
    return binary
