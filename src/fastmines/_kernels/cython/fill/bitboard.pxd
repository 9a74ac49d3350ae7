# The flood fill, on an explicit stack whose entries are 64-cell words of a bitboard.
#
# It is the plain fill, a word at a time in place of a cell at a time: pop a word, spread through
# its zeros, mark the neighbouring cells, and push each word in which that marks a new zero.
# spread_flat.pxd spreads from a word of a flat board, and spread_any_topology.pxd from one of any
# other. If an opening proves large, raster.pxd does the bulk of it.
#
# No word is on the stack twice, so the stack has a known bound and never grows: a fill that
# has its scratch space cannot run out of memory half way. The stack is worked off in rounds,
# each pushing to a fresh one. That way a word gathers seeds from all sides before it is popped,
# and the work moves through memory as a front: twice as fast as always taking the newest word.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ..common.adjacency cimport Adjacency, clear_holes
from ..common.bitmap cimport find_distant, pack_grid
from ..common.cpu cimport unpack
from ..common.interrupt cimport POLL_WORDS, Poll
from ..common.runtime cimport check_interrupt, use_avx2
from ..count.zeros cimport find_zeros
from .raster cimport raster_scan, suits_raster
from .spread_any_topology cimport scan_any_topology, spread_any_topology
from .spread_flat cimport spread_flat, spread_flat_avx2
from .state cimport Fill, reach


cdef inline bint spread_for(Fill* fill, Py_ssize_t words) noexcept nogil:
    """Spread from about so many words; return whether any are left."""
    fill.budget = words
    if fill.adjacency != NULL:
        return spread_any_topology(fill)
    return spread_flat_avx2(fill) if use_avx2 else spread_flat(fill)


cdef inline int spread_again(Fill* fill, Poll poll) except -1 nogil:
    """Stack every word that has a reached zero to spread from, and finish the fill."""
    cdef int32_t* top = fill.stack
    cdef Py_ssize_t w
    for w in range(fill.bitmaps.words):
        top[0] = <int32_t>w
        top += (fill.reached[w] & fill.zeros[w]) != 0
    fill.top = top
    while spread_for(fill, POLL_WORDS):
        poll()
    return 0


cdef inline int flood(Fill* fill, Py_ssize_t cell, Poll poll) except -1 nogil:
    """Mark in `reached` all that a click on the cell opens."""
    cdef bint game = fill.view != NULL
    fill.top = fill.stack
    reach(fill, cell >> 6, 1ULL << (cell & 63), game)
    # A scan passes over the whole board, so first see that the opening is a fair share of it.
    if not game and suits_raster(&fill.bitmaps) and spread_for(fill, fill.bitmaps.words // 128):
        if fill.adjacency == NULL:
            raster_scan(&fill.bitmaps, fill.zeros, fill.reached, fill.diagonal, poll)
        else:
            scan_any_topology(fill, poll)
        return spread_again(fill, poll)
    while spread_for(fill, POLL_WORDS):
        poll()
    return 0


cdef inline int unpack_reached(const Fill* fill, uint8_t* mask, Poll poll) except -1 nogil:
    cdef uint8_t[64] tail
    cdef Py_ssize_t w, whole = fill.bitmaps.cells >> 6
    for w in range(whole):
        if w % POLL_WORDS == POLL_WORDS - 1:
            poll()
        unpack(fill.reached[w], mask + 64 * w)
    unpack(fill.reached[whole], tail)
    memcpy(mask + 64 * whole, tail, fill.bitmaps.cells & 63)
    return 0


cdef inline int fill_plane(
    Fill* fill, const uint8_t* grid, Py_ssize_t cell, uint8_t* mask, Poll poll
) except -1 nogil:
    """Mark what a click on the plane opens; return whether the grid was all 0 or 1."""
    if not pack_grid(&fill.bitmaps, grid, fill.zeros, poll):
        return False
    find_distant(&fill.bitmaps, fill.zeros, fill.reached, fill.zeros, poll)
    memset(fill.reached, 0, fill.bitmaps.words * sizeof(uint64_t))
    flood(fill, cell, poll)
    unpack_reached(fill, mask, poll)
    return True


cdef inline int fill_any_topology(
    Fill* fill, const Adjacency* counted, const Adjacency* spread, const uint8_t* grid,
    Py_ssize_t cell, uint8_t* mask,
) except -1 nogil:
    """The same on any topology, where the count finds the zeros."""
    if not find_zeros(counted, grid, mask):
        return False
    pack_grid(&fill.bitmaps, mask, fill.zeros, check_interrupt)
    if not spread.is_flat:
        fill.adjacency = spread
    flood(fill, cell, check_interrupt)
    unpack_reached(fill, mask, check_interrupt)
    clear_holes(counted, mask)
    return True
