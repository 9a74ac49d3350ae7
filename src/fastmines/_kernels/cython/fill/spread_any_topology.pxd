# How the fill of bitboard.pxd spreads on any topology: by the steps to each neighbour.
#
# A word of zeros is cut into pieces that each lie in one row. A step then moves a whole piece at
# once: to another row, by a shift along it, and if the row wraps, by a second shift of a row's
# length for the cells that fell off its end. Steps that end close together in one row are taken at
# once.

from libc.stdint cimport uint32_t, uint64_t

from ..common.adjacency cimport Adjacency, Step, onto_axis
from ..common.bitmap cimport first_cells, whole_runs
from ..common.cpu cimport lowest_bit
from ..common.interrupt cimport Poll, poll_after
from .state cimport Fill, reach


cdef enum:
    CLOSE = 4  # how far apart such steps may end; a piece leaves so many bits free for them
    SCANS = 4  # of the whole board, forwards and backwards in turn


cdef inline void reach_piece(
    Fill* fill, Py_ssize_t row_start, Py_ssize_t cols, Py_ssize_t col, uint64_t piece
) noexcept nogil:
    """Mark those cells of a piece that are on the board, if its bit 0 is at `col` in a row."""
    if not -64 < col < cols:
        return
    if col < 0:
        piece, col = piece >> -col, 0
    piece = first_cells(piece, cols - col)
    if piece == 0:
        return
    cdef Py_ssize_t w = (row_start + col) >> 6
    cdef int shift = (row_start + col) & 63
    cdef uint64_t rest = (piece >> 1) >> (63 - shift)  # as C leaves a shift by 64 undefined
    reach(fill, w, piece << shift, fill.view != NULL)
    if rest:
        reach(fill, w + 1, rest, fill.view != NULL)


cdef inline void spread_piece(
    Fill* fill, const Adjacency* adjacency, Py_ssize_t row, Py_ssize_t col, uint64_t piece
) noexcept nogil:
    cdef Py_ssize_t target, start, k = 0, count = adjacency.step_counts[row & 1]
    cdef Py_ssize_t cols = adjacency.cols
    cdef const Step* steps = adjacency.steps[row & 1]
    cdef Step step
    cdef uint64_t cells
    while k < count:
        step, cells = steps[k], piece
        k += 1
        while k < count and steps[k].down == step.down and 0 < steps[k].right - step.right <= CLOSE:
            cells |= piece << (steps[k].right - step.right)
            k += 1
        target = onto_axis(row + step.down, adjacency.rows, adjacency.wraps_down)
        start = col + step.right
        if target >= 0:
            reach_piece(fill, target * cols, cols, start, cells)
            if adjacency.wraps_right:
                reach_piece(fill, target * cols, cols, start + cols, cells)
                reach_piece(fill, target * cols, cols, start - cols, cells)


cdef inline void spread_word(Fill* fill, Py_ssize_t w) noexcept nogil:
    """Spread from the reached zeros of word w."""
    cdef uint64_t piece, zeros = fill.zeros[w], seeds = fill.reached[w] & zeros
    cdef uint32_t cell, cols = <uint32_t>fill.adjacency.cols  # which divide faster in 32 bits
    cdef int first
    if fill.adjacency.has_runs:
        seeds = whole_runs(seeds, zeros & (zeros << 1) & ~fill.bitmaps.row_starts[w])
    fill.zeros[w] = zeros & ~seeds
    fill.reached[w] |= seeds
    while seeds:
        first = lowest_bit(seeds)
        cell = <uint32_t>(64 * w + first)
        piece = first_cells(seeds >> first, min(cols - cell % cols, 64 - CLOSE))
        seeds ^= piece << first
        spread_piece(fill, fill.adjacency, cell // cols, cell % cols, piece)


cdef inline bint spread_any_topology(Fill* job) noexcept nogil:
    """Work off the stack until the budget is spent; return whether any of it is left."""
    cdef Fill fill = job[0]  # a copy, which the compiler can keep in registers
    cdef Py_ssize_t height, budget = fill.budget
    while fill.top != fill.stack and budget > 0:
        height = fill.top - fill.stack
        budget -= height
        fill.stack, fill.round = fill.round, fill.stack
        fill.top = fill.stack
        while height:
            height -= 1
            spread_word(&fill, fill.round[height])
    job[0] = fill
    return fill.top != fill.stack


cdef inline int scan_any_topology(Fill* job, Poll poll) except -1 nogil:
    """Spread from most of the reached zeros by raster scans, for the reasons in raster.pxd.

    The stack would come back to a word each time that the front moved a step along it.
    """
    cdef Fill fill = job[0]
    cdef Py_ssize_t scan, k, w, unpolled = 0
    for scan in range(SCANS):
        for k in range(fill.bitmaps.words):
            w = k if scan % 2 == 0 else fill.bitmaps.words - 1 - k
            if fill.reached[w] & fill.zeros[w]:
                fill.top = fill.stack  # The caller stacks what is left.
                spread_word(&fill, w)
            poll_after(&unpolled, 64, poll)
    return 0
