# The entry for the chance of winning from each cell of one view.


def find_win_chances(
    const int8_t[:, ::1] view not None,
    topology,
    int32_t mines,
    int64_t max_work,
    int64_t budget,
    double[:, ::1] out not None,
):
    """Write the chance of winning by clicking each cell, or NaN if it is open or a hole."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    cdef Endgame endgame = Endgame(analysis)
    cdef int32_t[::1] cells = zeros(analysis.knowledge.size, sizeof(int32_t), "i")
    cdef int32_t[::1] wins = zeros(analysis.knowledge.size, sizeof(int32_t), "i")
    cdef double* chances = &out[0, 0]
    cdef int32_t k, kind, count, best = 1
    cdef double total
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        analysis.compute_risks()
        analysis.mark_certain()
        analysis.recount()
        count = list_endgame_cells(analysis, cells)
        if not (endgame.start(&cells[0], count, budget) and endgame.count_wins(&wins[0])):
            with gil:
                raise too_much_work(max_work)

        # Any other safe cell changes nothing, so it is worth as much as the best move.
        total = endgame.layouts.count
        for k in range(count):
            best = max(best, wins[k])
        for k in range(view.shape[0] * view.shape[1]):
            poll_at(analysis.knowledge, k)
            kind = analysis.knowledge.cells[to_walled(analysis.knowledge, k)].kind
            chances[k] = 0 if kind == MINED else best / total if kind == CLEAR else NAN
        for k in range(count):
            chances[from_walled(analysis.knowledge, cells[k])] = wins[k] / total
    release_analysis(analysis)


cdef int32_t list_endgame_cells(Analysis analysis, int32_t[::1] cells) noexcept nogil:
    """List the unknown cells, and the safe ones beside them; return how many."""
    cdef int32_t cell, count = 0
    cdef CellState state
    for cell in range(analysis.knowledge.size):
        state = analysis.knowledge.cells[cell]
        if state.kind == UNKNOWN or (state.kind == CLEAR and state.unknown):
            cells[count] = cell
            count += 1
    return count
