"""The rules of play, reveal and chord, for a single game and a batch alike.

The solver plays on its own record of what is known, and does not come here.
"""

from libc.string cimport memset

from .cells cimport FLAG, HIDDEN, LOST, MINE, PLAYING, WON
from .generate cimport generate
from .flood cimport fill_view, reserve_fill
from .interrupt cimport check_interrupt
from .move_log cimport log_cell, log_word
from .place cimport keep_clear
from .rng cimport key_of

from fastmines._support.checks import CLEAR_SIDES


cdef int read_setup(Rules* rules, setup) except -1:
    """Convert the fields of a records.Setup. Nothing is allocated yet."""
    rows, cols, mines, first_click, connectivity, _, seed = setup
    rules.placement.rows, rules.placement.cols, rules.placement.mines = rows, cols, mines
    rules.placement.key = key_of(seed or 0)  # the first click sets the rest of the placement
    rules.clear_side, rules.connectivity = CLEAR_SIDES[first_click], connectivity
    rules.poll = check_interrupt
    rules.log, rules.fill_unlogged = NULL, False
    memset(&rules.fill, 0, sizeof(Fill))
    return 0


cdef int reserve_rules(Rules* rules) except -1:
    """Allocate the fill's scratch if that has not been done. `release_fill` frees it."""
    cdef Py_ssize_t rows = rules.placement.rows, cols = rules.placement.cols
    if rules.fill.stack == NULL and not reserve_fill(&rules.fill, rows, cols, rules.connectivity):
        raise MemoryError("no memory for the flood fill")
    return 0


cdef int log_fill(Rules* rules) except -1 nogil:
    """Bring the log up to date with the move's latest fill.

    That is put off until the log is read or a chord fills again, so most moves never pay for it.
    """
    cdef Fill* fill = &rules.fill
    cdef Py_ssize_t n, w
    if rules.fill_unlogged:
        for n in range(fill.visits):
            w = fill.visited[n]
            if fill.reached[w]:
                log_word(rules.log, w, fill.reached[w])
                fill.reached[w] = 0  # or a second try, after a MemoryError, would log it again
        rules.fill_unlogged = False
    return 0


cdef Py_ssize_t uncover(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Open a hidden cell, spreading if it is a zero; return how many safe cells opened."""
    cdef Py_ssize_t opened = 1
    if game.board[cell] == 0:
        log_fill(rules)
        opened = fill_view(&rules.fill, game.board, game.view, cell, rules.poll)
        rules.fill_unlogged = rules.log != NULL
    else:
        if rules.log != NULL:
            log_cell(rules.log, cell)
        game.view[cell] = game.board[cell]
        if game.board[cell] == MINE:
            game.status = LOST
            return 0
    game.safe_left -= opened
    if game.safe_left == 0 and game.status == PLAYING:
        game.status = WON
    return opened


cdef Py_ssize_t reveal(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Click a cell; return how many safe cells opened."""
    cdef Py_ssize_t opened, cols = rules.placement.cols
    if game.status != PLAYING or game.view[cell] != HIDDEN:
        return 0
    if not game.placed:
        keep_clear(&rules.placement, cell // cols, cell % cols, rules.clear_side)
        generate(game.board, 1, &rules.placement, game.index, rules.poll)
    opened = uncover(rules, game, cell)
    game.placed = True  # only now, so that an interrupted first click has not happened
    return opened


cdef Py_ssize_t chord(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Open around a number that has all its flags; return how many safe cells opened."""
    cdef Py_ssize_t cols = rules.placement.cols, row = cell // cols, col = cell % cols
    cdef Py_ssize_t top = max(row - 1, 0), bottom = min(row + 2, rules.placement.rows)
    cdef Py_ssize_t left = max(col - 1, 0), right = min(col + 2, cols)
    cdef Py_ssize_t r, c, flags = 0, opened = 0
    if game.status != PLAYING:
        return 0
    for r in range(top, bottom):
        for c in range(left, right):
            flags += game.view[r * cols + c] == FLAG
    if flags != game.view[cell]:
        return 0
    for r in range(top, bottom):
        for c in range(left, right):
            if game.view[r * cols + c] == HIDDEN:
                opened += uncover(rules, game, r * cols + c)
    return opened
