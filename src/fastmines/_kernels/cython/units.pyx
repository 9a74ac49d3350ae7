"""The 3BV units of a board, for the click metrics: connected-component labelling by flood fill.

A unit is an opening, or a lone number, which touches no zero. stats.pyx only counts them, which
is much faster than saying where each one is.

The board is walled with sentinels, so that a neighbour needs no bounds check. There are two rows
of them above and below, and one cell between the end of each row and the start of the next.
"""

from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

from .count cimport count_grids
from .interrupt cimport poll_after, set_bytes


cdef int reserve_units(Units* units, Py_ssize_t rows, Py_ssize_t cols) except -1 nogil:
    """Allocate scratch space. It needs `release_units` even if this raises."""
    cdef Py_ssize_t k, near
    units.rows, units.cols, units.stride, units.size = rows, cols, cols + 1, walled_size(rows, cols)
    for k in range(8):
        near = k + (k >= 4)  # of the nine cells of a block, leaving out the middle one
        units.steps[k] = (near // 3 - 1) * units.stride + near % 3 - 1
    units.mines = <uint8_t*>calloc(units.size, 1)
    units.board = <uint8_t*>malloc(units.size)
    units.labels = <int32_t*>malloc(units.size * sizeof(int32_t))
    units.borders = <Place*>malloc(most_places(units) * sizeof(Place))
    units.border_ends = <Py_ssize_t*>malloc((rows * cols // 2 + 2) * sizeof(Py_ssize_t))
    if not (units.mines and units.board and units.labels and units.borders and units.border_ends):
        raise MemoryError("no memory for the openings")
    return 0


cdef void release_units(Units* units) noexcept nogil:
    free(units.mines)
    free(units.board)
    free(units.labels)
    free(units.borders)
    free(units.border_ends)


cdef inline Py_ssize_t most_places(const Units* units) noexcept nogil:
    """A number borders at most two openings, and the fill writes one place past each list."""
    return 2 * units.rows * units.cols + 2


cdef int find_units(Units* units, const uint8_t* grid, Poll poll) except -1 nogil:
    """Number a grid and label its openings; return whether it was all 0 or 1."""
    cdef Py_ssize_t row, col, cell, unpolled = 0
    if not number_board(units, grid, poll):
        return False
    set_bytes(units.labels, 0, units.size * sizeof(int32_t), poll)
    units.openings = units.border_ends[0] = 0
    for row in range(units.rows):
        for col in range(units.cols):
            cell = walled(units.stride, row, col)
            if (units.board[cell] | units.labels[cell]) == 0:
                fill_opening(units, Place(<int32_t>row, <int32_t>col), &unpolled, poll)
        poll_after(&unpolled, units.cols, poll)
    return True


cdef int number_board(Units* units, const uint8_t* grid, Poll poll) except -1 nogil:
    """Count the grid as if the wall between its rows were a clear column, then build the wall."""
    cdef Py_ssize_t row, unpolled = 0, rows = units.rows, cols = units.cols, stride = units.stride
    cdef Py_ssize_t first = walled(stride, 0, 0), end = walled(stride, rows, 0)
    for row in range(rows):
        memcpy(units.mines + walled(stride, row, 0), grid + row * cols, cols)
        poll_after(&unpolled, cols, poll)
    if not count_grids(units.mines + first, 1, rows, stride, True, units.board + first, poll):
        return False
    set_bytes(units.board, WALL, first, poll)
    set_bytes(units.board + end, WALL, units.size - end, poll)
    for row in range(rows):
        units.board[walled(stride, row, cols)] = WALL
        poll_after(&unpolled, 1, poll)
    return True


cdef int fill_opening(Units* units, Place start, Py_ssize_t* unpolled, Poll poll) except -1 nogil:
    """Give the next label to the opening of a zero, and list its border.

    The stack of zeros grows down from the far end of `borders`. Every neighbour is written to
    both lists, and a list grows over it only if it belongs there, which avoids a branch.
    """
    cdef const uint8_t* board = units.board
    cdef int32_t* labels = units.labels
    cdef int32_t down, across, label = units.openings + 1
    cdef Py_ssize_t cell, stride = units.stride
    cdef Place* border = units.borders + units.border_ends[label - 1]
    cdef Place* bottom = units.borders + most_places(units) - 1
    cdef Place* stack = bottom - 1
    cdef Place zero
    cdef bint is_new
    bottom[0], labels[walled(stride, start.row, start.col)] = start, label
    while stack != bottom:
        stack += 1
        zero = stack[0]
        for down in range(-1, 2):
            for across in range(-1, 2):
                cell = walled(stride, zero.row, zero.col) + down * stride + across
                is_new, labels[cell] = labels[cell] != label, label
                stack[0] = border[0] = Place(zero.row + down, zero.col + across)
                stack -= is_new & (board[cell] == 0)
                border += is_new & is_number(board[cell])
        poll_after(unpolled, 8, poll)
    units.openings, units.border_ends[label] = label, border - units.borders
    return 0
