"""Checking whole views against their boards, in one pass each."""

from libc.stdint cimport int8_t, int32_t, uint8_t

from .cells cimport LOST, MINE, PLAYING, WON
from .interrupt cimport POLL_CELLS, check_interrupt, poll_after


cdef struct Standing:  # an element of the dtype records.STANDING, against which Cython checks it
    int32_t mines  # on the board
    int32_t safe_left  # how many safe cells are not open
    int32_t status  # PLAYING, WON or LOST


cdef int fit_view(
    const uint8_t* board, const int8_t* view, Py_ssize_t cells, Standing* out, Py_ssize_t* unpolled
) except -1 nogil:
    """Write where one game stands; return whether its view fits its board."""
    cdef Py_ssize_t k, start = 0, stop
    cdef int32_t mines = 0, safe_left = 0
    cdef uint8_t is_open, is_mine, misfit = 0, hit = 0
    while start < cells:
        stop = min(start + POLL_CELLS, cells)
        for k in range(start, stop):  # with no branch, so that it is vectorised
            is_open, is_mine = view[k] >= 0, board[k] == MINE
            misfit |= is_open & (<uint8_t>view[k] != board[k])
            hit |= is_open & is_mine
            mines += is_mine
            safe_left += (is_open | is_mine) ^ 1
        poll_after(unpolled, stop - start, check_interrupt)
        start = stop
    out[0] = Standing(mines, safe_left, LOST if hit else PLAYING if safe_left else WON)
    return not misfit


def fit_views(
    const uint8_t[:, :, ::1] boards not None,
    const int8_t[:, :, ::1] views not None,
    Standing[::1] out not None,
):
    """Write where each game stands; return the first whose view does not fit its board, or None.

    There is a view for each board, or one for them all.
    """
    cdef Py_ssize_t k = 0, unpolled = 0, cells = boards.shape[1] * boards.shape[2]
    cdef Py_ssize_t view_step = views.shape[0] > 1
    with nogil:
        while k < boards.shape[0] and fit_view(
            &boards[k, 0, 0], &views[k * view_step, 0, 0], cells, &out[k], &unpolled
        ):
            k += 1
    return k if k < boards.shape[0] else None
