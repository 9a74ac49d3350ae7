# A board as a bitmap, or bitboard: one bit a cell, so that one instruction works on
# 64 cells. Cell k, in row order, is bit k % 64 of word k // 64, whatever the board's width.
#
# The diagrams here and in the kernels put bit 0 on the left, as the board does. So `<<` moves
# cells to the right, and `>>` to the left. On a board with 3 columns:
#
#     board    x..      bitmap         x.. ..x x..
#              ..x      row_starts    x.. x.. x.. x
#              x..      on_left       .x. ... .x.     the x at the end of a row does not wrap
#                       above         ... x.. ..x
#
# Each bitmap has a guard word of zeros before it and another after it, so that the functions
# below can read one word past either end.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from .cpu cimport pack
from .interrupt cimport POLL_WORDS, Poll


cdef struct Bitmaps:  # some bitmaps of one shape
    Py_ssize_t cols  # of the board
    Py_ssize_t cells  # of the board
    Py_ssize_t words  # in a bitmap, without its guards
    uint64_t* memory  # the bitmaps end to end, each between its guards
    # One more bitmap, which marks the first cell of each row and the cell past the last. When
    # the cells are a multiple of 64, that last mark lies in its own guard word.
    uint64_t* row_starts

# A row away is cols // 64 words and cols % 64 bits away. The part that comes from a second word
# is shifted in two steps, because C leaves a shift by 64 undefined.


cdef inline uint64_t* nth_bitmap(const Bitmaps* bitmaps, int n) noexcept nogil:
    return bitmaps.memory + n * (bitmaps.words + 2) + 1


cdef inline uint64_t first_cells(uint64_t cells, Py_ssize_t count) noexcept nogil:
    return cells if count >= 64 else cells & ((1ULL << count) - 1)


cdef inline uint64_t on_left(
    const uint64_t* bitmap, Py_ssize_t w, const uint64_t* row_starts
) noexcept nogil:
    """Return the cells of word w whose left neighbour is in the bitmap."""
    return ((bitmap[w] << 1) | (bitmap[w - 1] >> 63)) & ~row_starts[w]


cdef inline uint64_t on_right(
    const uint64_t* bitmap, Py_ssize_t w, const uint64_t* row_starts
) noexcept nogil:
    """Return the cells of word w whose right neighbour is in the bitmap."""
    return ((bitmap[w] & ~row_starts[w]) >> 1) | ((bitmap[w + 1] & ~row_starts[w + 1]) << 63)


cdef inline uint64_t above(const uint64_t* bitmap, Py_ssize_t w, Py_ssize_t cols) noexcept nogil:
    """Return the cells of word w whose upper neighbour is in the bitmap, for w >= cols // 64."""
    w -= cols >> 6
    return (bitmap[w] << (cols & 63)) | ((bitmap[w - 1] >> 1) >> (63 - (cols & 63)))


cdef inline uint64_t below(const uint64_t* bitmap, Py_ssize_t w, Py_ssize_t cols) noexcept nogil:
    """The same for the lower neighbour, for w < words - cols // 64."""
    w += cols >> 6
    return (bitmap[w] >> (cols & 63)) | ((bitmap[w + 1] << 1) << (63 - (cols & 63)))


cdef inline uint64_t whole_runs(uint64_t cells, uint64_t linked) noexcept nogil:
    """Extend some zeros to the whole runs of zeros that they lie in, along their rows.

    `linked` marks each zero that has a zero on its left. Adding a bit to a run of ones sends a
    carry to the run's end, and flips every bit on the way, so one addition fills to the right:

        zeros             .xxxxxx..xx
        cells             ...x.......
        linked            ..xxxxx...x
        right             ....x......    the next cell, if it is linked
        linked + right    ..xx...x..x
        flipped           ....xxx....    the linked cells that differ

    Carries do not run to the left. That side takes a Kogge-Stone fill, as in chess programs:
    steps of 1, 2, 4 and so on, where `linked` marks the cells that the step can arrive at.
    """
    cdef uint64_t right = (cells << 1) & linked
    cdef uint64_t flipped = ((linked + right) ^ linked) & linked
    cdef int k
    cells |= right | flipped  # a carry from further left can flip a cell of `right` back
    linked >>= 1
    for k in range(6):
        cells |= (cells >> (1 << k)) & linked
        linked &= linked >> (1 << k)
    return cells


