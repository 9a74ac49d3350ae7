"""The flood fill: what one click opens, found with an explicit stack.

A zero is a cell with no mine in or around it. The clicked cell opens, and each zero that opens
opens its neighbours. Recursion would overflow on a large board, so the cells that are yet to be
looked at wait on a stack.

    grid    . . . *      a click at the      x x x .      The numbers at the
            . . . .      top left opens      x x x .      edge open, but they
            . . . *                          x x x .      do not spread.

Two sets of neighbours take part: `counted`, which decide whether a cell is a zero, and `spread`,
which a zero opens. They differ only with `connectivity=4`, where no opening spreads diagonally.
Each is an `Adjacency`: a board's size, the steps from a cell to its neighbours, and its holes,
which are missing cells and never open.

`fill_plainly` is the method, and serves the tiniest boards. `fill_grid` sends any other to a form
of it on bitmaps. For one small board, entries.pyx calls `fill_grid` itself.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memset

from ..common.adjacency cimport (
    ALL_NEIGHBORS, MOST_STEPS, Adjacency, clear_holes, is_hole, is_plane, list_neighbors,
)
from ..common.runtime cimport check_interrupt, read_adjacency
from ..count.count cimport count_grids
from .bitboard cimport fill_any_topology, fill_plane
from .state cimport Fill, release_fill, reserve_fill
from .wrapped cimport fill_wrapped


cdef enum:
    FEW_CELLS = 12  # Up to here, the plain loop is done before the bitboards are set up.


def flood_fill(
    const uint8_t[:, :, ::1] grids not None,
    uint8_t[:, :, ::1] masks not None,
    const int64_t[::1] cells not None,
    int connectivity,
    topology,
):
    """Write what a click on `cells[k]` opens in grid k; return whether all held only 0 and 1."""
    cdef Py_ssize_t k, rows = grids.shape[1], cols = grids.shape[2]
    cdef Adjacency counted, spread
    cdef bint is_binary = True
    read_adjacency(&counted, topology, rows, cols, ALL_NEIGHBORS)
    read_adjacency(&spread, topology, rows, cols, connectivity)
    with nogil:
        for k in range(grids.shape[0]):
            is_binary &= fill_grid(&counted, &spread, &grids[k, 0, 0], cells[k], &masks[k, 0, 0])
    return is_binary


cdef int fill_plainly(
    const Adjacency* counted, const Adjacency* spread, const uint8_t* grid, Py_ssize_t cell,
    uint8_t* mask,
) except -1 nogil:
    """Fill a grid of up to FEW_CELLS; return whether it was all 0 or 1.

    A cell is marked as it is pushed, so none is on the stack twice, and the stack cannot overflow.
    """
    cdef uint8_t[FEW_CELLS] board
    cdef Py_ssize_t[FEW_CELLS] stack
    cdef Py_ssize_t height = 1
    cdef int32_t[MOST_STEPS] around
    cdef int32_t neighbor
    if not count_grids(counted, grid, 1, True, board, check_interrupt):
        return False
    memset(mask, 0, counted.rows * counted.cols)
    stack[0], mask[cell] = cell, 1
    while height:
        height -= 1
        cell = stack[height]
        if board[cell] == 0 and not is_hole(counted.holes, cell):
            for neighbor in around[:list_neighbors(spread, cell, around)]:
                if not mask[neighbor]:
                    stack[height], mask[neighbor] = neighbor, 1
                    height += 1
    clear_holes(counted, mask)
    return True


cdef int fill_grid(
    const Adjacency* counted, const Adjacency* spread, const uint8_t* grid, Py_ssize_t cell,
    uint8_t* mask,
) except -1 nogil:
    """Fill by the fastest form that suits the board; return whether the grid was all 0 or 1.

    The faster forms, in bitboard.pxd and wrapped.pxd, keep a bit for each cell. Their stack holds
    words of 64 cells, and is worked off in rounds. A `Fill` is their scratch memory.
    """
    cdef int connectivity = spread.step_counts[0]  # It matters only to square cells.
    cdef Fill fill
    if counted.rows * counted.cols <= FEW_CELLS:
        return fill_plainly(counted, spread, grid, cell, mask)
    if not reserve_fill(&fill, counted.rows, counted.cols, connectivity):
        raise MemoryError("no memory for the flood fill")
    try:
        if is_plane(counted):  # the usual board: square cells, with no wrapped edge and no hole
            return fill_plane(&fill, grid, cell, mask, check_interrupt)
        if counted.has_square_cells and counted.holes.marks == NULL:
            return fill_wrapped(&fill, counted, spread, grid, cell, mask)
        return fill_any_topology(&fill, counted, spread, grid, cell, mask)
    finally:
        release_fill(&fill)
