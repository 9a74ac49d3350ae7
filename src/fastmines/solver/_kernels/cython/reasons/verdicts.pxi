# The verdict on a move, from the view alone. The twin states the rules.
#
# A batch stops at the first board that fails, and returns its index and its error.


cdef enum:  # the actions, as in records.py
    REVEAL, TOGGLE_FLAG, CHORD

cdef enum:  # the verdicts, as in records.py
    PROVED, FORCED, NEEDLESS, BLUNDER, WASTED

cdef struct JudgedMove:  # an element of records.JUDGED_MOVE, against which Cython checks it
    int32_t cell  # `row * cols + col`
    int32_t action  # REVEAL to CHORD
    int32_t verdict  # PROVED to WASTED
    int32_t logic  # the level that settles the cell
    double risk  # the chance that the move is wrong
    double least_risk  # that of the safest move

cdef double RISK_TIE = policy.TIE


def judge_move(
    const int8_t[:, ::1] view not None,
    topology,
    int32_t mines,
    int32_t cell,
    int32_t action,
    int64_t max_work,
):
    """Return the verdict, level, risk and least risk of a move."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    cdef JudgedMove move = JudgedMove(cell, action, WASTED, SINGLE, 0, 0)
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        write_verdict(analysis, &move)
    release_analysis(analysis)
    return move.verdict, move.logic, move.risk, move.least_risk


def judge_batch_moves(
    const int8_t[:, :, ::1] views not None,
    topology,
    const int32_t[::1] mines not None,
    int64_t max_work,
    JudgedMove[::1] moves not None,
):
    """Complete a `records.JUDGED_MOVE` for each view."""
    cdef Analysis analysis = acquire_analysis(views.shape[1], views.shape[2], topology, max_work)
    cdef Py_ssize_t k = 0, unpolled = 0, cells = views.shape[1] * views.shape[2]
    try:
        with nogil:
            for k in range(views.shape[0]):
                moves[k] = JudgedMove(moves[k].cell, moves[k].action, WASTED, SINGLE, 0, 0)
                if not memchr(&views[k, 0, 0], MINE, cells):
                    analysis.start(&views[k, 0, 0], mines[k], False)
                    write_verdict(analysis, &moves[k])
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    release_analysis(analysis)


cdef int write_verdict(Analysis analysis, JudgedMove* move) except -1 nogil:
    """After `start`, judge a move that is WASTED so far, and leave it so if it changes nothing."""
    cdef int32_t[8] cells
    cdef int32_t cell = to_walled(analysis.knowledge, move.cell)
    cdef int k, verdict, count = list_changed(analysis.knowledge, cell, move.action, cells)
    cdef Levels levels = first_levels(analysis)
    cdef ScaledFloat layouts = analysis.layouts
    if count == 0:
        return 0
    analysis.compute_risks()
    cdef double least = least_risk(analysis)
    if least == 1:  # No hidden cell can be safe, so the game is won.
        return 0
    analysis.write_risks()

    if move.action == TOGGLE_FLAG and analysis.knowledge.shown[cell] == HIDDEN:
        # A flag is wrong if its cell is safe, and no flag is ever needed.
        move.logic = level_of(analysis, &levels, cell)
        move.risk = 1 - analysis.risks[cell]
        if move.logic == GUESS:
            move.risk = uncertain(move.risk)
        move.verdict = verdict_on(move.risk, 0)
        return 0

    # Several cells are a chord's. It is judged by its worst cells, and fails if any is a mine.
    for k in range(count):
        move.risk = max(move.risk, analysis.risks[cells[k]])
    move.verdict = verdict = verdict_on(move.risk, least)
    for k in range(count):
        if verdict_on(analysis.risks[cells[k]], least) == verdict:
            move.logic = max(move.logic, level_of(analysis, &levels, cells[k]))
    if count > 1 and move.logic == GUESS:
        move.risk = risk_of_any(analysis, layouts, cells, count)
    move.least_risk = move.risk if move.risk - least <= RISK_TIE * least else least
    return 0


cdef inline int verdict_on(double risk, double least) noexcept nogil:
    if risk == 0:
        return PROVED
    if risk == 1:
        return BLUNDER
    return FORCED if least else NEEDLESS


cdef int list_changed(Knowledge knowledge, int32_t cell, int action, int32_t* out) noexcept nogil:
    """List the cells that a move clicks or flags; return how many."""
    cdef int8_t shown = knowledge.shown[cell]
    cdef const int32_t* around
    cdef int k, flags = 0, count = 0
    if action != CHORD:
        out[0] = cell
        return shown == HIDDEN or (shown == FLAG and action == TOGGLE_FLAG)
    if shown < 0:
        return 0
    around = around_of(knowledge, cell)
    for k in range(8):
        flags += knowledge.shown[cell + around[k]] == FLAG
        if knowledge.shown[cell + around[k]] == HIDDEN:
            out[count] = cell + around[k]
            count += 1
    return count if flags == shown else 0


cdef double least_risk(Analysis analysis) noexcept nogil:
    """After `compute_risks`, return the least risk of a cell that is not open, or 1 for none."""
    cdef double least = 1
    cdef Py_ssize_t k
    for k in range(analysis.knowledge.trail_size):
        if analysis.knowledge.cells[analysis.knowledge.trail[k]].kind == CLEAR:
            return 0
    for k in range(1, analysis.frontier.box_count):
        if analysis.frontier.boxes[k].size:
            least = min(least, analysis.frontier.boxes[k].risk)
    return least


cdef double risk_of_any(
    Analysis analysis, ScaledFloat layouts, const int32_t* cells, int count
) except -1 nogil:
    """Return the share of the layouts with a mine in any of some cells, which are left CLEAR."""
    cdef int k
    for k in range(count):
        if analysis.knowledge.cells[cells[k]].kind == UNKNOWN:
            analysis.knowledge.mark(cells[k], CLEAR)
    if not (analysis.knowledge.propagate() and analysis.count()):
        return 1
    return uncertain(1 - scaled_ratio(analysis.layouts, layouts))
