"""The entry points that take a batch of views, with one Analysis and one release of the GIL.

Each stops at the first board that fails, and returns its index and its error.
"""

from libc.math cimport NAN
from libc.stdint cimport int8_t, int32_t, int64_t
from libc.string cimport memchr

from fastmines._kernels.cython.common.cells cimport MINE
from fastmines._kernels.cython.common.interrupt cimport poll_after
from fastmines._kernels.cython.common.runtime cimport check_interrupt

from .counting.analysis cimport Analysis
from .counting.knowledge cimport unwalled
from .counting.pool cimport acquire_analysis, release_analysis
from .playing.guess cimport Guesser
from .queries cimport copy_risks, first_safe_cell, guess_cell

from fastmines.solver._kernels.errors import BOARD_ERRORS


cdef struct Move:  # an element of the dtype records.MOVE, against which Cython checks it
    int64_t cell  # `row * cols + col`, or -1 if the game is over
    double risk  # the chance of a mine there, or NaN


def find_batch_risks(
    const int8_t[:, :, ::1] views not None,
    topology,
    const int32_t[::1] mines not None,
    bint trust_flags,
    int64_t max_work,
    double[:, :, ::1] out not None,
):
    """Write the chance of a mine in each cell of each view, or NaN all over a lost game."""
    cdef Analysis analysis = acquire_analysis(views.shape[1], views.shape[2], topology, max_work)
    cdef Py_ssize_t cell, k = 0, unpolled = 0, cells = views.shape[1] * views.shape[2]
    cdef double* risks
    try:
        with nogil:
            for k in range(views.shape[0]):
                risks = &out[k, 0, 0]
                if memchr(&views[k, 0, 0], MINE, cells):
                    for cell in range(cells):
                        risks[cell] = NAN
                else:
                    analysis.start(&views[k, 0, 0], mines[k], trust_flags)
                    copy_risks(analysis, risks)
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    release_analysis(analysis)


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
                    cell = first_safe_cell(analysis)
                    if cell:
                        out[k] = Move(unwalled(analysis.knowledge, cell), 0)
                    elif analysis.knowledge.unknown:
                        cell = guess_cell(analysis, guesser)
                        out[k] = Move(unwalled(analysis.knowledge, cell), analysis.risks[cell])
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    release_analysis(analysis)
