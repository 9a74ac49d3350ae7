# The shuffle of place.pyx, tuned for a board that fits in the cache and for one that does not.
#
# Both make the same draws as the plain loop there, and leave it the last few steps.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from ..common.cpu cimport prefetch, unlikely
from ..common.interrupt cimport POLL_CELLS, Poll
from ..common.rng cimport Stream, draw


cdef enum:
    SMALL = 1 << 14  # up to this many cells a random word holds four draws, and beyond it two
    AHEAD = 128  # draws made before any of them is used, on a large board


cdef inline Py_ssize_t draws_per_word(Py_ssize_t length) noexcept nogil:
    """Return how many draws one random word gives, in a shuffle of so many cells."""
    return 4 if length <= SMALL else 2


cdef inline uint64_t ceiling_of(uint64_t length) noexcept nogil:
    """Return a bound on the product of those draws' ranges, for `draw`."""
    return (length * length) * (length * length if length <= SMALL else 1)


cdef inline void move(
    uint8_t* cells, uint64_t i, const uint64_t* j, Py_ssize_t count, uint8_t mark
) noexcept nogil:
    """Make `count` steps of the shuffle from position i on, with the draws in `j`."""
    cdef Py_ssize_t k
    for k in range(count):
        cells[i + k] = cells[j[k]]
        cells[j[k]] = mark


cdef inline uint64_t shuffle_small(
    uint8_t* cells, uint64_t i, uint64_t end, uint8_t mark, Stream* stream
) noexcept nogil:
    """Here the limit is the number of stores, so the four cells of a word's draws move in one.

    That is wrong if a draw falls among those four positions, and then they move one by one.
    """
    cdef uint64_t[4] j
    cdef uint32_t moved
    cdef uint64_t ceiling = ceiling_of(end)
    cdef int k
    cdef Stream words = stream[0]  # a copy, which the compiler can keep in registers
    while i + 4 <= end:
        draw(&words, i, 4, ceiling, j)
        if unlikely(j[0] >= i or j[1] >= i or j[2] >= i or j[3] >= i):
            move(cells, i, j, 4, mark)
        else:
            moved = 0
            for k in range(4):
                moved += (<uint32_t>cells[j[k]]) << (8 * k)
                cells[j[k]] = mark
            memcpy(cells + i, &moved, 4)
        i += 4
    stream[0] = words
    return i


cdef inline Py_ssize_t shuffle_large(
    uint8_t* cells, uint64_t i, uint64_t end, uint8_t mark, Stream* stream, Poll poll
) except -1 nogil:
    """Here the limit is cache misses. Draws are made ahead and prefetched, so misses overlap."""
    cdef uint64_t[AHEAD] j
    cdef Py_ssize_t k
    while i + AHEAD <= end:
        for k in range(0, AHEAD, 2):
            draw(stream, i + k, 2, end * end, &j[k])
            prefetch(cells + j[k])
            prefetch(cells + j[k + 1])
        move(cells, i, j, AHEAD, mark)
        i += AHEAD
        if i % POLL_CELLS < AHEAD:  # it has just passed a multiple
            poll()
    return i


cdef inline Py_ssize_t shuffle_quickly(
    uint8_t* cells, Py_ssize_t i, Py_ssize_t end, uint8_t mark, Stream* stream, Poll poll
) except -1 nogil:
    """Make the steps from position i to nearly `end`; return the position of the next."""
    if end <= SMALL:
        return shuffle_small(cells, i, end, mark, stream)
    return shuffle_large(cells, i, end, mark, stream, poll)
