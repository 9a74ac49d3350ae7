# The flood fill's entry points. flood.pyx explains the method.

from libc.stdint cimport int8_t, uint8_t

from .fill cimport Fill
from .interrupt cimport Poll


cdef bint reserve_fill(
    Fill* fill, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) noexcept nogil
cdef void release_fill(Fill* fill) noexcept nogil
cdef int flood(Fill* fill, Py_ssize_t cell, Poll poll) except -1 nogil
cdef int spread_again(Fill* fill, Poll poll) except -1 nogil
cdef int unpack_reached(const Fill* fill, uint8_t* mask, Poll poll) except -1 nogil
cdef int fill_mask(
    Fill* fill, const uint8_t* grid, Py_ssize_t cell, uint8_t* mask, Poll poll
) except -1 nogil
cdef Py_ssize_t fill_view(
    Fill* fill, const uint8_t* board, int8_t* view, Py_ssize_t cell, Poll poll
) except -1 nogil
cdef int fill_grid(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t cell, int connectivity,
    uint8_t* mask,
) except -1 nogil
