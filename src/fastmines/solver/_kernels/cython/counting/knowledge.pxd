cimport cython
from libc.stdint cimport int8_t, int32_t


cdef enum:  # what is known of a cell
    WALL = 0  # off the board
    UNKNOWN = 1
    MINED = 2
    CLEAR = 3  # safe, but its number has not been seen
    OPEN = 4

cdef enum:
    POLL_MARKS = 1 << 16  # cells marked or opened between checks for Ctrl-C

cdef struct Cell:
    int8_t kind
    int8_t unknown  # neighbours
    int8_t mined  # neighbours
    int8_t number  # if it is open

cdef struct Checkpoint:
    int32_t marks, clue_count


@cython.final
cdef class Position:
    cdef int32_t rows, cols, stride, size  # a ring of wall cells makes stride cols + 2
    cdef int32_t[8] around
    cdef Cell* cells
    cdef int32_t unknown, mines_left
    cdef int32_t* clues  # every open cell that has an unknown neighbour, and perhaps others
    cdef int32_t clue_count
    cdef int32_t* trail  # the cells that have become known, in order
    cdef int32_t marks, followed  # its length, and how much of it has been reasoned from

    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef void mark(self, int32_t cell, int kind) noexcept nogil
    cdef bint show(self, int32_t cell, int number) noexcept nogil
    cdef bint propagate(self) except -1 nogil
    cdef bint examine(self, int32_t clue) noexcept nogil
    cdef void drop_spent_clues(self) noexcept nogil
    cdef Checkpoint checkpoint(self) noexcept nogil
    cdef void undo(self, Checkpoint checkpoint) noexcept nogil


cdef inline int32_t walled(Position position, Py_ssize_t cell) noexcept nogil:
    """Turn `row * cols + col` into an index of `cells`."""
    return <int32_t>(cell + 2 * (cell // position.cols) + position.stride + 1)


cdef inline int32_t unwalled(Position position, int32_t cell) noexcept nogil:
    return cell - 2 * (cell // position.stride) - position.cols - 1
