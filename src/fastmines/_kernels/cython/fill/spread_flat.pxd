# How the fill of bitboard.pxd spreads on a flat board: through a word with a few shifts.
#
# common/bitmap.pxd shows the bitmaps of bits. As there, diagrams have bit 0 on the left. `game`
# says whether the fill is a game's. It is a constant, so that the compiler makes a loop for each
# case.

from libc.stdint cimport uint64_t

from ..common.bitmap cimport whole_runs
from .state cimport Fill, reach


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(spread_flat)"""
    int spread_flat_avx2(void* job)


cdef inline void reach_row(
    Fill* fill, Py_ssize_t start, uint64_t cells, uint64_t before, uint64_t after, bint game
) noexcept nogil:
    """Mark some of the 66 cells from `start - 1` on, which straddle two or three words.

    `cells` has the 64 in the middle. `before` and `after`, each 0 or 1, are the two at the ends.
    """
    cdef Py_ssize_t w = start >> 6
    cdef int shift = start & 63
    if shift == 0:
        reach(fill, w - 1, before << 63, game)
        reach(fill, w, cells, game)
        reach(fill, w + 1, after, game)
    else:
        reach(fill, w, (cells << shift) | (before << (shift - 1)), game)
        reach(fill, w + 1, (cells >> (64 - shift)) | (after << shift), game)


cdef inline uint64_t whole_columns(uint64_t cells, uint64_t zeros, Py_ssize_t cols) noexcept nogil:
    """Extend cells up and down through the zeros of a word that holds several rows.

    This is the Kogge-Stone fill again, in steps of 1, 2, 4 and more rows.
    """
    cdef uint64_t up = zeros, down = zeros
    cdef Py_ssize_t step = cols
    while step < 64:
        cells |= ((cells >> step) & up) | ((cells << step) & down)
        up &= up >> step
        down &= down << step
        step *= 2
    return cells


cdef inline void spread_word(Fill* fill, Py_ssize_t w, bint game) noexcept nogil:
    """Spread from the reached zeros of word w: through the word, then to those around it."""
    cdef Py_ssize_t cols = fill.bitmaps.cols
    cdef uint64_t zeros = fill.zeros[w], seeds = fill.reached[w] & zeros
    cdef uint64_t has_left = ~fill.bitmaps.row_starts[w]
    cdef uint64_t has_right = (has_left >> 1) | ((~fill.bitmaps.row_starts[w + 1]) << 63)
    cdef uint64_t runs  # the zeros of this word that are connected to a seed
    cdef uint64_t wide  # those, and the cells on their left and right
    cdef uint64_t vertical  # the columns that they reach in the rows above and below
    cdef uint64_t before, after  # whether they reach the cell before the word, and the one after
    while True:
        runs = whole_runs(seeds, zeros & (zeros << 1) & has_left)
        wide = runs | ((runs & has_left) >> 1) | ((runs & has_right) << 1)
        vertical = wide if fill.diagonal else runs
        if cols >= 64:
            break
        # On a narrow board the word holds other rows too. Go on until nothing is added.
        seeds = runs | (((vertical << cols) | (vertical >> cols)) & zeros)
        if seeds == runs:
            break
        seeds = whole_columns(seeds, zeros, cols)
    fill.zeros[w] = zeros & ~runs
    fill.reached[w] |= wide

    before, after = runs & has_left & 1, (runs & has_right) >> 63
    reach(fill, w - 1, before << 63, game)
    reach(fill, w + 1, after, game)
    before, after = before & fill.diagonal, after & fill.diagonal
    reach_row(fill, 64 * w - cols, vertical, before, after, game)
    reach_row(fill, 64 * w + cols, vertical, before, after, game)


cdef inline int spread_flat "spread_flat"(void* job) noexcept nogil:
    """Work off the stack until the budget is spent; return whether any of it is left."""
    cdef Fill fill = (<Fill*>job)[0]  # a copy, which the compiler can keep in registers
    cdef Py_ssize_t height, budget = fill.budget
    while fill.top != fill.stack and budget > 0:
        height = fill.top - fill.stack
        budget -= height
        fill.stack, fill.round = fill.round, fill.stack
        fill.top = fill.stack
        while height:
            height -= 1
            if fill.view == NULL:
                spread_word(&fill, fill.round[height], False)
            else:
                spread_word(&fill, fill.round[height], True)
    (<Fill*>job)[0] = fill
    return fill.top != fill.stack
