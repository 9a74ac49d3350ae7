# The engine for other people's Cython: `from fastmines cimport capi`.
#
# This file is a promise: later releases add to it, and change and remove nothing. It needs
# no header, include path or library. Any thread may call the functions, with the GIL or
# without. They raise nothing, they never take the GIL, and Ctrl-C waits until they return.
#
# Every board is flat: there is no topology, and no view may have a hole (-3).
#
# Arguments are NOT checked. The caller ensures that:
# - rows >= 1, cols >= 1 and rows * cols <= 2**31 - 1;
# - each buffer has rows * cols items, in row order, and overlaps no other buffer;
# - (row, col) is on the board;
# - no other thread writes to a buffer during the call.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t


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
    NOT_A_VIEW = 3  # `view` shows a mine, a hole or a value of no game, or has over 2**24 cells
    NO_LAYOUT = 4  # no layout of that many mines fits the view
    WORK_LIMIT = 5  # the position needs more than `max_work`
    NOT_A_BOARD = 6  # a number of `board` is wrong, as in a mine grid
    WRONG_VIEW = 7  # a cell of `view` is not hidden, flagged or the board's
    TOO_LARGE = 8  # `grid` has over 2**24 cells, which is the solver's limit

cdef enum:  # for `logic`: the values of solver.Logic
    LOGIC_SINGLE = 1
    LOGIC_PAIR = 2
    LOGIC_CLUES = 3
    LOGIC_TOTAL = 4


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

# Click a cell, as Game.reveal does, and set `opened` to the number of safe cells that open.
# `board` is a numbered board. `view` has -1 at its hidden cells, -2 at its flags, and the board's
# values elsewhere. A mine opens as 9, so view[row * cols + col] == 9 tells of a hit. Nothing
# happens if the cell is open or flagged, or the view is of a game that is won or lost.
# `connectivity` must be 4 or 8. Only a click on a zero allocates; if that returns NO_MEMORY, the
# view is unchanged. If the view has a hole, a click on a zero or a mine returns WRONG_VIEW.
cdef int reveal(
    const uint8_t* board, int8_t* view, Py_ssize_t rows, Py_ssize_t cols,
    Py_ssize_t row, Py_ssize_t col, int connectivity, Py_ssize_t* opened,
) noexcept nogil

# Check what `reveal` takes on trust: that the view fits the board, and that every number which
# this click could open is right. It returns OK, NOT_A_BOARD or WRONG_VIEW. For a click on a zero
# it checks the whole board, and allocates, so it can return NO_MEMORY too.
cdef int check_click(
    const uint8_t* board, const int8_t* view, Py_ssize_t rows, Py_ssize_t cols,
    Py_ssize_t row, Py_ssize_t col,
) noexcept nogil

# Write the chance of a mine in each cell, as solver.probabilities does. `max_work` must be at
# least 1, and that function's default is 10,000,000. The view's values and `mines` may be anything:
# this returns OK, NOT_A_VIEW, NO_LAYOUT, WORK_LIMIT or NO_MEMORY.
cdef int probabilities(
    const int8_t* view, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines,
    bint trust_flags, int64_t max_work, double* out,
) noexcept nogil

# Set `solvable` to whether logic alone wins after a click, as solver.is_solvable does. `logic` must
# be from LOGIC_SINGLE to LOGIC_TOTAL, which is that function's default, and `max_work` is as above.
# It returns OK, NOT_A_GRID, TOO_LARGE, WORK_LIMIT or NO_MEMORY.
cdef int is_solvable(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col,
    int logic, int64_t max_work, bint* solvable,
) noexcept nogil
