"""The count and the fill on any topology: by the flat kernels where they serve, else by steps."""

from .adjacency cimport read_adjacency
from .bitmap cimport pack_grid
from .count cimport count_grids
from .count_steps cimport (
    StepCounter, count_by_steps, find_zeros, release_step_counter, reserve_step_counter,
)
from .count_wrap cimport wrap_counts
from .fill cimport Fill
from .flood cimport flood, release_fill, reserve_fill, unpack_reached
from .holes cimport clear_holes, holes_of
from .interrupt cimport check_interrupt, poll_after
from .torus cimport fill_torus


cdef int count_boards(
    const uint8_t* grids, Py_ssize_t size, const Adjacency* adjacency, Holes holes, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil:
    """Count some grids, in place if mines are marked; return whether all held only 0 and 1."""
    cdef Py_ssize_t k, unpolled = 0, rows = adjacency.rows, cells = rows * adjacency.cols
    cdef StepCounter counter
    cdef bint binary = True
    if adjacency.is_square and grids != out:
        binary = count_grids(grids, size, rows, adjacency.cols, mark_mines, out, poll)
        for k in range(size):
            wrap_counts(adjacency, out + k * cells, grids + k * cells, 1)
            clear_holes(out + k * cells, cells, holes)
            poll_after(&unpolled, cells, poll)
        return binary
    if not reserve_step_counter(&counter, adjacency, mark_mines):
        raise MemoryError("no memory for the count")
    try:
        for k in range(size):
            binary &= count_by_steps(&counter, grids + k * cells, out + k * cells, poll)
            clear_holes(out + k * cells, cells, holes)
            poll_after(&unpolled, cells, poll)
    finally:
        release_step_counter(&counter)
    return binary


def count_shaped(
    const uint8_t[:, :, ::1] grids not None,
    uint8_t[:, :, ::1] out not None,
    bint mark_mines,
    topology,
):
    """Write the counts of each grid; return whether all held only 0 and 1."""
    cdef Holes holes = holes_of(topology)
    cdef Adjacency adjacency
    cdef bint binary
    read_adjacency(&adjacency, topology, grids.shape[1], grids.shape[2], 8)
    with nogil:
        binary = count_boards(
            &grids[0, 0, 0], grids.shape[0], &adjacency, holes, mark_mines, &out[0, 0, 0],
            check_interrupt,
        )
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
    cdef bint binary
    cdef Holes holes = holes_of(topology)
    cdef Adjacency counted, spread
    read_adjacency(&counted, topology, rows, cols, 8)
    read_adjacency(&spread, topology, rows, cols, connectivity)
    with nogil:
        if counted.is_square and holes.marks == NULL:
            binary = fill_torus(&counted, &spread, &grid[0, 0], cell, &mask[0, 0])
        else:
            binary = fill_by_steps(
                &counted, &spread, holes, &grid[0, 0], cell, connectivity, &mask[0, 0]
            )
    return binary
