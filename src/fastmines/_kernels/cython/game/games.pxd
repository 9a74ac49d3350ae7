# The games of a batch, as a struct of arrays, and what a click or a restart does to one of them.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t
from libc.string cimport memset

from ..common.cells cimport HIDDEN, HOLE, MINE, PLAYING, WON
from .rules cimport GameState, Rules, reveal


# In C a byte may alias anything, so after each store a loop would load an object's fields again.
# Loops work on a local copy of this struct instead, which stays in registers.
cdef struct Games:  # the memory of a records.GameArrays, which explains the fields
    Py_ssize_t size  # how many games
    Py_ssize_t cells  # of a board
    uint8_t* boards
    int8_t* views
    uint64_t* indices
    int8_t* status
    int32_t* safe_left
    int32_t* mines
    int32_t* present
    uint8_t* given
    int32_t* opened

cdef enum:
    BLOCK = 256  # how many games a loop sorts at a time, by what it has to do with them

cdef enum:  # the kinds of click, and their number
    WASTED, ON_NUMBER, ON_MINE, ON_ZERO, FIRST, KINDS


cdef inline int8_t covered(int8_t cell) noexcept nogil:
    return HOLE if cell == HOLE else HIDDEN


cdef inline void cover(const Games* games, Py_ssize_t k) noexcept nogil:
    """Hide every cell of game k. Its holes stay."""
    cdef Py_ssize_t cell, cells = games.cells
    cdef int8_t* view = games.views + k * cells
    if games.present[k] == cells:
        memset(view, HIDDEN, cells)
    else:
        for cell in range(cells):
            view[cell] = covered(view[cell])
    games.safe_left[k], games.opened[k] = games.present[k] - games.mines[k], 0
    games.status[k] = PLAYING if games.safe_left[k] else WON


cdef inline bint is_placed(const Games* games, Py_ssize_t k) noexcept nogil:
    """Whether game k has its mines, if it is not lost.

    A random board gets them at the first click, which opens a cell or else loses.
    """
    return games.given[k] | (games.safe_left[k] < games.present[k] - games.mines[k])


cdef inline int kind_of_click(const Games* games, Py_ssize_t k, Py_ssize_t cell) noexcept nogil:
    """Say, with no branch, what a click will do. Only ON_ZERO and FIRST need the fill's scratch."""
    cdef Py_ssize_t at = (k * games.cells) + cell
    cdef int kind = ON_NUMBER + ((games.boards[at] == MINE) | ((games.boards[at] == 0) << 1))
    kind = max(kind, FIRST * (not is_placed(games, k)))
    return kind * ((games.status[k] == PLAYING) & (games.views[at] == HIDDEN))


cdef inline int click(
    Rules* rules, const Games* games, Py_ssize_t k, Py_ssize_t cell
) except -1 nogil:
    cdef GameState game
    game.board, game.view = games.boards + k * games.cells, games.views + k * games.cells
    game.index, game.status, game.safe_left = games.indices[k], games.status[k], games.safe_left[k]
    game.mines, game.has_holes = games.mines[k], games.present[k] < games.cells
    game.placed = is_placed(games, k)
    games.opened[k] = <int32_t>reveal(rules, &game, cell)
    games.status[k], games.safe_left[k] = <int8_t>game.status, <int32_t>game.safe_left
    return 0
