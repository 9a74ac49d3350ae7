# A board as a bitboard, here called a plane: one bit a cell, so that one instruction works on
# 64 cells. Cell k, in row order, is bit k % 64 of word k // 64, whatever the board's width.
#
# The diagrams here and in the kernels put bit 0 on the left, as the board does. So `<<` moves
# cells to the right, and `>>` to the left. On a board with 3 columns:
#
#     board    x..      plane         x.. ..x x..
#              ..x      row_starts    x.. x.. x.. x
#              x..      on_left       .x. ... .x.     the x at the end of a row does not wrap
#                       above         ... x.. ..x
#
# Each plane has a guard word of zeros before it and another after it, so that the functions
# below can read one word past either end.

from libc.stdint cimport uint8_t, uint64_t

from .interrupt cimport Poll


cdef struct Planes:  # some planes of one shape
    Py_ssize_t cols  # of the board
    Py_ssize_t cells  # of the board
    Py_ssize_t words  # in a plane, without its guards
    uint64_t* memory  # the planes end to end, each between its guards
    # One more plane, which marks the first cell of each row and the cell past the last. When
    # the cells are a multiple of 64, that last mark lies in its own guard word.
    uint64_t* row_starts


cdef bint reserve_planes(
    Planes* planes, Py_ssize_t rows, Py_ssize_t cols, int count
) noexcept nogil
cdef void release_planes(Planes* planes) noexcept nogil
cdef int pack_grid(
    const Planes* planes, const uint8_t* grid, uint64_t* mines, Poll poll
) except -1 nogil
cdef int find_distant(
    const Planes* planes, const uint64_t* plane, uint64_t* scratch, uint64_t* out, Poll poll
) except -1 nogil


cdef inline uint64_t* nth_plane(const Planes* planes, int n) noexcept nogil:
    return planes.memory + n * (planes.words + 2) + 1


cdef inline uint64_t first_cells(uint64_t cells, Py_ssize_t count) noexcept nogil:
    return cells if count >= 64 else cells & ((1ULL << count) - 1)


cdef inline uint64_t on_left(
    const uint64_t* plane, Py_ssize_t w, const uint64_t* row_starts
) noexcept nogil:
    """Return the cells of word w whose left neighbour is in the plane."""
    return ((plane[w] << 1) | (plane[w - 1] >> 63)) & ~row_starts[w]


cdef inline uint64_t on_right(
    const uint64_t* plane, Py_ssize_t w, const uint64_t* row_starts
) noexcept nogil:
    """Return the cells of word w whose right neighbour is in the plane."""
    return ((plane[w] & ~row_starts[w]) >> 1) | ((plane[w + 1] & ~row_starts[w + 1]) << 63)


# A row away is cols // 64 words and cols % 64 bits away. The part that comes from a second word
# is shifted in two steps, because C leaves a shift by 64 undefined.

cdef inline uint64_t above(const uint64_t* plane, Py_ssize_t w, Py_ssize_t cols) noexcept nogil:
    """Return the cells of word w whose upper neighbour is in the plane, for w >= cols // 64."""
    w -= cols >> 6
    return (plane[w] << (cols & 63)) | ((plane[w - 1] >> 1) >> (63 - (cols & 63)))


cdef inline uint64_t below(const uint64_t* plane, Py_ssize_t w, Py_ssize_t cols) noexcept nogil:
    """The same for the lower neighbour, for w < words - cols // 64."""
    w += cols >> 6
    return (plane[w] >> (cols & 63)) | ((plane[w + 1] << 1) << (63 - (cols & 63)))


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
