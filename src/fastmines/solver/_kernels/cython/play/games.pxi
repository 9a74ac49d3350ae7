# Playing whole games: logic as far as it goes, then a guess, and so on.
#
# Of the player, only this file and those that play by logic see a board. The count and the guesser
# get only what is open or proved.

from fastmines._kernels.cython.common.cells cimport FLAG, HIDDEN, HOLE, LOST, MINE, PLAYING, WON
from fastmines._kernels.cython.common.interrupt cimport poll_after
from fastmines._kernels.cython.common.runtime cimport check_interrupt

from fastmines.solver._kernels.errors import BOARD_ERRORS


cdef struct GameState:  # an element of the dtype records.GAME, against which Cython checks it
    int32_t mines  # on the whole board
    int32_t start  # `row * cols + col` of a click to make first, or -1
    int32_t max_guesses  # the game stops when it would need more
    int32_t guesses  # how many have been made
    int32_t status  # PLAYING, WON or LOST
    int32_t logic  # the level in use, which goes up whenever it is stuck
    int32_t max_logic  # the highest that it may reach; TOTAL if the game may guess

cdef struct Game:
    const uint8_t* board  # the numbers and the mines
    int8_t* view  # what has been opened of them, with no flags
    GameState* state  # its settings, and how far it has come


cdef inline uint8_t uncover(Game* game, Py_ssize_t cell) noexcept nogil:
    """Show the one cell `row * cols + col` in the view, and return what it holds."""
    cdef uint8_t number = game.board[cell]
    game.view[cell] = number
    return number


cdef bint is_all_mines(const Game* game, Knowledge knowledge) noexcept nogil:
    """Return whether there is no safe cell, so that the game is won before any click."""
    cdef int32_t cell, cells = 0
    for cell in range(knowledge.rows * knowledge.cols):
        cells += game.view[cell] != HOLE
    return cells == game.state.mines


cdef int play_game(
    Analysis analysis, Guesser guesser, Game* game, bint keep_view=False
) except -1 nogil:
    """Play an unfinished game on, updating its guesses; return how it stands.

    The guesser may be None if the game is allowed no guess. The view is left as scratch unless
    it is to be kept.
    """
    cdef GameState* state = game.state
    cdef Bitboards* bits = &analysis.knowledge.bitboards
    if state.start >= 0:
        if game.board[state.start] == MINE and is_all_mines(game, analysis.knowledge):
            return WON
        if uncover(game, state.start) == MINE:
            return LOST
    if not analysis.knowledge.has_bitboards:
        load_view(analysis.knowledge, game.view, state.mines, False)
        return play_loaded(analysis, guesser, game)
    load_bitboards(bits, game.board, game.view)
    if state.guesses == state.max_guesses and not keep_view and needs_guess(bits):
        state.logic = state.max_logic
        return PLAYING
    cdef int status = play_loaded(analysis, guesser, game)
    if keep_view:
        write_view(bits)
    return status


cdef int play_loaded(Analysis analysis, Guesser guesser, Game* game) except -1 nogil:
    cdef GameState* state = game.state
    cdef int32_t cell, trail_start = 0
    while not (
        play_on_bitboards(analysis, state.mines, state.logic)
        if analysis.knowledge.has_bitboards
        else play_by_logic(analysis, game.board, game.view, trail_start, state.logic)
    ):
        trail_start = analysis.knowledge.trail_size
        if state.logic < state.max_logic:
            state.logic += 1
            continue
        if state.guesses == state.max_guesses:
            return PLAYING
        state.guesses += 1
        cell = guesser.guess()
        if uncover(game, from_walled(analysis.knowledge, cell)) == MINE:
            return LOST
        analysis.knowledge.mark(cell, CLEAR)
    return WON


def play_games(games, int heuristics, int64_t max_work):
    """Play each game until it ends or runs out of guesses. Stop at the first board that fails."""
    cdef const uint8_t[:, :, ::1] boards = games.boards
    cdef const int8_t[:, :, ::1] views = games.views
    cdef GameState[::1] states = games.states
    cdef int8_t[:, :, ::1] last_views = games.last_views
    cdef Py_ssize_t cell, k = 0, unpolled = 0, cells = boards.shape[1] * boards.shape[2]
    cdef Py_ssize_t view_step = views.shape[0] > 1
    cdef bint keep_views = games.last_views is not None
    cdef int8_t[::1] scratch = zeros(0 if keep_views else cells, sizeof(int8_t), "b")
    cdef Analysis analysis = acquire_analysis(
        boards.shape[1], boards.shape[2], games.topology, max_work
    )
    cdef Guesser guesser = Guesser(analysis, heuristics)
    cdef const int8_t* given
    cdef int8_t* view
    cdef Game game
    try:
        with nogil:
            for k in range(boards.shape[0]):
                given = &views[k * view_step, 0, 0]
                view = &last_views[k, 0, 0] if keep_views else &scratch[0]
                for cell in range(cells):
                    view[cell] = given[cell] + (given[cell] == FLAG)  # a flag becomes HIDDEN
                if states[k].status == PLAYING:
                    game = Game(&boards[k, 0, 0], view, &states[k])
                    states[k].status = play_game(analysis, guesser, &game, keep_views)
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    release_analysis(analysis)


def first_solvable(
    const uint8_t[:, :, ::1] boards not None,
    const uint8_t[:, ::1] holes,
    topology,
    int32_t start,
    tuple levels,
    int64_t max_work,
):
    """Return the index of the first board that logic clears from `start`, and its level, or None.

    `levels` has the first level to try, and the last. The boards must have equally many mines.
    """
    cdef Analysis analysis = acquire_analysis(boards.shape[1], boards.shape[2], topology, max_work)
    cdef int8_t[::1] view = zeros(boards.shape[1] * boards.shape[2], sizeof(int8_t), "b")
    cdef int32_t first_level = levels[0]
    cdef GameState state = GameState(0, start, 0, 0, PLAYING, first_level, levels[1])
    cdef Game game = Game(NULL, &view[0], &state)
    cdef const uint8_t* is_hole = NULL
    if holes is not None:
        is_hole = &holes[0, 0]
    cdef Py_ssize_t cell, k = 0
    cdef const uint8_t* first_board = &boards[0, 0, 0]
    cdef int32_t mines = 0
    with nogil:
        for cell in range(view.shape[0]):
            mines += first_board[cell] == MINE
        state.mines = mines
        while k < boards.shape[0]:
            game.board = &boards[k, 0, 0]
            state.logic = first_level
            memset(game.view, HIDDEN, view.shape[0])
            if is_hole != NULL:
                for cell in range(view.shape[0]):
                    game.view[cell] = HOLE if is_hole[cell] else HIDDEN
            if play_game(analysis, None, &game) == WON:
                break
            k += 1
    release_analysis(analysis)
    return (k, state.logic) if k < boards.shape[0] else None
