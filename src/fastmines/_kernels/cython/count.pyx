"""The neighbour count: a 3x3 box filter, in one pass that the compiler vectorises.

The grid is one flat run, cut into blocks that ignore where rows end, so that a narrow
board fills the vectors as well as a wide one. A mask stops the sums at the board's sides.
"""

from libc.string cimport memcpy, memset

from .cells cimport MINE
from .cpu cimport use_avx2
from .interrupt cimport POLL_CELLS, check_interrupt


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(sum_block)"""
    int sum_block_avx2(void* job)


cdef inline int sum_block "sum_block"(void* job) noexcept nogil:
    """Count the block in hand; return whether its cells were all 0 or 1."""
    cdef Counter* counter = <Counter*>job
    cdef const uint8_t* above = counter.above
    cdef const uint8_t* here = counter.here
    cdef const uint8_t* below = counter.below
    cdef const uint8_t* joined = counter.joined
    cdef uint8_t* out = counter.out
    cdef Py_ssize_t k, length = counter.length
    cdef uint8_t left, right, total, mine, mark, seen = 0
    cdef uint8_t marked = 1 if counter.mark_mines else 0xFF
    for k in range(length):
        mine = here[k + 1]
        left = above[k] + here[k] + below[k]
        right = above[k + 2] + here[k + 2] + below[k + 2]
        total = (left & joined[k]) + above[k + 1] + below[k + 1] + (right & joined[k + 1])
        mark = -(mine == marked)  # a mask: Clang would not vectorise an `if`
        out[k] = (total & ~mark) | (MINE & mark)
        seen |= mine
    return seen <= 1


cdef inline void mask_sides(Counter* counter, Py_ssize_t column) noexcept nogil:
    cdef Py_ssize_t cols = counter.cols, length = min(counter.cells, BLOCK)
    cdef Py_ssize_t row_start = cols - column if column else 0
    counter.column = column
    memset(counter.joined, 0xFF, length + 1)
    while row_start <= length:
        counter.joined[row_start] = 0
        row_start += cols


cdef void prepare(
    Counter* counter, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines
) noexcept nogil:
    counter.cells, counter.mark_mines, counter.padded = rows * cols, mark_mines, NULL
    counter.cols = rows if cols == 1 else cols  # a column is the same memory as a row
    mask_sides(counter, 0)
    if counter.cells <= BLOCK:
        counter.padded = &counter.spare[counter.cols + 1]
        memset(counter.spare, 0, counter.cols + 1)
        memset(counter.padded + counter.cells, 0, counter.cols + 1)


cdef inline const uint8_t* window(
    Counter* counter, int row, const uint8_t* grid, Py_ssize_t at, bint in_place
) noexcept nogil:
    """Return row -1, 0 or 1 of the input to the block at `at`; a copy only if it must be."""
    cdef Py_ssize_t start = at - 1 + row * counter.cols, length = counter.length + 2
    cdef Py_ssize_t k, begin = max(start, 0), end = min(start + length, counter.cells)
    cdef uint8_t* copy = &counter.spare[(row + 1) * (BLOCK + 2)]
    if end - begin == length and not in_place:
        return grid + start
    memset(copy, 0, length)
    if begin < end:
        memcpy(copy + (begin - start), grid + begin, end - begin)
    if in_place:  # what lies before the block is a board by now
        for k in range(min(at - start, length)):
            copy[k] = copy[k] == MINE
    return copy


cdef int count(
    Counter* counter, const uint8_t* grid, uint8_t* out, Py_ssize_t start, Py_ssize_t stop,
    Poll poll,
) except -1 nogil:
    """Count cells `start` to `stop`; return whether they were all 0 or 1.

    `out` may be `grid` itself when the whole of it becomes a board.
    """
    cdef Py_ssize_t cols = counter.cols
    cdef bint binary = True
    while start < stop:
        counter.out, counter.length = out + start, min(stop - start, BLOCK)
        if counter.padded != NULL:
            if grid != counter.padded:
                memcpy(counter.padded, grid, counter.cells)
            counter.here = counter.padded + start - 1
            counter.above, counter.below = counter.here - cols, counter.here + cols
        else:
            counter.above = window(counter, -1, grid, start, grid == out)
            counter.here = window(counter, 0, grid, start, grid == out)
            counter.below = window(counter, 1, grid, start, grid == out)
        if counter.column != (start % cols if start else 0):
            mask_sides(counter, start % cols)
        binary &= sum_block_avx2(counter) if use_avx2 else sum_block(counter)
        start += BLOCK
        if start % POLL_CELLS < BLOCK:
            poll()
    return binary


def count_neighbors(
    const uint8_t[:, :, ::1] grids not None,
    uint8_t[:, :, ::1] out not None,
    Py_ssize_t start,
    Py_ssize_t stop,
    bint mark_mines,
):
    """Count cells `start` to `stop` of each grid; return whether they were all 0 or 1."""
    cdef Counter counter
    cdef Py_ssize_t k
    cdef bint binary = True
    with nogil:
        prepare(&counter, grids.shape[1], grids.shape[2], mark_mines)
        for k in range(grids.shape[0]):
            binary &= count(&counter, &grids[k, 0, 0], &out[k, 0, 0], start, stop, check_interrupt)
    return binary
