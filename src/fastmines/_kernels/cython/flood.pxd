# The flood fill's scratch space and entry points. flood.pyx explains the method.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t

from .bitmap cimport Planes
from .interrupt cimport Poll


cdef struct Fill:  # scratch for any number of fills on boards of one shape
    Planes planes  # the board's shape, and the memory of the next two
    uint64_t* zeros  # the zeros that the fill has yet to spread from, reached or not
    uint64_t* reached  # the cells that the click opens, so far
    bint diagonal  # whether the fill steps diagonally too
    int32_t* stack  # the words that have a cell in both planes, each once
    int32_t* top  # the first free place on the stack
    int32_t* round  # the previous round's stack, which is being worked off
    Py_ssize_t budget  # how many words to pop before pausing, at the end of a round
    # Only a game's fill has the rest. It reads a word's zeros when it first reaches that word.
    const uint8_t* board  # the game's numbers
    int8_t* view  # what its player sees; NULL if the fill is not a game's
    int32_t* visited  # the words that have been read
    Py_ssize_t visits  # how many they are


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
cdef int fill_grid(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t cell, int connectivity,
    uint8_t* mask,
) except -1 nogil