cdef inline bint reserve_bitmaps(
    Bitmaps* bitmaps, Py_ssize_t rows, Py_ssize_t cols, int count
) noexcept nogil:
    """Allocate `count` empty bitmaps; return whether there was memory."""
    cdef Py_ssize_t w, period, cell = 0
    bitmaps.cells = rows * cols
    bitmaps.cols = rows if cols == 1 else cols  # a column is the same memory as a row
    bitmaps.words = (bitmaps.cells + 63) >> 6
    bitmaps.memory = <uint64_t*>calloc((count + 1) * (bitmaps.words + 2), sizeof(uint64_t))
    if bitmaps.memory == NULL:
        return False
    bitmaps.row_starts = nth_bitmap(bitmaps, count)
    # The words repeat after 64 rows. Marking each row of a tall, thin board would take seconds.
    period = bitmaps.cols if bitmaps.cols < 64 else bitmaps.words
    while cell < min(64 * period, bitmaps.cells):
        bitmaps.row_starts[cell >> 6] |= 1ULL << (cell & 63)
        cell += bitmaps.cols
    for w in range(period, bitmaps.words):
        bitmaps.row_starts[w] = bitmaps.row_starts[w - period]
    bitmaps.row_starts[bitmaps.cells >> 6] |= 1ULL << (bitmaps.cells & 63)
    return True


cdef inline void release_bitmaps(Bitmaps* bitmaps) noexcept nogil:
    free(bitmaps.memory)
    bitmaps.memory = NULL


cdef inline int pack_grid(
    const Bitmaps* bitmaps, const uint8_t* grid, uint64_t* mines, Poll poll
) except -1 nogil:
    """Pack a mine grid into a bitmap; return whether its cells were all 0 or 1."""
    cdef uint8_t[64] tail  # the cells of a last, partial word, padded with zeros
    cdef const uint8_t* cells
    cdef uint64_t eight, seen = 0
    cdef Py_ssize_t w, k, whole = bitmaps.cells >> 6
    memset(tail, 0, 64)
    memcpy(tail, grid + 64 * whole, bitmaps.cells & 63)
    for w in range(bitmaps.words):
        if w % POLL_WORDS == POLL_WORDS - 1:
            poll()
        cells = grid + 64 * w if w < whole else tail
        mines[w] = pack(cells)
        for k in range(0, 64, 8):
            memcpy(&eight, cells + k, 8)
            seen |= eight
    return (seen & 0xFEFEFEFEFEFEFEFEULL) == 0  # no byte had any bit but its lowest


cdef inline int find_distant(
    const Bitmaps* bitmaps, const uint64_t* bitmap, uint64_t* scratch, uint64_t* out, Poll poll
) except -1 nogil:
    """Find the cells that have nothing of `bitmap` in their 3x3. `out` may be `bitmap`.

    This is the complement of a dilation, done along the rows and then along the columns.
    Given the mines, it finds the zeros.
    """
    cdef Py_ssize_t w, start = 0, words = bitmaps.words, cols = bitmaps.cols
    cdef const uint64_t* row_starts = bitmaps.row_starts
    while start < words:  # the slowest pass, as it touches fresh memory
        for w in range(start, min(start + POLL_WORDS, words)):
            scratch[w] = bitmap[w] | (
                on_left(bitmap, w, row_starts) | on_right(bitmap, w, row_starts)
            )
        start += POLL_WORDS
        if words > POLL_WORDS:
            poll()
    for w in range(words):
        out[w] = ~scratch[w]
    if words > POLL_WORDS:
        poll()
    for w in range(cols >> 6, words):
        out[w] &= ~above(scratch, w, cols)
    for w in range(words - (cols >> 6)):
        out[w] &= ~below(scratch, w, cols)
    out[words - 1] &= (~0ULL) >> ((-bitmaps.cells) & 63)  # clear the bits past the last cell
    return 0
