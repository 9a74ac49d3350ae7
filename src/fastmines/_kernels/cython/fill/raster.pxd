# Raster scans, which do the bulk of a large flood fill with vector instructions.
#
# The stack of bitboard.pxd takes one word at a time, wherever it lies. A scan takes a strip of
# adjacent words at a time, in the order of memory, and so its loops are vectorised. A strip is no
# longer than a row, so the cells that it reaches in the next row are spread from later in that
# scan.
#
# Scans go down and up the board in turn. Each turn of a winding path would take another, so they
# stop when few words are left, and the stack finishes. This is Vincent's hybrid algorithm for
# morphological reconstruction. The bitmaps `zeros` and `reached` are those of state.pxd.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from ..common.bitmap cimport Bitmaps, above, below, on_left, on_right, whole_runs
from ..common.interrupt cimport Poll, poll_after
from ..common.runtime cimport use_avx2


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(spread_strip)"""
    int spread_strip_avx2(void* job)

cdef enum:
    LONGEST = 64  # the most words in a strip
    SPILL = 2  # a step sideways and a step to another row can each cross into one more word
    PAD = SPILL + 1  # words of zeros on each side of a strip's buffers, as shifts read one further
    SCANS = 4  # at most

cdef struct Strip:  # some adjacent words; the pointers into bitmaps are at the first of them
    Py_ssize_t words  # how many
    Py_ssize_t cols  # of the board
    bint diagonal  # whether the fill steps diagonally too
    uint64_t* zeros  # the zeros that the fill has yet to spread from
    uint64_t* reached  # the cells that the click opens, so far
    const uint64_t* row_starts  # the first cell of each row
    uint64_t[PAD + LONGEST + PAD] runs  # the strip's zeros that are connected to a reached one
    uint64_t[PAD + LONGEST + PAD] wide  # those, and the cells on their left and right


cdef inline bint suits_raster(const Bitmaps* bitmaps) noexcept nogil:
    """Whether a row has enough words to fill a few vectors."""
    return bitmaps.cols >= 8 * 64


cdef inline int spread_strip "spread_strip"(void* job) noexcept nogil:
    """Spread from a strip's reached zeros, along their runs and then one cell further all round.

    Return how many of its words had such a zero.
    """
    cdef Strip* strip = <Strip*>job
    cdef uint64_t* zeros = strip.zeros
    cdef uint64_t* reached = strip.reached
    cdef const uint64_t* row_starts = strip.row_starts
    cdef uint64_t* runs = &strip.runs[PAD]
    cdef uint64_t* wide = &strip.wide[PAD]
    cdef const uint64_t* vertical = wide if strip.diagonal else runs
    cdef Py_ssize_t w, words = strip.words, row = strip.cols >> 6, shift = strip.cols & 63
    cdef Py_ssize_t seeded = 0
    for w in range(words):
        seeded += (reached[w] & zeros[w]) != 0
    if seeded == 0:
        return 0
    for w in range(words):
        runs[w] = whole_runs(reached[w] & zeros[w], zeros[w] & (zeros[w] << 1) & ~row_starts[w])
        zeros[w] &= ~runs[w]
    for w in range(-SPILL, words + SPILL):
        wide[w] = runs[w] | on_left(runs, w, row_starts) | on_right(runs, w, row_starts)
        reached[w] |= wide[w]
    for w in range(-SPILL, words + SPILL):
        reached[w - row] |= below(vertical, w, shift)
    for w in range(-SPILL, words + SPILL):
        reached[w + row] |= above(vertical, w, shift)
    return <int>seeded


cdef inline int raster_scan(
    const Bitmaps* bitmaps, uint64_t* zeros, uint64_t* reached, bint diagonal, Poll poll
) except -1 nogil:
    """Spread from most of the reached zeros.

    The first and last rows are left to the stack, which spares the loops all bounds checks.
    """
    cdef Strip strip
    memset(&strip, 0, sizeof(Strip))
    strip.words = min(bitmaps.cols >> 6, LONGEST)
    strip.cols, strip.diagonal = bitmaps.cols, diagonal
    cdef Py_ssize_t margin = (bitmaps.cols >> 6) + SPILL
    cdef Py_ssize_t strips = (bitmaps.words - 2 * margin) // strip.words
    cdef Py_ssize_t scan, k, start, seeded, unpolled = 0
    for scan in range(SCANS):
        seeded = 0
        for k in range(strips):
            start = margin + strip.words * (k if scan % 2 == 0 else strips - 1 - k)
            strip.zeros, strip.reached = zeros + start, reached + start
            strip.row_starts = bitmaps.row_starts + start
            seeded += spread_strip_avx2(&strip) if use_avx2 else spread_strip(&strip)
            poll_after(&unpolled, 64 * strip.words, poll)
        if scan > 0 and seeded < bitmaps.words // 4:
            break
    return 0
