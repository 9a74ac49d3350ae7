# The neighbour count on any topology, by padding the grid, as `scipy.ndimage` does.
#
# A band of rows is copied with a margin, which holds zeros, or the far side of a wrapped board.
# Then every cell has its neighbours at the same offsets, and one vectorised loop adds them up.
# On a torus:
#
#     a b c d       l i j k l i
#     e f g h       d a b c d a
#     i j k l       h e f g h e
#                   l i j k l i
#                   d a b c d a
#
# The steps of a hexagon depend on whether its row is odd. But if each odd row starts a byte later
# than the row above would have it start, they come to the same offsets. That is a shear.

from libc.stdint cimport uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcmp, memcpy, memset

from ..common.adjacency cimport MOST_STEPS, Adjacency, Step, clear_holes, onto_axis
from ..common.cells cimport MINE
from ..common.interrupt cimport Poll, poll_after
from ..common.runtime cimport use_avx2


cdef struct PaddedCounter:  # scratch for counting any number of grids of one topology
    const Adjacency* adjacency
    Py_ssize_t above, beside  # the rows and the columns of the margin
    Py_ssize_t stride  # the length of a padded row
    bint sheared  # whether every second row starts a byte later, as hexagons need
    Py_ssize_t band  # how many rows are counted at a time
    Py_ssize_t[MOST_STEPS] offsets  # from a cell of `padded` to each neighbour, or else to a 0
    uint8_t* padded  # a band of the grid with its margin, and then as many zeros
    uint8_t* sums  # the band's counts, laid out as `padded` is
    Py_ssize_t length  # how many of those there are
    bint mark_mines  # whether a mine gets MINE in place of its count

cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(sum_band)"""
    int sum_band_avx2(void* job)

cdef enum:
    BAND_CELLS = 1 << 15  # about as many as are counted at a time, so that they stay in cache
    VECTOR = 32  # cells in an AVX2 register


cdef inline Py_ssize_t start_of(const PaddedCounter* counter, Py_ssize_t row) noexcept nogil:
    """Return where a band's row has its first cell. Its margin has the rows below 0."""
    cdef Py_ssize_t shear = ((row + 1) >> 1) + 1 if counter.sheared else 0
    return ((row + counter.above) * counter.stride) + counter.beside + shear


cdef inline void copy_cells(uint8_t* out, const uint8_t* cells, Py_ssize_t count) noexcept nogil:
    """Like `memcpy`, whose call would take longer than a short row does."""
    if 16 <= count <= 32:
        memcpy(out, cells, 16)
        memcpy(out + count - 16, cells + count - 16, 16)
    elif count == 1:
        out[0] = cells[0]
    else:
        memcpy(out, cells, count)


cdef inline void pad_band(
    PaddedCounter counter, const uint8_t* grid, Py_ssize_t first, Py_ssize_t count, bint in_place
) noexcept nogil:
    """Copy `count` rows from `first` on, with their margin."""
    cdef Py_ssize_t row, source, col, rows = counter.adjacency.rows, cols = counter.adjacency.cols
    cdef Py_ssize_t wrapped = counter.beside if counter.adjacency.wraps_right else 0
    cdef bint wraps_down = counter.adjacency.wraps_down
    cdef uint8_t* copy
    for row in range(-counter.above, count + counter.above):
        copy = counter.padded + start_of(&counter, row)
        source = onto_axis(first + row, rows, wraps_down)
        if source < 0:
            memset(copy - wrapped, 0, cols + 2 * wrapped)
            continue
        copy_cells(copy, grid + source * cols, cols)
        if in_place and source < first:  # That row is part of a board by now.
            for col in range(cols):
                copy[col] = copy[col] == MINE
        if wrapped:
            copy_cells(copy - wrapped, copy + cols - wrapped, wrapped)
            copy_cells(copy + cols, copy, wrapped)


