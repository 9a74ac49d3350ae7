# Checking whole views against their boards, in one pass each.

cimport numpy as cnp
from libc.stdint cimport int8_t, int32_t, uint8_t

from ..common.cells cimport FLAG, HOLE, LOST, MINE, PLAYING, WON
from ..common.interrupt cimport POLL_CELLS, poll_after
from ..common.ndarrays cimport bytes_of
from ..common.runtime cimport check_interrupt


cdef struct Standing:  # an element of the dtype records.STANDING, against which Cython checks it
    int32_t mines  # on the board
    int32_t present  # how many cells are not holes
    int32_t safe_left  # how many safe cells are not open
    int32_t status  # PLAYING, WON or LOST


cdef int find_standing(
    const uint8_t* board, const int8_t* view, Py_ssize_t cells, Standing* out, Py_ssize_t* unpolled
) except -1 nogil:
    """Write where one game stands; return whether its view fits its board."""
    cdef Py_ssize_t k, start = 0, stop
    cdef int32_t mines = 0, holes = 0, safe_left = 0
    cdef uint8_t is_open, is_mine, is_hole, misfit = 0, hit = 0
    while start < cells:
        stop = min(start + POLL_CELLS, cells)
        for k in range(start, stop):  # with no branch, so that it is vectorised
            is_open, is_mine, is_hole = view[k] >= 0, board[k] == MINE, view[k] == HOLE
            misfit |= (is_open & (<uint8_t>view[k] != board[k])) | (is_hole & is_mine)
            hit |= is_open & is_mine
            mines += is_mine
            holes += is_hole
            safe_left += (is_open | is_mine | is_hole) ^ 1
        poll_after(unpolled, stop - start, check_interrupt)
        start = stop
    cdef int32_t status = LOST if hit else PLAYING if safe_left else WON
    out[0] = Standing(mines, <int32_t>cells - holes, safe_left, status)
    return not misfit


def fit_view(cnp.ndarray board not None, cnp.ndarray view not None):
    """Return where one game stands, and its flags; or None if its view does not fit its board.

    Both must be C-contiguous, and of one size.
    """
    cdef Py_ssize_t k, flags = 0, unpolled = 0, cells = cnp.PyArray_SIZE(board)
    cdef const int8_t* shown = <const int8_t*>bytes_of(view)
    cdef Standing found
    if not find_standing(bytes_of(board), shown, cells, &found, &unpolled):
        return None
    for k in range(cells):
        flags += shown[k] == FLAG
    return found.mines, found.present, found.safe_left, found.status, flags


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
        while k < boards.shape[0] and find_standing(
            &boards[k, 0, 0], &views[k * view_step, 0, 0], cells, &out[k], &unpolled
        ):
            k += 1
    return k if k < boards.shape[0] else None
