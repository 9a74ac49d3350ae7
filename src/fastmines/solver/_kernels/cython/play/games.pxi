# Playing whole games: logic as far as it goes, then a guess, and so on.
#
# The player cannot cheat: only this file and those that play by logic see the board. The count and
# the guesser get only what is open or proved. A game that is stuck, and may not guess, is left
# PLAYING.


cdef enum:
    UNDECIDED = 3  # beside PLAYING, WON and LOST: the game is for `finish_game` to go on with
    # A smaller or a narrower board would leave most bits unused, and is faster a cell at a time.
    FEWEST_BITBOARD_CELLS = 30
    FEWEST_BITBOARD_COLS = 4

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


cdef bint is_all_mines(const Game* game, Py_ssize_t size) noexcept nogil:
    """Return whether there is no safe cell, so that the game is won before any click."""
    cdef Py_ssize_t cell, cells = 0
    for cell in range(size):
        cells += game.view[cell] != HOLE
    return cells == game.state.mines


cdef int play_game(
    Analysis analysis, Guesser guesser, Game* game, Bitboards* bits, bint keep_view
) except -1 nogil:
    """Play an unfinished game on, updating its guesses; return how it stands.

    If `bits` is NULL, it is played a cell at a time. The view is left as scratch, unless it is to
    be kept.
    """
    cdef Py_ssize_t size = analysis.knowledge.rows * analysis.knowledge.cols
    cdef Poll poll = poll_of(analysis.knowledge)
    cdef int status = begin_game(game, size, bits, keep_view, poll)
    if status == UNDECIDED:
        status = finish_game(analysis, guesser, game, bits)
        if keep_view and bits != NULL:
            write_view(bits, poll)
    return status


cdef int begin_game(
    Game* game, Py_ssize_t size, Bitboards* bits, bint keep_view, Poll poll
) except -1 nogil:
    """Play the part that needs no `Analysis`: the first click, and what any bitboards can do."""
    cdef GameState* state = game.state
    if state.start >= 0:
        if game.board[state.start] == MINE and is_all_mines(game, size):
            return WON
        if uncover(game, state.start) == MINE:
            return LOST
    if bits == NULL:
        return UNDECIDED
    load_bitboards(bits, game.board, game.view)
    # If only the verdict is wanted, a coin flip shows at once that every level would get stuck.
    if state.guesses == state.max_guesses and not keep_view and needs_guess(bits):
        state.logic = state.max_logic
        return PLAYING
    while True:
        settle_bitboards(bits, min(state.logic, PAIR), poll)
        if is_cleared(bits) or (state.logic == state.max_logic and state.logic <= PAIR):
            break
        if state.logic > PAIR:  # These levels need a count.
            return UNDECIDED
        state.logic += 1
    if keep_view:
        write_view(bits, poll)
    return WON if is_cleared(bits) else PLAYING


