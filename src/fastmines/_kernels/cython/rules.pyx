"""The rules of play, reveal and chord, for a single game and a batch alike.

The solver plays on its own record of what is known, and does not come here.
"""

from libc.stdint cimport int32_t
from libc.string cimport memset

from .adjacency cimport MOST_STEPS, list_neighbors, read_adjacency
from .cells cimport FLAG, HIDDEN, HOLE, LOST, MINE, PLAYING, WON
from .generate cimport generate
from .flood cimport fill_view, reserve_fill
from .holes cimport Holes
from .interrupt cimport check_interrupt
from .move_log cimport log_cell, log_word
from .place cimport Clear, keep_clear
from .rng cimport key_of
from .seeded cimport generate_shaped

from fastmines._support.rules import CLEAR_SIDES


cdef int read_setup(Rules* rules, setup) except -1:
    """Convert the fields of a records.Setup. Nothing is allocated yet."""
    rows, cols, mines, first_click, connectivity, _, seed, _ = setup
    rules.placement.rows, rules.placement.cols, rules.placement.mines = rows, cols, mines
    rules.placement.key = key_of(seed or 0)  # the first click sets the rest of the placement
    rules.clear_side, rules.connectivity = CLEAR_SIDES[first_click], connectivity
    rules.poll = check_interrupt
    rules.shapes, rules.log, rules.fill_unlogged = NULL, NULL, False
    memset(&rules.fill, 0, sizeof(Fill))
    return 0


cdef bytes read_shapes(Rules* rules, topology):
    """Make the rules those of a topology. The result holds its steps, and must outlive them."""
    cdef Py_ssize_t rows = rules.placement.rows, cols = rules.placement.cols
    cdef Shapes shapes
    read_adjacency(&shapes.counted, topology, rows, cols, 8)
    read_adjacency(&shapes.spread, topology, rows, cols, rules.connectivity)
    cdef bytes memory = (<const char*>&shapes)[:sizeof(Shapes)]
    rules.shapes = <const Shapes*><const char*>memory
    return memory


cdef inline bint is_flat(const Rules* rules) noexcept nogil:
    """Whether cells touch as they do on a flat board. The view alone stops a fill at a hole."""
    return rules.shapes == NULL or rules.shapes.counted.is_flat


cdef int reserve_rules(Rules* rules) except -1:
    """Allocate the fill's scratch if that has not been done. `release_fill` frees it."""
    cdef Py_ssize_t rows = rules.placement.rows, cols = rules.placement.cols
    if rules.fill.stack == NULL and not reserve_fill(&rules.fill, rows, cols, rules.connectivity):
        raise MemoryError("no memory for the flood fill")
    if not is_flat(rules):
        rules.fill.adjacency = &rules.shapes.spread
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


cdef int place_around(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Make the board, for a first click on this cell."""
    cdef Placement* placement = &rules.placement
    cdef Clear clear = Clear(cell // placement.cols, cell % placement.cols, rules.clear_side)
    cdef Holes holes = Holes(NULL, HOLE)
    placement.mines = game.mines
    if game.has_holes:
        holes.marks = game.view
    elif is_flat(rules):
        keep_clear(placement, clear.row, clear.col, clear.side)
        return generate(game.board, 1, placement, game.index, rules.poll)
    return generate_shaped(
        game.board, 1, True, placement, game.index, &rules.shapes.counted, holes, clear, rules.poll
    )


cdef Py_ssize_t reveal(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Click a cell; return how many safe cells opened."""
    if game.status != PLAYING or game.view[cell] != HIDDEN:
        return 0
    if not game.placed:
        place_around(rules, game, cell)
    cdef Py_ssize_t opened = uncover(rules, game, cell)
    game.placed = True  # only now, so that an interrupted first click has not happened
    return opened


cdef Py_ssize_t chord(Rules* rules, GameState* game, Py_ssize_t cell) except -1 nogil:
    """Open around a number that has all its flags; return how many safe cells opened."""
    cdef int32_t[MOST_STEPS] around
    cdef int32_t near
    cdef Py_ssize_t flags = 0, opened = 0, count = list_around(rules, cell, around)
    for near in around[:count]:
        flags += game.view[near] == FLAG
    if game.status != PLAYING or flags != game.view[cell]:
        return 0
    for near in around[:count]:
        if game.view[near] == HIDDEN:
            opened += uncover(rules, game, near)
    return opened


cdef inline int list_around(const Rules* rules, Py_ssize_t cell, int32_t* out) noexcept nogil:
    """Write a cell's neighbours; return how many."""
    if not is_flat(rules):
        return list_neighbors(&rules.shapes.counted, cell, out)
    cdef Py_ssize_t r, c, cols = rules.placement.cols, row = cell // cols, col = cell % cols
    cdef int count = 0
    for r in range(max(row - 1, 0), min(row + 2, rules.placement.rows)):
        for c in range(max(col - 1, 0), min(col + 2, cols)):
            if r != row or c != col:
                out[count] = <int32_t>(r * cols + c)
                count += 1
    return count
