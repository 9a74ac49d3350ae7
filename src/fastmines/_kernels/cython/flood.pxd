from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t

from .bitmap cimport Planes
from .interrupt cimport Poll


cdef struct Fill:
    Planes planes
    bint diagonal
    uint64_t* zeros  # those that the fill may still spread from
    uint64_t* reached
    int32_t* stack  # the words that hold a cell of both planes, each once
    int32_t* top
    int32_t* round  # the stack as it was, which is being worked off
    # A game's fill reads its zeros as it comes to them, and lists the words that it read.
    const uint8_t* board
    int8_t* view
    int32_t* visited
    Py_ssize_t visits


cdef bint reserve_fill(
    Fill* fill, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) noexcept nogil
cdef void release_fill(Fill* fill) noexcept nogil
cdef int fill_mask(
    Fill* fill, const uint8_t* grid, Py_ssize_t cell, uint8_t* mask, Poll poll
) except -1 nogil
cdef Py_ssize_t fill_view(
    Fill* fill, const uint8_t* board, int8_t* view, Py_ssize_t cell, Poll poll
) except -1 nogil
