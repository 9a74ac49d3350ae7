from libc.stdint cimport uint8_t, uint64_t

from .interrupt cimport Poll
from .rng cimport Key


cdef struct Layout:
    Py_ssize_t rows, cols, mines
    Key key
    Py_ssize_t top, left, height, width  # the rectangle that gets no mine


cdef inline void keep_clear(
    Layout* layout, Py_ssize_t row, Py_ssize_t col, int side
) noexcept nogil:
    """Protect the square of side 0, 1 or 3 around a cell, clipped to the board."""
    cdef Py_ssize_t reach = side // 2
    layout.top = max(row - reach, 0)
    layout.left = max(col - reach, 0)
    layout.height = min(row - reach + side, layout.rows) - layout.top
    layout.width = min(col - reach + side, layout.cols) - layout.left


cdef Layout make_layout(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, object seed, tuple clear
) except *
cdef int place(uint8_t* grid, const Layout* layout, uint64_t index, Poll poll) except -1 nogil
