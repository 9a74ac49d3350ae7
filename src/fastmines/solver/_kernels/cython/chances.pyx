"""The entry point for the chance of winning from each cell of one view."""

from libc.stdint cimport int8_t, int32_t, int64_t

from .counting.analysis cimport Analysis
from .counting.buffer cimport zeros
from .counting.knowledge cimport CLEAR, MINED, UNKNOWN, CellState, poll_at, unwalled, walled
from .counting.pool cimport acquire_analysis, release_analysis
from .playing.endgame cimport Endgame

from fastmines.solver._kernels.errors import too_much_work


def find_win_chances(
    const int8_t[:, ::1] view not None,
    int32_t mines,
    int64_t max_work,
    int64_t budget,
    double[:, ::1] out not None,
):
    """Write the chance of winning by clicking each cell. What open cells get is unspecified."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], max_work)
    cdef Endgame endgame = Endgame(analysis)
    cdef int32_t[::1] cells = zeros(analysis.knowledge.size, sizeof(int32_t), "i")
    cdef int32_t[::1] wins = zeros(analysis.knowledge.size, sizeof(int32_t), "i")
    cdef double* chances = &out[0, 0]
    cdef int32_t k, count, best = 1
    cdef double total
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        analysis.compute_risks()
        analysis.mark_certain()
        analysis.recount()
        count = list_cells(analysis, cells)
        if not (endgame.start(&cells[0], count, budget) and endgame.count_wins(&wins[0])):
            with gil:
                raise too_much_work(max_work)

        # Any other safe cell changes nothing, so it is worth as much as the best move.
        total = endgame.layouts.count
        for k in range(count):
            best = max(best, wins[k])
        for k in range(view.shape[0] * view.shape[1]):
            poll_at(analysis.knowledge, k)
            chances[k] = best / total
            if analysis.knowledge.cells[walled(analysis.knowledge, k)].kind == MINED:
                chances[k] = 0
        for k in range(count):
            chances[unwalled(analysis.knowledge, cells[k])] = wins[k] / total
    release_analysis(analysis)


cdef int32_t list_cells(Analysis analysis, int32_t[::1] cells) noexcept nogil:
    """List the unknown cells, and the safe ones beside them; return how many."""
    cdef int32_t cell, count = 0
    cdef CellState state
    for cell in range(analysis.knowledge.size):
        state = analysis.knowledge.cells[cell]
        if state.kind == UNKNOWN or (state.kind == CLEAR and state.unknown):
            cells[count] = cell
            count += 1
    return count
