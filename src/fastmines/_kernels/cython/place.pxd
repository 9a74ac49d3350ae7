# What defines a random grid, and the entry to placement. place.pyx explains the method.

from libc.stdint cimport uint8_t, uint64_t

from .interrupt cimport Poll
from .lanes cimport Group, Lanes
from .rng cimport Key


cdef struct Clear:  # the square around a cell that gets no mine
    Py_ssize_t row, col  # the cell
    int side  # 0, 1 or 3

cdef struct Placement:  # all that a grid depends on, but for its index
    Py_ssize_t rows, cols  # of the board
    Py_ssize_t mines  # how many to place
    Key key  # the seed
    Py_ssize_t top, left, height, width  # the rectangle that gets no mine


cdef inline void keep_clear(
    Placement* placement, Py_ssize_t row, Py_ssize_t col, int side
) noexcept nogil:
    """Protect the square of side 0, 1 or 3 around a cell, clipped to the board."""
    cdef Py_ssize_t reach = side // 2
    placement.top = max(row - reach, 0)
    placement.left = max(col - reach, 0)
    placement.height = min(row - reach + side, placement.rows) - placement.top
    placement.width = min(col - reach + side, placement.cols) - placement.left


cdef Placement make_placement(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, object seed, tuple clear
) except *
cdef int place(uint8_t* grid, const Placement* placement, uint64_t index, Poll poll) except -1 nogil
cdef bint place_group(
    const Lanes* lanes, Group* group, const Placement* placement, uint64_t index
) noexcept nogil
cdef int place_all(
    uint8_t* grids, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil
