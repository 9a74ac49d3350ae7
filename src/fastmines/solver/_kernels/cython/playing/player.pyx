"""Playing whole games: unit propagation while it lasts, then an exact count, then a guess.

Only this file sees a board, and it passes on a number only when its cell is opened.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t

from fastmines._kernels.cython.cells cimport MINE
from fastmines._kernels.cython.interrupt cimport check_interrupt

from ..counting.analysis cimport Analysis
from ..counting.knowledge cimport CLEAR, POLL_MARKS, Knowledge, walled
from ..counting.pool cimport acquire_analysis, release_analysis
from .guess cimport Guesser


cdef inline uint8_t number_at(
    Knowledge knowledge, const uint8_t[:, ::1] board, int32_t cell
) noexcept nogil:
    """Return what a board has at a walled index."""
    return board[cell // knowledge.stride - 1, cell % knowledge.stride - 1]


cdef int open_clear_cells(
    Knowledge knowledge, const uint8_t[:, ::1] board, int32_t start
) except -1 nogil:
    """Open every CLEAR cell from `start` of the trail on, and all that this shows to be safe."""
    cdef int32_t cell
    while start < knowledge.trail_size:
        while start < knowledge.trail_size:
            cell = knowledge.trail[start]
            start += 1
            if start % POLL_MARKS == 0:
                check_interrupt()
            if knowledge.cells[cell].kind == CLEAR:
                knowledge.add_clue(cell, number_at(knowledge, board, cell))
        knowledge.propagate()
    return 0


cdef int play(
    Analysis analysis, Guesser guesser, const uint8_t[:, ::1] board, int32_t mines,
    Py_ssize_t start,
) except -1 nogil:
    """Play from a first click; return whether that wins. With no guesser, stop at a guess."""
    cdef int32_t trail_start, cell = walled(analysis.knowledge, start)
    analysis.knowledge.load(NULL, mines, False)
    if analysis.knowledge.unknown == mines:
        return True
    while number_at(analysis.knowledge, board, cell) != MINE:
        trail_start = analysis.knowledge.trail_size
        analysis.knowledge.mark(cell, CLEAR)
        while True:
            open_clear_cells(analysis.knowledge, board, trail_start)
            if analysis.knowledge.unknown == analysis.knowledge.mines_left:
                return True
            trail_start = analysis.knowledge.trail_size
            analysis.knowledge.drop_finished_clues()
            analysis.count()
            analysis.compute_risks()
            if not analysis.mark_certain():
                break
        if guesser is None:
            break
        cell = guesser.guess()
    return False


def play_boards(
    const uint8_t[:, :, ::1] boards not None,
    int32_t mines,
    Py_ssize_t start,
    int heuristics,
    int64_t max_work,
    uint8_t[::1] won not None,
):
    """Play each board from the cell `start`, and write whether it was won."""
    cdef Analysis analysis = acquire_analysis(boards.shape[1], boards.shape[2], max_work)
    cdef Guesser guesser = Guesser(analysis, heuristics)
    cdef Py_ssize_t k
    with nogil:
        for k in range(boards.shape[0]):
            won[k] = play(analysis, guesser, boards[k], mines, start)
    release_analysis(analysis)


def first_solvable(
    const uint8_t[:, :, ::1] boards not None, int32_t mines, Py_ssize_t start, int64_t max_work
):
    """Return the index of the first board that logic alone clears from `start`, or None."""
    cdef Analysis analysis = acquire_analysis(boards.shape[1], boards.shape[2], max_work)
    cdef Py_ssize_t k = 0
    with nogil:
        while k < boards.shape[0]:
            if play(analysis, None, boards[k], mines, start):
                break
            k += 1
    release_analysis(analysis)
    return k if k < boards.shape[0] else None
