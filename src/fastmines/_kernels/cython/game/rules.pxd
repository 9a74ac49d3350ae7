# The rules of play, reveal and chord, for a single game and a batch alike.
#
# The solver plays on its own record of what is known, and does not come here.

from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t

from ..common.adjacency cimport MOST_STEPS, Adjacency, list_neighbors, make_flat
from ..common.cells cimport FLAG, HIDDEN, HOLE, LOST, MINE, PLAYING, WON
from ..common.interrupt cimport Poll
from ..common.rng cimport Key
from ..fill.state cimport Fill, reserve_fill
from ..fill.view cimport fill_view
from ..place.place cimport place_boards
from ..place.placement cimport Clear, Placement
from .move_log cimport MoveLog, log_cell, log_word


cdef struct Rules:  # what any number of games on one thread can share
    Py_ssize_t rows, cols  # of the board
    Key key  # the seed
    int clear_side  # of the square that the first click keeps clear: 0, 1 or 3
    int connectivity  # 4 or 8
    const Adjacency* counted  # the cells that a number counts; NULL on the plane
    const Adjacency* spread  # likewise, those that an opening spreads to
    Fill fill  # scratch, which `reserve_rules` must allocate before a move that may spread
    Poll poll  # called now and then in a long move
    MoveLog* log  # where to note the cells that open, or NULL
    bint fill_unlogged  # whether the move's latest fill is noted only in `fill` so far

cdef struct GameState:
    uint8_t* board  # the numbers and the mines; unspecified until `placed`
    int8_t* view  # what the player sees
    uint64_t index  # which of the seed's boards it gets
    Py_ssize_t mines  # on the board
    bint has_holes  # whether `view` shows any
    Py_ssize_t safe_left  # how many safe cells are not open
    int status  # PLAYING, WON or LOST
    bint placed  # whether the board has its mines


cdef inline int reserve_rules(Rules* rules) except -1:
    """Allocate the fill's scratch if that has not been done. `release_fill` frees it."""
    if rules.fill.stack == NULL:
        if not reserve_fill(&rules.fill, rules.rows, rules.cols, rules.connectivity):
            raise MemoryError("no memory for the flood fill")
        if rules.spread != NULL and not rules.spread.is_flat:  # The view stops a fill at a hole.
            rules.fill.adjacency = rules.spread
    return 0


cdef inline int log_fill(Rules* rules) except -1 nogil:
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


cdef inline Py_ssize_t uncover(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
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


cdef inline void adjacency_of(
    const Rules* rules, const GameState* game, Adjacency* out
) noexcept nogil:
    """Write a game's board. Its holes are those of its view, as they may differ within a batch."""
    if rules.counted == NULL:
        make_flat(out, rules.rows, rules.cols, 8)
    else:
        out[0] = rules.counted[0]
    out.holes.marks, out.holes.value = game.view if game.has_holes else NULL, HOLE


cdef inline int place_around(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Make the board, for a first click on this cell."""
    cdef Adjacency adjacency
    cdef Placement placement
    adjacency_of(rules, game, &adjacency)
    placement.adjacency, placement.mines, placement.key = &adjacency, game.mines, rules.key
    placement.clear = Clear(cell // rules.cols, cell % rules.cols, rules.clear_side)
    return place_boards(&placement, game.index, game.board, 1, rules.poll)


cdef inline Py_ssize_t reveal(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Click a cell; return how many safe cells opened."""
    if game.status != PLAYING or game.view[cell] != HIDDEN:
        return 0
    if not game.placed:
        place_around(rules, game, cell)
    cdef Py_ssize_t opened = uncover(rules, game, cell)
    game.placed = True  # only now, so that an interrupted first click has not happened
    return opened


cdef inline Py_ssize_t chord(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Open around a number that has all its flags; return how many safe cells opened."""
    cdef int32_t[MOST_STEPS] around
    cdef int32_t near
    cdef Adjacency adjacency
    adjacency_of(rules, game, &adjacency)
    cdef Py_ssize_t flags = 0, opened = 0, count = list_neighbors(&adjacency, cell, around)
    for near in around[:count]:
        flags += game.view[near] == FLAG
    if game.status != PLAYING or flags != game.view[cell]:
        return 0
    for near in around[:count]:
        if game.view[near] == HIDDEN:
            opened += uncover(rules, game, near)
    return opened
