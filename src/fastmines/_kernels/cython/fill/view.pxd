# The fill of a game in progress, which opens cells of its view.
#
# It reads the board only in the words that the click reaches, so a move costs what it opens.

from libc.stdint cimport int8_t, uint8_t, uint64_t
from libc.string cimport memset

from ..common.cells cimport HIDDEN
from ..common.cpu cimport pack, popcount, unpack
from ..common.interrupt cimport Poll
from ..common.runtime cimport use_avx2
from .bitboard cimport flood
from .state cimport Fill, overhang


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(open_reached)"""
    int open_reached_avx2(void* job)


cdef inline uint64_t open_cells(
    Fill* fill, Py_ssize_t start, Py_ssize_t cells, uint64_t chosen
) noexcept nogil:
    """Open the chosen cells that are hidden, of up to 64 from `start` on, and return them."""
    cdef uint8_t[64] reached, opens
    cdef const uint8_t* board = fill.board + start
    cdef int8_t* view = fill.view + start
    cdef Py_ssize_t k
    unpack(chosen, reached)
    memset(opens, 0, 64)
    for k in range(cells):
        opens[k] = reached[k] & (view[k] == HIDDEN)
        view[k] ^= (view[k] ^ board[k]) & -opens[k]  # board[k] if it opens, with no branch
    return pack(opens)


cdef inline int open_reached "open_reached"(void* job) noexcept nogil:
    """Open the hidden cells that the fill reached; return how many, and keep only those marked."""
    cdef Fill* fill = <Fill*>job
    cdef Py_ssize_t n, w
    cdef int back, opened = 0
    for n in range(fill.visits):
        w = fill.visited[n]
        back = overhang(fill, w)
        if fill.bitmaps.cells < 64:
            fill.reached[w] = open_cells(fill, 0, fill.bitmaps.cells, fill.reached[w])
        else:
            fill.reached[w] = open_cells(fill, 64 * w - back, 64, fill.reached[w] << back) >> back
        opened += popcount(fill.reached[w])
    return opened


cdef inline Py_ssize_t fill_view(
    Fill* fill, const uint8_t* board, int8_t* view, Py_ssize_t cell, Poll poll
) except -1 nogil:
    """Open a game's view from a hidden zero; return how many cells opened.

    It costs what it opens, and an interruption comes before the view has changed. Until the next
    fill, the `visited` words of `reached` mark the cells that opened.
    """
    cdef Py_ssize_t n
    for n in range(fill.visits):  # wipe only what the last fill marked
        fill.reached[fill.visited[n]] = 0
    fill.board, fill.view, fill.visits = board, view, 0
    flood(fill, cell, poll)
    return open_reached_avx2(fill) if use_avx2 else open_reached(fill)
