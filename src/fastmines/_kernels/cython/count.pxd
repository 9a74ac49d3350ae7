# The neighbour count's scratch space and entry points. count.pyx explains the method.

from libc.stdint cimport uint8_t

from .interrupt cimport Poll


cdef enum:
    BLOCK = 4096  # cells counted at a time, so that all the scratch stays in the fastest cache

cdef struct Counter:  # scratch for counting any number of grids of one shape
    Py_ssize_t cols, cells  # of a grid
    bint mark_mines  # whether a mine gets MINE in place of its count
    uint8_t[3 * (BLOCK + 2)] spare  # for input that has to be copied, to have zeros around it
    uint8_t* padded  # where in `spare` a grid of one block goes; NULL if the grid is larger
    uint8_t[BLOCK + 1] joined  # 0xFF where a cell of a block has a left neighbour, and else 0
    Py_ssize_t column  # in which the block that `joined` describes starts
    # The block in hand. Each run of input starts one cell before it and ends one cell after.
    const uint8_t* above  # the cells a row above the block's
    const uint8_t* here  # the block's own
    const uint8_t* below  # the cells a row below
    uint8_t* out  # where its counts go
    Py_ssize_t length  # how many cells it has


cdef void prepare(
    Counter* counter, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines
) noexcept nogil
cdef int count(
    Counter* counter, const uint8_t* grid, uint8_t* out, Py_ssize_t start, Py_ssize_t stop,
    Poll poll,
) except -1 nogil
