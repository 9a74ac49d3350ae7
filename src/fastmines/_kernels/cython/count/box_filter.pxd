# The neighbour count of a flat board: a 3x3 box filter, in one vectorised pass.
#
# The grid is one 1-D array of cells, in which the neighbours of cell k are k - 1 and k + 1, and
# those three a row before and a row after. So the loop ignores where rows end, and a narrow board
# fills the vectors as well as a wide one. A batch of small grids is a single array too. Masks stop
# the sums at the edges. For two grids of 2x3:
#
#     cells       a b c d e f  A B C D E F
#     has_left    . x x . x x  . x x . x x     so d does not count c
#     has_above   . . . x x x  . . . x x x     so A does not count d
#     has_below   x x x . . .  x x x . . .
#
# The array is cut into blocks of whole rows or whole grids where it can be, so that one set of
# masks serves them all.

from libc.stdint cimport uint8_t, uintptr_t
from libc.string cimport memcpy, memset

from ..common.cells cimport MINE
from ..common.interrupt cimport POLL_CELLS, Poll, poll_after
from ..common.runtime cimport use_avx2


cdef extern from "box_filter_avx2.h" nogil:
    # The cells being counted. Each row of input starts one cell before them and ends one after,
    # and may be read for a vector more. A mask has 0xFF for yes and 0 for no.
    ctypedef struct Block "fm_block":
        const uint8_t* above  # the cells a row above
        const uint8_t* here  # the block's own
        const uint8_t* below  # the cells a row below
        const uint8_t* has_left  # a mask of the block's cells, and of one more
        const uint8_t* has_above  # a mask of the input; NULL unless it holds several grids
        const uint8_t* has_below  # likewise
        uint8_t* out  # where the counts go
        Py_ssize_t length  # how many cells it has
        Py_ssize_t ahead  # how far ahead to prefetch
        bint mark_mines  # whether a mine gets MINE in place of its count

    bint sum_vectors "fm_sum_vectors"(const Block* block)

cdef enum:
    VECTOR = 32  # cells in an AVX2 register
    BLOCK = 4096  # the most cells counted at a time, so that the scratch stays in the fastest cache
    INPUT = BLOCK + 2 + VECTOR  # the room for one row of input

cdef struct BoxFilter:  # scratch for counting any number of arrays of one shape
    Py_ssize_t cols  # of a grid
    Py_ssize_t cells  # of the array: one grid, or some small ones end to end
    Py_ssize_t step  # the length of a full block
    Py_ssize_t column  # in which the block that `has_left` describes starts
    Block block  # the one in hand
    uint8_t* padded  # where in `copies` an array of one block goes; NULL if it is longer
    uint8_t[3 * INPUT] copies  # of input that needs zeros around it
    uint8_t[INPUT] has_left  # this and the next two are the memory of the block's masks
    uint8_t[INPUT] has_above
    uint8_t[INPUT] has_below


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


cdef inline void mark_row_starts(BoxFilter* box, uint8_t value) noexcept nogil:
    """Write to `has_left` where rows start, for a block that starts in `box.column`."""
    cdef Py_ssize_t cols = box.cols, step = box.step
    cdef Py_ssize_t row_start = cols - box.column if box.column else 0
    while row_start <= step:
        box.has_left[row_start] = value
        row_start += cols


cdef inline void mask_grid_ends(BoxFilter* box, Py_ssize_t area) noexcept nogil:
    """Write the masks that keep grids of `area` cells apart. Cell k is at k + 1 of the input."""
    cdef Py_ssize_t start = 1
    memset(box.has_above, 0xFF, box.step + 2)
    memset(box.has_below, 0xFF, box.step + 2)
    while start <= box.step:
        memset(&box.has_above[start], 0, box.cols)
        memset(&box.has_below[start + area - box.cols], 0, box.cols)
        start += area
    box.block.has_above, box.block.has_below = box.has_above, box.has_below


