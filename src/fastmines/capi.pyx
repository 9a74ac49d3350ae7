"""The engine for other people's Cython: ``from fastmines cimport capi``.

There is nothing here for Python code. ``capi.pxd`` lists the functions and what they require.
"""

from libc.stdlib cimport free, malloc
from libc.string cimport memchr, memcmp, memset

from fastmines._kernels.cython.common cimport rng
from fastmines._kernels.cython.common.adjacency cimport Adjacency, make_flat
from fastmines._kernels.cython.common.cells cimport FLAG, HIDDEN, HOLE, MINE
from fastmines._kernels.cython.common.interrupt cimport never_interrupt
from fastmines._kernels.cython.count.count cimport count_grids
from fastmines._kernels.cython.fill.bitboard cimport fill_plane
from fastmines._kernels.cython.fill.state cimport Fill, release_fill, reserve_fill
from fastmines._kernels.cython.fill.view cimport fill_view
from fastmines._kernels.cython.groups.runs cimport (
    Scorer, release_scorer, reserve_scorer, score_flat,
)
from fastmines._kernels.cython.groups.score cimport Score
from fastmines._kernels.cython.place.place cimport place_boards, place_grids
from fastmines._kernels.cython.place.placement cimport Clear, Placement
from fastmines._kernels.cython.common.escape cimport OUT_OF_MEMORY, OUT_OF_WORK
from fastmines.solver._kernels.cython.solver cimport (
    find_risks_quietly, is_solvable_quietly, prepare_embedding,
)

import os

from fastmines.solver._common import limits


cdef Py_ssize_t MOST_CELLS = limits.MOST_CELLS
cdef int64_t MOST_WORK = limits.MOST_WORK

prepare_embedding(max(4 * (os.cpu_count() or 1), 32))


cdef void make_key(uint64_t low, uint64_t high, Key* out) noexcept nogil:
    cdef rng.Key key = rng.make_key(low, high)
    out.words[0], out.words[1] = key.first, key.second


cdef inline Placement placement_of(
    const Adjacency* adjacency, Py_ssize_t mines, const Key* key,
    int keep, Py_ssize_t row, Py_ssize_t col,
) noexcept nogil:
    cdef Placement placement
    placement.adjacency, placement.mines = adjacency, mines
    placement.key.first, placement.key.second = key.words[0], key.words[1]
    placement.clear = Clear(0, 0, 0) if keep == KEEP_NONE else Clear(row, col, keep)
    return placement


cdef void place_mines(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, const Key* key, uint64_t index,
    int keep, Py_ssize_t row, Py_ssize_t col, uint8_t* out,
) noexcept nogil:
    cdef Adjacency flat
    make_flat(&flat, rows, cols, 8)
    cdef Placement placement = placement_of(&flat, mines, key, keep, row, col)
    place_grids(&placement, index, out, 1, never_interrupt)


cdef void generate_board(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, const Key* key, uint64_t index,
    int keep, Py_ssize_t row, Py_ssize_t col, uint8_t* out,
) noexcept nogil:
    cdef Adjacency flat
    make_flat(&flat, rows, cols, 8)
    cdef Placement placement = placement_of(&flat, mines, key, keep, row, col)
    place_boards(&placement, index, out, 1, never_interrupt)


cdef inline int count_flat(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines, uint8_t* out
) noexcept nogil:
    cdef Adjacency flat
    make_flat(&flat, rows, cols, 8)
    return OK if count_grids(&flat, grid, 1, mark_mines, out, never_interrupt) else NOT_A_GRID


cdef int neighbor_counts(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, uint8_t* out
) noexcept nogil:
    return count_flat(grid, rows, cols, False, out)


cdef int make_board(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, uint8_t* out
) noexcept nogil:
    return count_flat(grid, rows, cols, True, out)


cdef int flood_fill(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col,
    int connectivity, uint8_t* out,
) noexcept nogil:
    cdef Fill fill
    if not reserve_fill(&fill, rows, cols, connectivity):
        return NO_MEMORY
    cdef bint binary = fill_plane(&fill, grid, row * cols + col, out, never_interrupt)
    release_fill(&fill)
    return OK if binary else NOT_A_GRID


cdef int board_stats(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Stats* out
) noexcept nogil:
    cdef Scorer scorer
    cdef Score found
    if not reserve_scorer(&scorer, rows, cols):
        return NO_MEMORY
    cdef bint binary = score_flat(&scorer, grid, &found, never_interrupt)
    release_scorer(&scorer)
    if not binary:
        return NOT_A_GRID
    out[0] = Stats(found.bbbv, found.openings, found.islands)
    return OK


cdef bint is_won(const uint8_t* board, const int8_t* view, Py_ssize_t cells) noexcept nogil:
    """Return whether every safe cell is open."""
    cdef Py_ssize_t cell
    for cell in range(cells):
        if view[cell] < 0 and board[cell] != MINE:
            return False
    return True


