# The neighbour count's scratch space and entry points. count.pyx explains the method.

from libc.stdint cimport uint8_t

from .interrupt cimport Poll


cdef extern from "count_avx2.h" nogil:
    # The cells being counted. Each row of input starts one cell before them and ends one after,
    # and may be read for a vector more. A mask has 0xFF for yes and 0 for no.
    ctypedef struct Block "fm_block":
        const uint8_t* above  # the cells a row above
        const uint8_t* here  # the block's own
        const uint8_t* below  # the cells a row below
        const uint8_t* has_left  # a mask of the block's cells, and of one more
        const uint8_t* has_above  # a mask of the input; NULL unless it holds several grids
        const uint8_t* has_below  # likewise
        uint8_t* out  # where the counts go
        Py_ssize_t length  # how many cells it has
        Py_ssize_t ahead  # how far ahead to prefetch
        bint mark_mines  # whether a mine gets MINE in place of its count

    bint sum_vectors "fm_sum_vectors"(const Block* block)

cdef enum:
    VECTOR = 32  # cells in an AVX2 register
    BLOCK = 4096  # the most cells counted at a time, so that the scratch stays in the fastest cache
    INPUT = BLOCK + 2 + VECTOR  # the room for one row of input

cdef struct Counter:  # scratch for counting any number of arrays of one shape
    Py_ssize_t cols  # of a grid
    Py_ssize_t cells  # of the array: one grid, or some small ones end to end
    Py_ssize_t step  # the length of a full block
    Py_ssize_t column  # in which the block that `has_left` describes starts
    Block block  # the one in hand
    uint8_t* padded  # where in `copies` an array of one block goes; NULL if it is longer
    uint8_t[3 * INPUT] copies  # of input that needs zeros around it
    uint8_t[INPUT] has_left  # this and the next two are the memory of the block's masks
    uint8_t[INPUT] has_above
    uint8_t[INPUT] has_below


cdef void prepare(
    Counter* counter, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines
) noexcept nogil
cdef int count(
    Counter* counter, const uint8_t* grid, uint8_t* out, Py_ssize_t start, Py_ssize_t stop,
    Poll poll,
) except -1 nogil
cdef int count_grids(
    const uint8_t* grids, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil
