"""Packing a grid into a bitboard, and dilating one, for the flood fill and the statistics.

bitmap.pxd shows how a plane of bits lies in memory.
"""

from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memset

from .cpu cimport pack
from .interrupt cimport POLL_WORDS


cdef bint reserve_planes(
    Planes* planes, Py_ssize_t rows, Py_ssize_t cols, int count
) noexcept nogil:
    """Allocate `count` empty planes; return whether there was memory."""
    cdef Py_ssize_t w, period, cell = 0
    planes.cells = rows * cols
    planes.cols = rows if cols == 1 else cols  # a column is the same memory as a row
    planes.words = (planes.cells + 63) >> 6
    planes.memory = <uint64_t*>calloc((count + 1) * (planes.words + 2), sizeof(uint64_t))
    if planes.memory == NULL:
        return False
    planes.row_starts = nth_plane(planes, count)
    # The words repeat after 64 rows. Marking each row of a tall, thin board would take seconds.
    period = planes.cols if planes.cols < 64 else planes.words
    while cell < min(64 * period, planes.cells):
        planes.row_starts[cell >> 6] |= 1ULL << (cell & 63)
        cell += planes.cols
    for w in range(period, planes.words):
        planes.row_starts[w] = planes.row_starts[w - period]
    planes.row_starts[planes.cells >> 6] |= 1ULL << (planes.cells & 63)
    return True


cdef void release_planes(Planes* planes) noexcept nogil:
    free(planes.memory)
    planes.memory = NULL


cdef int pack_grid(
    const Planes* planes, const uint8_t* grid, uint64_t* mines, Poll poll
) except -1 nogil:
    """Pack a mine grid into a plane; return whether its cells were all 0 or 1."""
    cdef uint8_t[64] tail  # the cells of a last, partial word, padded with zeros
    cdef const uint8_t* cells
    cdef uint64_t eight, seen = 0
    cdef Py_ssize_t w, k, whole = planes.cells >> 6
    memset(tail, 0, 64)
    memcpy(tail, grid + 64 * whole, planes.cells & 63)
    for w in range(planes.words):
        if w % POLL_WORDS == POLL_WORDS - 1:
            poll()
        cells = grid + 64 * w if w < whole else tail
        mines[w] = pack(cells)
        for k in range(0, 64, 8):
            memcpy(&eight, cells + k, 8)
            seen |= eight
    return (seen & 0xFEFEFEFEFEFEFEFEULL) == 0  # no byte had any bit but its lowest


cdef int find_distant(
    const Planes* planes, const uint64_t* plane, uint64_t* scratch, uint64_t* out, Poll poll
) except -1 nogil:
    """Find the cells that have nothing of `plane` in their 3x3. `out` may be `plane`.

    This is the complement of a dilation, done along the rows and then along the columns.
    Given the mines, it finds the zeros.
    """
    cdef Py_ssize_t w, start = 0, words = planes.words, cols = planes.cols
    cdef const uint64_t* row_starts = planes.row_starts
    while start < words:  # the slowest pass, as it touches fresh memory
        for w in range(start, min(start + POLL_WORDS, words)):
            scratch[w] = plane[w] | on_left(plane, w, row_starts) | on_right(plane, w, row_starts)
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
    out[words - 1] &= (~0ULL) >> ((-planes.cells) & 63)  # clear the bits past the last cell
    return 0
