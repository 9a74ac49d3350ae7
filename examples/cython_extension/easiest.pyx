# cython: freethreading_compatible=True
"""Search a seed's expert boards for the one with the least 3BV, without the GIL."""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from fastmines cimport capi


def easiest(uint64_t seed, uint64_t size):
    """Return the index and 3BV of the easiest of the first `size` boards."""
    cdef uint8_t[16 * 30] grid
    cdef capi.Key key
    cdef capi.Stats stats
    cdef uint64_t index, best = 0
    cdef int64_t least = 16 * 30
    with nogil:
        capi.make_key(seed, 0, &key)
        for index in range(size):
            capi.place_mines(16, 30, 99, &key, index, capi.KEEP_NONE, 0, 0, grid)
            if capi.board_stats(grid, 16, 30, &stats) != capi.OK:
                raise MemoryError
            if stats.bbbv < least:
                best, least = index, stats.bbbv
    return best, least
