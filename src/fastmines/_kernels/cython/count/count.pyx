"""The neighbour count: how many mines touch each cell.

    grid    0 1 0        counts    1 0 1        with the mines    1 9 1
            0 0 0                  2 3 2        marked, it is     2 3 2
            1 0 1                  0 2 0        a board           9 2 9

Every form of it checks the grid's values as it goes, as a second pass would take as long again.

`count_plainly` is the method, and serves the tiniest boards. `count_grids` sends any other to a
vectorised form of it. For one small board, entries.pyx calls `count_grids` itself.

An `Adjacency` is a board's size, the steps from a cell to each of its neighbours, and its holes,
which are missing cells. A `Poll` is a function that a long loop calls, and that raises on Ctrl-C.
"""

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from ..common.adjacency cimport ALL_NEIGHBORS, MOST_STEPS, Adjacency, clear_holes, list_neighbors
from ..common.cells cimport MINE
from ..common.interrupt cimport Poll
from ..common.runtime cimport check_interrupt, read_adjacency
from .box_filter cimport BoxFilter, filter_grids, prepare_filter, run_filter
from .padded cimport count_padded
from .wrapped cimport finish_counts


cdef enum:
    FEW_CELLS = 12  # Up to here, the plain loop is done before a vectorised one is set up.


def count_neighbors(
    const uint8_t[:, :, ::1] grids not None,
    uint8_t[:, :, ::1] out not None,
    bint mark_mines,
    topology,
):
    """Write the counts of each grid; return whether all held only 0 and 1."""
    cdef Adjacency adjacency
    cdef bint is_binary
    read_adjacency(&adjacency, topology, grids.shape[1], grids.shape[2], ALL_NEIGHBORS)
    with nogil:
        is_binary = count_grids(
            &adjacency, &grids[0, 0, 0], grids.shape[0], mark_mines, &out[0, 0, 0], check_interrupt
        )
    return is_binary


cdef bint count_plainly(
    const Adjacency* adjacency, const uint8_t* grid, bint mark_mines, uint8_t* out
) noexcept nogil:
    """Add one around each mine of a grid; return whether it held only 0 and 1."""
    cdef int32_t[MOST_STEPS] around
    cdef int32_t neighbor
    cdef Py_ssize_t cell, cells = adjacency.rows * adjacency.cols
    memset(out, 0, cells)
    for cell in range(cells):
        if grid[cell] > 1:
            return False
        if grid[cell]:
            for neighbor in around[:list_neighbors(adjacency, cell, around)]:
                out[neighbor] += 1
    for cell in range(cells):
        if mark_mines and grid[cell]:
            out[cell] = MINE
    clear_holes(adjacency, out)
    return True


cdef int count_grids(
    const Adjacency* adjacency, const uint8_t* grids, Py_ssize_t size, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil:
    """Count `size` grids that lie end to end, by the fastest form that suits them.

    Return whether they held only 0 and 1. `out` may be `grids` itself, if the mines are marked.
    """
    cdef bint is_binary
    if size == 1 and adjacency.rows * adjacency.cols <= FEW_CELLS and out != grids:
        return count_plainly(adjacency, grids, mark_mines, out)
    if not adjacency.has_square_cells:  # hexagons, steps of the user's own, or a thin ring
        return count_padded(adjacency, grids, size, mark_mines, out, poll)
    is_binary = filter_grids(grids, size, adjacency.rows, adjacency.cols, mark_mines, out, poll)
    finish_counts(adjacency, out, grids, size, poll)  # across wrapped edges, and at holes
    return is_binary


def count_part(
    const uint8_t[:, ::1] grid not None,
    uint8_t[:, ::1] out not None,
    bint mark_mines,
    Py_ssize_t start,
    Py_ssize_t stop,
):
    """Count cells `start` to `stop` of one grid on the plane, so that threads can share it."""
    cdef BoxFilter box
    cdef bint is_binary
    with nogil:
        prepare_filter(&box, 1, grid.shape[0], grid.shape[1], mark_mines)
        is_binary = run_filter(&box, &grid[0, 0], &out[0, 0], start, stop, check_interrupt)
    return is_binary
