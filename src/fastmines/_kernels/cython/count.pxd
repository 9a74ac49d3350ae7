from libc.stdint cimport uint8_t

from .interrupt cimport Poll


cdef enum:
    BLOCK = 4096  # cells counted at a time, so that all the scratch stays in the fastest cache

cdef struct Counter:  # scratch for counting any number of grids of one shape
    Py_ssize_t cols, cells
    bint mark_mines
    uint8_t* padded  # room for a grid of one block with zeros around it; NULL if it is larger
    uint8_t[3 * (BLOCK + 2)] spare
    Py_ssize_t column  # in which the block that `joined` describes starts
    uint8_t[BLOCK + 1] joined  # 0xFF where a cell has a left neighbour, else 0
    # The block in hand. Each row of input starts one cell before it and ends one cell after.
    const uint8_t* above
    const uint8_t* here
    const uint8_t* below
    uint8_t* out
    Py_ssize_t length


cdef void prepare(
    Counter* counter, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines
) noexcept nogil
cdef int count(
    Counter* counter, const uint8_t* grid, uint8_t* out, Py_ssize_t start, Py_ssize_t stop,
    Poll poll,
) except -1 nogil
