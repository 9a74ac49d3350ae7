"""Whole games. Only this file sees a board, and it passes on a number only when it is opened."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from fastmines._kernels.cython.cells cimport MINE
from fastmines._kernels.cython.interrupt cimport check_interrupt

from ..counting.analysis cimport Analysis
from .guess cimport Guesser
from ..counting.position cimport CLEAR, POLL_MARKS, Position, unwalled, walled


cdef int open_clear_cells(Position position, const uint8_t* board, int32_t start) except -1 nogil:
    """Open every CLEAR cell from `start` of the trail on."""
    cdef int32_t cell
    while start < position.marks:
        while start < position.marks:
            cell = position.trail[start]
            start += 1
            if start % POLL_MARKS == 0:
                check_interrupt()
            if position.cells[cell].kind == CLEAR:
                position.show(cell, board[unwalled(position, cell)])
        position.propagate()
    return 0


cdef int play(
    Analysis analysis, Guesser guesser, const uint8_t* board, int32_t mines, Py_ssize_t start
) except -1 nogil:
    """Play from a first click; return whether that wins. With no guesser, stop at a guess."""
    cdef int32_t marks, cell = walled(analysis.position, start)
    analysis.position.load(NULL, mines, False)
    if analysis.position.unknown == mines:
        return True
    while board[unwalled(analysis.position, cell)] != MINE:
        marks = analysis.position.marks
        analysis.position.mark(cell, CLEAR)
        while True:
            open_clear_cells(analysis.position, board, marks)
            if analysis.position.unknown == analysis.position.mines_left:
                return True
            marks = analysis.position.marks
            analysis.position.drop_spent_clues()
            analysis.count()
            analysis.weigh()
            if not analysis.settle():
                break
        if guesser is None:
            break
        cell = guesser.guess()
    return False


def play_boards(
    const uint8_t[:, :, ::1] boards not None,
    int32_t mines,
    Py_ssize_t start,
    int ideas,
    int64_t max_work,
    uint8_t[::1] won not None,
):
    """Play each board from the cell `start`, and write whether it was won."""
    cdef Analysis analysis = Analysis(boards.shape[1], boards.shape[2], max_work)
    cdef Guesser guesser = Guesser(analysis, ideas)
    cdef Py_ssize_t k
    with nogil:
        for k in range(boards.shape[0]):
            won[k] = play(analysis, guesser, &boards[k, 0, 0], mines, start)


def first_solvable(
    const uint8_t[:, :, ::1] boards not None, int32_t mines, Py_ssize_t start, int64_t max_work
):
    """Return the position of the first board that logic alone clears from `start`, or None."""
    cdef Analysis analysis = Analysis(boards.shape[1], boards.shape[2], max_work)
    cdef Py_ssize_t k = 0
    with nogil:
        while k < boards.shape[0] and not play(analysis, None, &boards[k, 0, 0], mines, start):
            k += 1
    return k if k < boards.shape[0] else None