cdef inline void prepare_filter(
    BoxFilter* box, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines
) noexcept nogil:
    """Get ready for arrays of `size` grids. If that is more than one, each must fit in a block."""
    cdef Py_ssize_t area = rows * cols, unit
    if cols == 1:  # a column is the same memory as a row
        cols = rows
    box.cols, box.cells, box.column = cols, size * area, 0
    box.block.mark_mines, box.block.has_left = mark_mines, box.has_left
    box.block.has_above = box.block.has_below = NULL
    if box.cells <= BLOCK:
        box.step, box.block.ahead = box.cells, 0
        box.padded = &box.copies[cols + 1]
        memset(box.copies, 0, cols + 1)
        memset(box.padded + box.cells, 0, cols + 1)
    else:
        unit = area if size > 1 else min(cols, BLOCK)
        box.step, box.padded = BLOCK - BLOCK % unit, NULL
        box.block.ahead = 2 * BLOCK  # out of cache, prefetching halves the time
    memset(box.has_left, 0xFF, box.step + 1)
    mark_row_starts(box, 0)
    if size > 1:
        mask_grid_ends(box, area)


cdef inline bint falsely_aliased(uintptr_t source, uintptr_t target) noexcept nogil:
    """Return whether loads from `source` would wait for earlier stores to `target`.

    On an Emerald Rapids Xeon, a load waits for a pending store whose address has the same low 20
    bits. Two arrays of 4 MiB that are allocated in turn can differ by just 16 in those bits, which
    makes the count up to 4 times as slow. From a distance of 192 bytes no slowdown was measured.
    """
    return (target - source) % (1 << 20) < 192


cdef inline const uint8_t* window(
    BoxFilter* box, int row, const uint8_t* grid, const uint8_t* out, Py_ssize_t at
) noexcept nogil:
    """Return row -1, 0 or 1 of the input to the block at `at`.

    It is a copy if it needs zeros around it, or if stores to `out` would overwrite or stall it.
    """
    cdef Py_ssize_t start = at - 1 + row * box.cols, length = box.block.length + 2
    cdef Py_ssize_t k, begin = max(start, 0), end = min(start + length, box.cells)
    cdef uint8_t* copy = &box.copies[(row + 1) * INPUT]
    cdef bint in_place = grid == out, inside = 0 <= start <= box.cells - length - VECTOR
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


cdef inline int run_filter(
    BoxFilter* box, const uint8_t* grid, uint8_t* out, Py_ssize_t start, Py_ssize_t stop,
    Poll poll,
) except -1 nogil:
    """Count cells `start` to `stop` of an array; return whether they were all 0 or 1.

    An array of several grids must be counted from 0. `out` may be `grid` itself when the whole of
    it becomes a board.
    """
    cdef Block* block = &box.block
    cdef Py_ssize_t column, cols = box.cols
    cdef bint binary = True
    while start < stop:
        block.out, block.length = out + start, min(stop - start, box.step)
        if box.padded != NULL:
            if grid != box.padded:
                memcpy(box.padded, grid, box.cells)
            block.here = box.padded + start - 1
            block.above, block.below = block.here - cols, block.here + cols
        else:
            block.above = window(box, -1, grid, out, start)
            block.here = window(box, 0, grid, out, start)
            block.below = window(box, 1, grid, out, start)
        column = start % cols if start else 0
        if column != box.column:
            mark_row_starts(box, 0xFF)
            box.column = column
            mark_row_starts(box, 0)
        binary &= sum_block(block)
        start += box.step
        if start >= POLL_CELLS and start % POLL_CELLS < box.step:  # just past a multiple
            poll()
    return binary


cdef inline int filter_grids(
    const uint8_t* grids, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil:
    """Count whole grids that lie end to end; return whether their cells were all 0 or 1."""
    cdef BoxFilter box
    cdef Py_ssize_t start = 0, unpolled = 0, cells = size * rows * cols
    cdef bint binary = True
    prepare_filter(&box, size if rows * cols <= BLOCK else 1, rows, cols, mark_mines)
    while start < cells:
        binary &= run_filter(&box, grids + start, out + start, 0, box.cells, poll)
        start += box.cells
        poll_after(&unpolled, box.cells, poll)
    return binary
