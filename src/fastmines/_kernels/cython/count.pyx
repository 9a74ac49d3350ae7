"""The neighbour count: a 3x3 box filter, in one vectorised pass.

The grid is one flat array of cells, in which the neighbours of cell k are k - 1 and k + 1, and
those three a row before and a row after. So the loop ignores where rows end, and a narrow board
fills the vectors as well as a wide one. A batch of small grids is a single array too. Masks stop
the sums at the edges. For two grids of 2x3:

    cells       a b c d e f  A B C D E F
    has_left    . x x . x x  . x x . x x     so d does not count c
    has_above   . . . x x x  . . . x x x     so A does not count d
    has_below   x x x . . .  x x x . . .

The array is cut into blocks of whole rows or whole grids where it can be, so that one set of
masks serves them all.
"""

from libc.stdint cimport uintptr_t
from libc.string cimport memcpy, memset

from .cells cimport MINE
from .cpu cimport use_avx2
from .interrupt cimport POLL_CELLS, check_interrupt, poll_after


cdef inline bint sum_cells(const Block* block, Py_ssize_t start, bint several) noexcept nogil:
    """Count the block's cells from `start` on; return whether they were all 0 or 1.

    `several` says whether it holds several grids. It is a constant, so that each case gets a loop
    with no branch, which the compiler vectorises.
    """
    cdef Block b = block[0]  # a copy, which no store to `out` can be thought to change
    cdef Py_ssize_t k
    cdef uint8_t up, down, left, middle, right, total, mine, mark, seen = 0
    cdef uint8_t marked = 1 if b.mark_mines else 0xFF  # which matches no valid cell
    for k in range(start, b.length):
        up = b.has_above[k + 1] if several else 0xFF
        down = b.has_below[k + 1] if several else 0xFF
        mine = b.here[k + 1]
        left = (b.above[k] & up) + b.here[k] + (b.below[k] & down)
        middle = (b.above[k + 1] & up) + (b.below[k + 1] & down)
        right = (b.above[k + 2] & up) + b.here[k + 2] + (b.below[k + 2] & down)
        total = (left & b.has_left[k]) + middle + (right & b.has_left[k + 1])
        mark = -(mine == marked)  # a mask: Clang would not vectorise an `if`
        b.out[k] = (total & ~mark) | (MINE & mark)
        seen |= mine
    return seen <= 1


cdef inline bint sum_block(const Block* block) noexcept nogil:
    """Count the block; return whether its cells were all 0 or 1."""
    cdef Py_ssize_t done = 0
    cdef bint binary = True
    if use_avx2:
        binary, done = sum_vectors(block), block.length - block.length % VECTOR
    if block.has_above == NULL:
        return binary & sum_cells(block, done, False)
    return binary & sum_cells(block, done, True)


cdef inline void mark_row_starts(Counter* counter, uint8_t value) noexcept nogil:
    """Write to `has_left` where rows start, for a block that starts in `counter.column`."""
    cdef Py_ssize_t cols = counter.cols, step = counter.step
    cdef Py_ssize_t row_start = cols - counter.column if counter.column else 0
    while row_start <= step:
        counter.has_left[row_start] = value
        row_start += cols


cdef void mask_grid_ends(Counter* counter, Py_ssize_t area) noexcept nogil:
    """Write the masks that keep grids of `area` cells apart. Cell k is at k + 1 of the input."""
    cdef Py_ssize_t start = 1
    memset(counter.has_above, 0xFF, counter.step + 2)
    memset(counter.has_below, 0xFF, counter.step + 2)
    while start <= counter.step:
        memset(&counter.has_above[start], 0, counter.cols)
        memset(&counter.has_below[start + area - counter.cols], 0, counter.cols)
        start += area
    counter.block.has_above, counter.block.has_below = counter.has_above, counter.has_below


cdef void prepare(
    Counter* counter, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines
) noexcept nogil:
    """Get ready for arrays of `size` grids. If that is more than one, each must fit in a block."""
    cdef Py_ssize_t area = rows * cols, unit
    if cols == 1:  # a column is the same memory as a row
        cols = rows
    counter.cols, counter.cells, counter.column = cols, size * area, 0
    counter.block.mark_mines, counter.block.has_left = mark_mines, counter.has_left
    counter.block.has_above = counter.block.has_below = NULL
    if counter.cells <= BLOCK:
        counter.step, counter.block.ahead = counter.cells, 0
        counter.padded = &counter.copies[cols + 1]
        memset(counter.copies, 0, cols + 1)
        memset(counter.padded + counter.cells, 0, cols + 1)
    else:
        unit = area if size > 1 else min(cols, BLOCK)
        counter.step, counter.padded = BLOCK - BLOCK % unit, NULL
        counter.block.ahead = 2 * BLOCK  # out of cache, prefetching halves the time
    memset(counter.has_left, 0xFF, counter.step + 1)
    mark_row_starts(counter, 0)
    if size > 1:
        mask_grid_ends(counter, area)


