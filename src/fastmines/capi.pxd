# The engine for other people's Cython: `from fastmines cimport capi`.
#
# This file is a promise: later releases add to it, and change and remove nothing. It needs
# no header, include path or library. The functions keep no state and never take the GIL, so
# any thread may call them, and Ctrl-C waits until they return.
#
# Arguments are NOT checked. The caller ensures that:
# - rows >= 1, cols >= 1 and rows * cols <= 2**31 - 1;
# - each buffer has rows * cols bytes, in row order, and `out` does not overlap `grid`;
# - (row, col) is on the board;
# - no other thread writes to a buffer during the call.

from libc.stdint cimport int64_t, uint8_t, uint64_t


ctypedef struct Key:  # a seed, ready for use; only make_key gives its words a meaning
    uint64_t[2] words

ctypedef struct Stats:
    int64_t bbbv, openings, islands

cdef enum:  # for `keep`: what gets no mine
    KEEP_NONE = 0  # row and col are ignored
    KEEP_SAFE = 1  # the cell, as with safe=(row, col)
    KEEP_OPENING = 3  # the cell and its neighbours, as with opening=(row, col)

cdef enum:  # what a function returns; after a failure, what `out` holds is unspecified
    OK = 0
    NOT_A_GRID = 1  # `grid` holds something other than 0 and 1
    NO_MEMORY = 2


# Prepare the seed `high * 2**64 + low`.
cdef void make_key(uint64_t low, uint64_t high, Key* out) noexcept nogil

# Write the mine grid, or the numbered board, with this index.
# `mines` must be from 0 to the number of cells that `keep` leaves.
cdef void place_mines(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, const Key* key, uint64_t index,
    int keep, Py_ssize_t row, Py_ssize_t col, uint8_t* out,
) noexcept nogil
cdef void generate_board(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, const Key* key, uint64_t index,
    int keep, Py_ssize_t row, Py_ssize_t col, uint8_t* out,
) noexcept nogil

# Write each cell's count of neighbouring mines; make_board writes 9 at the mines.
cdef int neighbor_counts(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, uint8_t* out
) noexcept nogil
cdef int make_board(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, uint8_t* out
) noexcept nogil

# Write 1 at the cells that one click opens, and 0 elsewhere. `connectivity` must be 4 or 8.
# This and board_stats allocate scratch space for the call, so they can return NO_MEMORY.
cdef int flood_fill(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col,
    int connectivity, uint8_t* out,
) noexcept nogil

# Work out the 3BV, openings and islands.
cdef int board_stats(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Stats* out
) noexcept nogil
