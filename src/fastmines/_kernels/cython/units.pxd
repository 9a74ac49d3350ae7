# A board with its openings labelled. units.pyx explains the layout.

from libc.stdint cimport int32_t, uint8_t

from .cells cimport MINE
from .interrupt cimport Poll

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


cdef int reserve_units(Units* units, Py_ssize_t rows, Py_ssize_t cols) except -1 nogil
cdef void release_units(Units* units) noexcept nogil
cdef int find_units(Units* units, const uint8_t* grid, Poll poll) except -1 nogil