cdef int finish_game(
    Analysis analysis, Guesser guesser, Game* game, Bitboards* bits
) except -1 nogil:
    """Play on from where `begin_game` left off. A game that may not guess needs no guesser."""
    cdef GameState* state = game.state
    cdef int32_t cell, trail_start = 0
    if bits == NULL:
        load_view(analysis.knowledge, game.view, state.mines, False)
    else:
        load_from_bitboards(analysis.knowledge, bits, state.mines)
    while not (
        play_by_logic(analysis, game.board, game.view, trail_start, state.logic)
        if bits == NULL
        else play_with_bitboards(analysis, bits, trail_start, state.logic)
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


cdef inline bint suits_bitboards(Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    return rows * cols >= FEWEST_BITBOARD_CELLS and cols >= FEWEST_BITBOARD_COLS


cdef Bitboards* bitboards_for(
    Bitboards* bits, Py_ssize_t rows, Py_ssize_t cols, topology
) except? NULL:
    """Reserve and return the bitboards if such a board is played on them, or else return NULL."""
    if topology is not PLANE or not suits_bitboards(rows, cols):
        return NULL
    if not reserve_bitboards(bits, rows, cols):
        raise MemoryError("no memory for the solver")
    return bits


def play_games(games, int heuristics, int64_t max_work):
    """Play each game until it ends or runs out of guesses. Stop at the first board that fails."""
    cdef const uint8_t[:, :, ::1] boards = games.boards
    cdef const int8_t[:, :, ::1] views = games.views
    cdef GameState[::1] states = games.states
    cdef int8_t[:, :, ::1] last_views = games.last_views
    cdef Py_ssize_t cell, k = 0, unpolled = 0, cells = boards.shape[1] * boards.shape[2]
    cdef Py_ssize_t view_step = views.shape[0] > 1  # 0 if one view serves for all
    cdef bint keep_views = games.last_views is not None
    cdef int8_t[::1] scratch = zeros(0 if keep_views else cells, sizeof(int8_t), "b")
    cdef Analysis analysis = acquire_analysis(
        boards.shape[1], boards.shape[2], games.topology, max_work
    )
    cdef Guesser guesser = Guesser(analysis, heuristics)
    cdef const int8_t* given
    cdef int8_t* view
    cdef Game game
    cdef Bitboards memory
    cdef Bitboards* bits = bitboards_for(&memory, boards.shape[1], boards.shape[2], games.topology)
    try:
        with nogil:
            for k in range(boards.shape[0]):
                given = &views[k * view_step, 0, 0]
                view = &last_views[k, 0, 0] if keep_views else &scratch[0]
                for cell in range(cells):
                    view[cell] = given[cell] + (given[cell] == FLAG)  # a flag becomes HIDDEN
                if states[k].status == PLAYING:
                    game = Game(&boards[k, 0, 0], view, &states[k])
                    states[k].status = play_game(analysis, guesser, &game, bits, keep_views)
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    finally:
        release_bitboards(bits)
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
    cdef int32_t rows = boards.shape[1], cols = boards.shape[2]
    cdef Analysis analysis = None  # On a large board, one takes longer to make than a game to play.
    cdef int8_t[::1] view = zeros(rows * cols, sizeof(int8_t), "b")
    cdef int32_t status, first_level = levels[0]
    cdef GameState state = GameState(0, start, 0, 0, PLAYING, first_level, levels[1])
    cdef Game game = Game(NULL, &view[0], &state)
    cdef const uint8_t* is_hole = NULL
    if holes is not None:
        is_hole = &holes[0, 0]
    cdef Py_ssize_t cell, k = 0
    cdef Bitboards memory
    cdef Bitboards* bits = bitboards_for(&memory, rows, cols, topology)
    if bits == NULL:  # Every game will need it, and this saves taking the GIL again.
        analysis = acquire_analysis(rows, cols, topology, max_work)
    try:
        with nogil:
            state.mines = count_mines(&boards[0, 0, 0], view.shape[0])
            while k < boards.shape[0]:
                game.board = &boards[k, 0, 0]
                state.logic = first_level
                memset(game.view, HIDDEN, view.shape[0])
                if is_hole != NULL:
                    for cell in range(view.shape[0]):
                        game.view[cell] = HOLE if is_hole[cell] else HIDDEN
                status = begin_game(&game, view.shape[0], bits, False, check_interrupt)
                if status == UNDECIDED:
                    if analysis is None:
                        with gil:
                            analysis = acquire_analysis(rows, cols, topology, max_work)
                    status = finish_game(analysis, None, &game, bits)
                if status == WON:
                    break
                k += 1
    finally:
        release_bitboards(bits)
    if analysis is not None:
        release_analysis(analysis)
    return (k, state.logic) if k < boards.shape[0] else None


cdef int32_t count_mines(const uint8_t* board, Py_ssize_t size) noexcept nogil:
    cdef int32_t mines = 0
    cdef Py_ssize_t cell
    for cell in range(size):
        mines += board[cell] == MINE
    return mines