cdef inline bint falsely_aliased(uintptr_t source, uintptr_t target) noexcept nogil:
    """Return whether loads from `source` would wait for earlier stores to `target`.

    On an Emerald Rapids Xeon, a load waits for a pending store whose address has the same low 20
    bits. Two arrays of 4 MiB that are allocated in turn can differ by just 16 in those bits, which
    makes the count up to 4 times as slow. From a distance of 192 bytes no slowdown was measured.
    """
    return (target - source) % (1 << 20) < 192


cdef inline const uint8_t* window(
    Counter* counter, int row, const uint8_t* grid, const uint8_t* out, Py_ssize_t at
) noexcept nogil:
    """Return row -1, 0 or 1 of the input to the block at `at`.

    It is a copy if it needs zeros around it, or if stores to `out` would overwrite or stall it.
    """
    cdef Py_ssize_t start = at - 1 + row * counter.cols, length = counter.block.length + 2
    cdef Py_ssize_t k, begin = max(start, 0), end = min(start + length, counter.cells)
    cdef uint8_t* copy = &counter.copies[(row + 1) * INPUT]
    cdef bint in_place = grid == out, inside = 0 <= start <= counter.cells - length - VECTOR
    if inside and not in_place:
        if not falsely_aliased(<uintptr_t>(grid + start + 1), <uintptr_t>(out + at)):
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
    """Count cells `start` to `stop` of an array; return whether they were all 0 or 1.

    An array of several grids must be counted from 0. `out` may be `grid` itself when the whole of
    it becomes a board.
    """
    cdef Block* block = &counter.block
    cdef Py_ssize_t column, cols = counter.cols
    cdef bint binary = True
    while start < stop:
        block.out, block.length = out + start, min(stop - start, counter.step)
        if counter.padded != NULL:
            if grid != counter.padded:
                memcpy(counter.padded, grid, counter.cells)
            block.here = counter.padded + start - 1
            block.above, block.below = block.here - cols, block.here + cols
        else:
            block.above = window(counter, -1, grid, out, start)
            block.here = window(counter, 0, grid, out, start)
            block.below = window(counter, 1, grid, out, start)
        column = start % cols if start else 0
        if column != counter.column:
            mark_row_starts(counter, 0xFF)
            counter.column = column
            mark_row_starts(counter, 0)
        binary &= sum_block(block)
        start += counter.step
        if start >= POLL_CELLS and start % POLL_CELLS < counter.step:  # just past a multiple
            poll()
    return binary


cdef int count_grids(
    const uint8_t* grids, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil:
    """Count whole grids that lie end to end; return whether their cells were all 0 or 1."""
    cdef Counter counter
    cdef Py_ssize_t start = 0, unpolled = 0, cells = size * rows * cols
    cdef bint binary = True
    prepare(&counter, size if rows * cols <= BLOCK else 1, rows, cols, mark_mines)
    while start < cells:
        binary &= count(&counter, grids + start, out + start, 0, counter.cells, poll)
        start += counter.cells
        poll_after(&unpolled, counter.cells, poll)
    return binary


def count_neighbors(
    const uint8_t[:, :, ::1] grids not None, uint8_t[:, :, ::1] out not None, bint mark_mines
):
    """Write the counts of each grid; return whether all held only 0 and 1."""
    cdef Py_ssize_t size = grids.shape[0], rows = grids.shape[1], cols = grids.shape[2]
    cdef bint binary
    with nogil:
        binary = count_grids(
            &grids[0, 0, 0], size, rows, cols, mark_mines, &out[0, 0, 0], check_interrupt
        )
    return binary


def count_part(
    const uint8_t[:, ::1] grid not None,
    uint8_t[:, ::1] out not None,
    bint mark_mines,
    Py_ssize_t start,
    Py_ssize_t stop,
):
    """The same for cells `start` to `stop` of one grid, so that threads can share it."""
    cdef Counter counter
    cdef bint binary
    with nogil:
        prepare(&counter, 1, grid.shape[0], grid.shape[1], mark_mines)
        binary = count(&counter, &grid[0, 0], &out[0, 0], start, stop, check_interrupt)
    return binary