cdef int reveal(
    const uint8_t* board, int8_t* view, Py_ssize_t rows, Py_ssize_t cols,
    Py_ssize_t row, Py_ssize_t col, int connectivity, Py_ssize_t* opened,
) noexcept nogil:
    cdef Py_ssize_t cell = (row * cols) + col
    cdef Fill fill
    opened[0] = 0
    # The caller keeps no status, so the view must tell whether the game is over.
    if view[cell] != HIDDEN or memchr(view, MINE, rows * cols) != NULL:
        return OK
    # Holes would change only how far a zero opens, and whether the game is won before a mine.
    if board[cell] in (0, MINE) and memchr(view, <uint8_t>HOLE, rows * cols) != NULL:
        return WRONG_VIEW
    if board[cell] == MINE:
        if not is_won(board, view, rows * cols):
            view[cell] = MINE
    elif board[cell] != 0:
        view[cell] = board[cell]
        opened[0] = 1
    else:
        if not reserve_fill(&fill, rows, cols, connectivity):
            return NO_MEMORY
        opened[0] = fill_view(&fill, board, view, cell, never_interrupt)
        release_fill(&fill)
    return OK


cdef int check_board(const uint8_t* board, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    """Number the board's mines afresh, and compare."""
    cdef Py_ssize_t cell, cells = rows * cols
    cdef uint8_t* grid = <uint8_t*>malloc(2 * <size_t>cells)
    if grid == NULL:
        return NO_MEMORY
    cdef uint8_t* expected = grid + cells
    for cell in range(cells):
        grid[cell] = board[cell] == MINE
    make_board(grid, rows, cols, expected)
    cdef bint same = memcmp(board, expected, cells) == 0
    free(grid)
    return OK if same else NOT_A_BOARD


cdef int mines_around(
    const uint8_t* board, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    cdef Py_ssize_t r, c
    cdef int mines = 0
    for r in range(max(row - 1, 0), min(row + 2, rows)):
        for c in range(max(col - 1, 0), min(col + 2, cols)):
            mines += board[(r * cols) + c] == MINE
    return mines


cdef bint view_fits(const uint8_t* board, const int8_t* view, Py_ssize_t cells) noexcept nogil:
    """Return whether every cell is flagged, hidden or the board's."""
    cdef Py_ssize_t cell
    cdef uint8_t shown, wrong = 0
    for cell in range(cells):  # with no early exit, so that it is vectorised
        shown = <uint8_t>view[cell]  # FLAG and HIDDEN become the two greatest values
        wrong |= (shown != board[cell]) & (shown < <uint8_t>FLAG)
    return not wrong


cdef int check_click(
    const uint8_t* board, const int8_t* view, Py_ssize_t rows, Py_ssize_t cols,
    Py_ssize_t row, Py_ssize_t col,
) noexcept nogil:
    cdef uint8_t number = board[(row * cols) + col]
    if not view_fits(board, view, rows * cols):
        return WRONG_VIEW
    if number == 0:  # its opening may reach any cell
        return check_board(board, rows, cols)
    if number == MINE or number == mines_around(board, rows, cols, row, col):
        return OK
    return NOT_A_BOARD


cdef bint is_playable(const int8_t* view, Py_ssize_t cells) noexcept nogil:
    """Return whether every cell is flagged, hidden or a number."""
    cdef Py_ssize_t cell
    cdef uint8_t wrong = 0
    for cell in range(cells):  # with no early exit, so that it is vectorised
        wrong |= (view[cell] < FLAG) | (view[cell] >= MINE)
    return not wrong


cdef int probabilities(
    const int8_t* view, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines,
    bint trust_flags, int64_t max_work, double* out,
) noexcept nogil:
    if rows * cols > MOST_CELLS or not is_playable(view, rows * cols):
        return NOT_A_VIEW
    if not 0 <= mines <= rows * cols:
        return NO_LAYOUT
    cdef int fits = find_risks_quietly(
        view, <int>rows, <int>cols, <int>mines, trust_flags, min(max_work, MOST_WORK), out
    )
    return solver_outcome(fits) if fits else NO_LAYOUT


cdef int is_solvable(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col,
    int logic, int64_t max_work, bint* solvable,
) noexcept nogil:
    cdef Py_ssize_t cell, cells = rows * cols
    cdef int found, mines = 0
    if cells > MOST_CELLS:
        return TOO_LARGE
    cdef uint8_t* board = <uint8_t*>malloc(2 * cells)
    if board == NULL:
        return NO_MEMORY
    cdef int outcome = make_board(grid, rows, cols, board)
    if outcome == OK:
        for cell in range(cells):
            mines += board[cell] == MINE
        memset(board + cells, HIDDEN, cells)
        found = is_solvable_quietly(
            board, <int8_t*>board + cells, <int>rows, <int>cols, mines, <int>((row * cols) + col),
            logic, min(max_work, MOST_WORK),
        )
        solvable[0], outcome = found > 0, solver_outcome(found)
    free(board)
    return outcome


cdef inline int solver_outcome(int found) noexcept nogil:
    if found == OUT_OF_MEMORY:
        return NO_MEMORY
    return WORK_LIMIT if found == OUT_OF_WORK else OK
