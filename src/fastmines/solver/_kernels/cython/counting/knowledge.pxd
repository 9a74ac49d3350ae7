cimport cython
from libc.stdint cimport int8_t, int32_t

from fastmines._kernels.cython.common.cpu cimport unlikely
from fastmines._kernels.cython.common.runtime cimport check_interrupt

from .neighbor_table cimport NeighborTable


cdef enum:  # the kinds of cell
    WALL = 0  # off the board, or a hole in it
    UNKNOWN = 1
    MINED = 2
    CLEAR = 3  # safe, but its number has not been seen
    OPEN = 4  # its number has been seen, so it is a clue

cdef enum:
    POLL_MARKS = 1 << 16  # cells marked, opened or visited between checks for Ctrl-C
    NO_BASE = -1

cdef struct CellState:  # `reset_cells` relies on the order and the sizes of the fields
    int8_t kind  # WALL to OPEN
    int8_t unknown  # how many of its neighbours are UNKNOWN
    int8_t mined  # how many of its neighbours are MINED
    int8_t number  # what it shows, if it is OPEN

cdef struct Savepoint:  # a state that `undo` can return to
    int32_t trail_size  # the length of the trail then
    int32_t clue_count  # the length of the list of clues then


@cython.final
cdef class Knowledge:
    cdef int32_t rows, cols  # of the board
    cdef int32_t stride, size  # the width and the area of the board with its wall
    cdef object topology  # which has no holes, as each view shows its own
    cdef bint is_flat  # whether the cells are square and no edge wraps
    cdef int32_t[8] flat_around  # if so, the offsets of every cell's neighbours, in row order
    cdef NeighborTable table  # if not, those of each cell
    cdef CellState[::1] cells  # by walled index
    cdef int8_t[::1] shown  # the view last loaded, by walled index, with INT8_MAX for the wall
    cdef int32_t mines  # on the whole board
    cdef int32_t unknown  # how many cells are UNKNOWN
    cdef int32_t mines_left  # how many mines lie among them
    cdef int32_t[::1] clues  # every open cell that has an unknown neighbour, and perhaps others
    cdef int32_t clue_count  # how much of `clues` is in use
    cdef int32_t[::1] trail  # the cells that have become known, in order
    cdef int32_t trail_size  # how much of `trail` is in use
    cdef int32_t propagated  # how much of `trail` has been reasoned from
    cdef bint is_assuming  # whether a savepoint has been taken, and has not been voided
    cdef Savepoint base  # the state that `Stretches` has counted; its trail_size may be NO_BASE
    cdef bint quiet  # whether to do without checks for Ctrl-C; see `Analysis.set_quiet`

    # `view` has rows * cols cells, which are copied once.
    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef int read(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef bint apply_clues(self) except -1 nogil
    cdef void list_clues(self) noexcept nogil
    cdef void mark(self, int32_t cell, int kind) noexcept nogil
    cdef void forget(self, int32_t cell) noexcept nogil
    cdef bint add_clue(self, int32_t cell, int number) noexcept nogil
    cdef bint propagate(self) except -1 nogil
    cdef bint apply_clue(self, int32_t clue) noexcept nogil
    cdef void drop_finished_clues(self) noexcept nogil
    cdef Savepoint savepoint(self) noexcept nogil
    cdef void undo(self, Savepoint savepoint) noexcept nogil


cdef inline int poll_at(Knowledge knowledge, Py_ssize_t step) except -1 nogil:
    """Check for Ctrl-C at every so many steps of a loop, so that a small board never does."""
    if unlikely(<size_t>step % POLL_MARKS == POLL_MARKS - 1) and not knowledge.quiet:
        check_interrupt()
    return 0


cdef inline int poll_if_large(Knowledge knowledge) except -1 nogil:
    """Check for Ctrl-C between two passes over a board, or slices of one, if they take long."""
    return check_interrupt() if knowledge.size > POLL_MARKS and not knowledge.quiet else 0


# A ring of wall cells gives every cell of a flat board eight neighbours, at fixed offsets.
# These are the walled indices of a 2x3 board, with its own cells in brackets:
#
#      0    1    2    3    4
#      5  [ 6] [ 7] [ 8]   9
#     10  [11] [12] [13]  14
#     15   16   17   18   19
#
# Index 0 is always wall, so it also stands for "no cell".

cdef inline const int32_t* around_of(Knowledge knowledge, int32_t cell) noexcept nogil:
    """Return eight offsets from a cell of the board: to its neighbours, and the rest to wall."""
    if unlikely(not knowledge.is_flat):
        return &knowledge.table.offsets[8 * <Py_ssize_t>knowledge.table.entries[cell]]
    return knowledge.flat_around


cdef inline int32_t walled(Knowledge knowledge, Py_ssize_t cell) noexcept nogil:
    """Turn `row * cols + col` into a walled index."""
    return <int32_t>(cell + 2 * (cell // knowledge.cols) + knowledge.stride + 1)


cdef inline int32_t unwalled(Knowledge knowledge, int32_t cell) noexcept nogil:
    """Turn a walled index into `row * cols + col`."""
    return cell - 2 * (cell // knowledge.stride) - knowledge.cols - 1