cdef inline int sum_band "sum_band"(void* job) noexcept nogil:
    """Write `sums`; return whether the cells were all 0 or 1."""
    cdef PaddedCounter counter = (<PaddedCounter*>job)[0]  # a copy, which no store can change
    cdef const uint8_t* cells = counter.padded + start_of(&counter, 0)
    cdef uint8_t total, mark, seen = 0, marked = 1 if counter.mark_mines else 0xFF
    cdef Py_ssize_t k, n
    for k in range(counter.length):
        total = 0
        for n in range(MOST_STEPS):
            total += cells[k + counter.offsets[n]]
        mark = -(cells[k] == marked)  # a mask, as in box_filter.pxd
        counter.sums[k] = (total & ~mark) | (MINE & mark)
        seen |= cells[k]
    return seen <= 1


cdef inline int count_in_bands(
    PaddedCounter* counter, const uint8_t* grid, uint8_t* out, Poll poll
) except -1 nogil:
    """Count one grid; return whether it was all 0 or 1. `out` may be `grid`, if it marks mines."""
    cdef Py_ssize_t rows = counter.adjacency.rows, cols = counter.adjacency.cols
    cdef Py_ssize_t row, count, first = 0, unpolled = 0
    cdef PaddedCounter fixed = counter[0]
    cdef Py_ssize_t origin = start_of(&fixed, 0)
    cdef const uint8_t* sums
    cdef bint binary = True
    while first < rows:
        count = min(fixed.band, rows - first)
        pad_band(fixed, grid, first, count, grid == out)
        # Whole vectors run on into the margin, which is faster than stopping short.
        counter.length = start_of(&fixed, count - 1) + cols - origin
        counter.length += -counter.length & (VECTOR - 1)
        binary &= sum_band_avx2(counter) if use_avx2 else sum_band(counter)
        for row in range(count):
            sums = fixed.sums + (start_of(&fixed, row) - origin)
            copy_cells(out + (first + row) * cols, sums, cols)
        first += count
        poll_after(&unpolled, count * fixed.stride, poll)
    return binary


cdef inline bint reserve_padded_counter(
    PaddedCounter* counter, const Adjacency* adjacency, bint mark_mines
) noexcept nogil:
    """Allocate scratch space; return whether there was memory."""
    cdef const Step* steps = adjacency.steps[0]
    cdef int n, count = adjacency.step_counts[0]
    counter.adjacency, counter.mark_mines = adjacency, mark_mines
    counter.sheared = count != adjacency.step_counts[1] or memcmp(
        steps, adjacency.steps[1], count * sizeof(Step)
    )
    counter.above, counter.beside = adjacency.above, adjacency.beside
    counter.stride = adjacency.cols + 2 * counter.beside
    # It is even, so that each band's first row is. A margin should not outweigh it.
    counter.band = 2 * max(BAND_CELLS // (2 * counter.stride), counter.above, 1)
    counter.band = min(counter.band, adjacency.rows)

    cdef Py_ssize_t origin = start_of(counter, 0)
    cdef Py_ssize_t size = start_of(counter, counter.band + counter.above) + VECTOR
    for n in range(MOST_STEPS):
        counter.offsets[n] = size
        if n < count:
            counter.offsets[n] = start_of(counter, steps[n].down) + steps[n].right - origin
    counter.padded = <uint8_t*>calloc(3, size)
    counter.sums = counter.padded + 2 * size if counter.padded != NULL else NULL
    return counter.padded != NULL


cdef inline void release_padded_counter(PaddedCounter* counter) noexcept nogil:
    free(counter.padded)
    counter.padded = NULL


cdef inline int count_padded(
    const Adjacency* adjacency, const uint8_t* grids, Py_ssize_t size, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil:
    """Count grids that lie end to end; return whether their cells were all 0 or 1."""
    cdef Py_ssize_t k, unpolled = 0, cells = adjacency.rows * adjacency.cols
    cdef PaddedCounter counter
    cdef bint binary = True
    if not reserve_padded_counter(&counter, adjacency, mark_mines):
        raise MemoryError("no memory for the count")
    try:
        for k in range(size):
            binary &= count_in_bands(&counter, grids + k * cells, out + k * cells, poll)
            clear_holes(adjacency, out + k * cells)
            poll_after(&unpolled, cells, poll)
    finally:
        release_padded_counter(&counter)
    return binary
