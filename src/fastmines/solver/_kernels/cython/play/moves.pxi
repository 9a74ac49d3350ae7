# The entries for the move to make in a view, or in each of a batch.
#
# A batch stops at the first board that fails, and returns its index and its error.


cdef struct Move:  # an element of the dtype records.MOVE, against which Cython checks it
    int64_t cell  # `row * cols + col`, or -1 if the game is over
    double risk  # the chance of a mine there, or NaN


def choose_move(
    const int8_t[:, ::1] view not None, topology, int32_t mines, int heuristics, int64_t max_work
):
    """Return (`row * cols + col`, risk) of the move to make, or None if no cell can be safe."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    cdef Guesser guesser
    cdef int32_t cell
    cdef double risk = 0
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        cell = find_safe_cell(analysis, &view[0, 0])
    if not cell and analysis.knowledge.unknown:
        guesser = Guesser(analysis, heuristics)  # only now, as most moves need none
        with nogil:
            cell = guess_cell(analysis, guesser)
        risk = analysis.risks[cell]
    move = (from_walled(analysis.knowledge, cell), risk) if cell else None
    release_analysis(analysis)
    return move


def choose_batch_moves(
    const int8_t[:, :, ::1] views not None,
    topology,
    const int32_t[::1] mines not None,
    int heuristics,
    int64_t max_work,
    Move[::1] out not None,
):
    """Write a `records.MOVE` for each view."""
    cdef Analysis analysis = acquire_analysis(views.shape[1], views.shape[2], topology, max_work)
    cdef Guesser guesser = Guesser(analysis, heuristics)
    cdef Py_ssize_t k = 0, unpolled = 0, cells = views.shape[1] * views.shape[2]
    cdef int32_t cell
    try:
        with nogil:
            for k in range(views.shape[0]):
                out[k] = Move(-1, NAN)
                if not memchr(&views[k, 0, 0], MINE, cells):
                    analysis.start(&views[k, 0, 0], mines[k], False)
                    cell = find_safe_cell(analysis, &views[k, 0, 0])
                    if cell:
                        out[k] = Move(from_walled(analysis.knowledge, cell), 0)
                    elif analysis.knowledge.unknown:
                        cell = guess_cell(analysis, guesser)
                        out[k] = Move(from_walled(analysis.knowledge, cell), analysis.risks[cell])
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    release_analysis(analysis)


cdef int32_t find_safe_cell(Analysis analysis, const int8_t* view) except -1 nogil:
    """After `start`, return the plain move, or else the first safe cell, walled.

    If there is none, return 0, with all that is certain marked.
    """
    cdef int32_t cell
    if analysis.knowledge.is_flat:
        cell = <int32_t>plain_move(view, analysis.knowledge.rows, analysis.knowledge.cols)
        if cell >= 0:
            return to_walled(analysis.knowledge, cell)
    analysis.compute_risks()
    analysis.mark_certain()
    for cell in range(analysis.knowledge.size):
        if analysis.knowledge.cells[cell].kind == CLEAR:
            return cell
    return 0


cdef int32_t guess_cell(Analysis analysis, Guesser guesser) except -1 nogil:
    """After `find_safe_cell` has found none, return a guess, whose risk is then in `risks`."""
    analysis.recount()
    return guesser.guess()
