# The 3BV units of a board, for the click metrics: connected-component labelling by flood fill.
#
# A unit is an opening, or a lone number, which touches no zero. groups/runs.pxd only counts them,
# which is much faster than saying where each one is.
#
# The board is walled with sentinels, so that a neighbour needs no bounds check. There are two rows
# of them above and below, and one cell between the end of each row and the start of the next.

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

from ..common.adjacency cimport Adjacency, make_flat
from ..common.cells cimport MINE
from ..common.interrupt cimport Poll, poll_after, set_bytes
from ..count.count cimport count_grids


cdef enum:
    WALL = MINE + 1  # what the cells around the board hold

cdef struct Place:  # a cell of the board
    int32_t row, col

cdef struct Units:  # scratch for labelling any number of grids of one shape
    Py_ssize_t rows, cols  # of the board
    Py_ssize_t stride  # from a walled cell to the one below it
    Py_ssize_t size  # how many walled cells there are
    Py_ssize_t[8] steps  # from a walled cell to each of its neighbours, in row order
    uint8_t* mines  # walled: a copy of the grid, which no other thread can change
    uint8_t* board  # walled: a number, MINE or WALL
    int32_t* labels  # walled: a zero's opening; for a number, one that it borders, or 0 for none
    int32_t openings  # how many there are; their labels start at 1
    Place* borders  # the numbers around each opening, one opening after another
    Py_ssize_t* border_ends  # by label: where its numbers end, and those of the next one start


cdef inline Py_ssize_t walled(Py_ssize_t stride, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row + 2) * stride + col + 2


cdef inline Py_ssize_t walled_size(Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    """Leave room to read a word at any cell of the wall, and round up to whole vectors."""
    return (walled(cols + 1, rows + 2, 8) + 63) // 64 * 64


cdef inline bint is_number(uint8_t shown) noexcept nogil:
    return <uint8_t>(shown - 1) < 8  # a zero wraps round to 255


cdef inline bint is_lone_number(const Units* units, Py_ssize_t cell) noexcept nogil:
    return is_number(units.board[cell]) & (units.labels[cell] == 0)


cdef inline int reserve_units(Units* units, Py_ssize_t rows, Py_ssize_t cols) except -1 nogil:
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


cdef inline void release_units(Units* units) noexcept nogil:
    free(units.mines)
    free(units.board)
    free(units.labels)
    free(units.borders)
    free(units.border_ends)


cdef inline Py_ssize_t most_places(const Units* units) noexcept nogil:
    """A number borders at most two openings, and the fill writes one place past each list."""
    return 2 * units.rows * units.cols + 2


cdef inline int find_units(Units* units, const uint8_t* grid, Poll poll) except -1 nogil:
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


cdef inline int number_board(Units* units, const uint8_t* grid, Poll poll) except -1 nogil:
    """Count the grid as if the wall between its rows were a clear column, then build the wall."""
    cdef Py_ssize_t row, unpolled = 0, rows = units.rows, cols = units.cols, stride = units.stride
    cdef Py_ssize_t first = walled(stride, 0, 0), end = walled(stride, rows, 0)
    cdef Adjacency with_wall
    for row in range(rows):
        memcpy(units.mines + walled(stride, row, 0), grid + row * cols, cols)
        poll_after(&unpolled, cols, poll)
    make_flat(&with_wall, rows, stride, 8)
    if not count_grids(&with_wall, units.mines + first, 1, True, units.board + first, poll):
        return False
    set_bytes(units.board, WALL, first, poll)
    set_bytes(units.board + end, WALL, units.size - end, poll)
    for row in range(rows):
        units.board[walled(stride, row, cols)] = WALL
        poll_after(&unpolled, 1, poll)
    return True


cdef inline int fill_opening(
    Units* units, Place start, Py_ssize_t* unpolled, Poll poll
) except -1 nogil:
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
