# The fill of a board of square cells that wraps: the flat fill, carried on across the edges.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from ..common.adjacency cimport Adjacency
from ..common.bitmap cimport find_distant, pack_grid
from ..common.edges cimport next_on_edge, wrap_zeros
from ..common.runtime cimport check_interrupt
from .bitboard cimport flood, spread_again, unpack_reached
from .state cimport Fill


cdef inline int fill_wrapped(
    Fill* fill, const Adjacency* torus, const Adjacency* spread, const uint8_t* grid,
    Py_ssize_t cell, uint8_t* mask,
) except -1 nogil:
    """Do as `fill_plane` does. Then the edges' zeros spread again, to all their neighbours."""
    cdef size_t size = fill.bitmaps.words * sizeof(uint64_t)
    cdef uint64_t* zeros = <uint64_t*>malloc(size)  # The fill drops each that it spreads from.
    cdef Py_ssize_t edge = 0, unpolled = 0
    if zeros == NULL:
        raise MemoryError("no memory for the flood fill")
    try:
        if not pack_grid(&fill.bitmaps, grid, fill.zeros, check_interrupt):
            return False
        find_distant(&fill.bitmaps, fill.zeros, fill.reached, fill.zeros, check_interrupt)
        wrap_zeros(torus, grid, fill.zeros)
        memcpy(zeros, fill.zeros, size)
        memset(fill.reached, 0, size)
        flood(fill, cell, check_interrupt)
        while edge < fill.bitmaps.cells:
            fill.zeros[edge >> 6] |= zeros[edge >> 6] & (1ULL << (edge & 63))
            edge = next_on_edge(torus, edge, &unpolled)
        fill.adjacency = spread
        spread_again(fill, check_interrupt)
        unpack_reached(fill, mask, check_interrupt)
    finally:
        free(zeros)
    return True
