# A board as a plane of bits: cell k is bit k % 64 of word k // 64, whatever the width.
# Every plane has a word of zeros before it and another after it.

from libc.stdint cimport uint8_t, uint64_t

from .interrupt cimport Poll


cdef struct Planes:
    Py_ssize_t cols, cells, words
    uint64_t* row_starts  # the first cell of each row, and the cell past the last


cdef bint reserve_planes(
    Planes* planes, Py_ssize_t rows, Py_ssize_t cols, int count
) noexcept nogil
cdef void release_planes(Planes* planes) noexcept nogil
cdef int pack_grid(
    const Planes* planes, const uint8_t* grid, uint64_t* mines, Poll poll
) except -1 nogil
cdef int beyond_reach(
    const Planes* planes, const uint64_t* plane, uint64_t* scratch, uint64_t* out, Poll poll
) except -1 nogil


cdef inline uint64_t* nth_plane(const Planes* planes, int n) noexcept nogil:
    return planes.row_starts + (n + 1) * (planes.words + 1)


# Each of these gives word w of a plane as its cells' neighbours on one side have it.

cdef inline uint64_t on_left(
    const uint64_t* plane, Py_ssize_t w, const uint64_t* row_starts
) noexcept nogil:
    return (plane[w] << 1 | plane[w - 1] >> 63) & ~row_starts[w]


cdef inline uint64_t on_right(
    const uint64_t* plane, Py_ssize_t w, const uint64_t* row_starts
) noexcept nogil:
    return (plane[w] & ~row_starts[w]) >> 1 | (plane[w + 1] & ~row_starts[w + 1]) << 63


cdef inline uint64_t above(const uint64_t* plane, Py_ssize_t w, Py_ssize_t cols) noexcept nogil:
    """Needs w >= cols // 64. Shifts in two steps, as a shift by 64 is undefined."""
    w -= cols >> 6
    return plane[w] << (cols & 63) | plane[w - 1] >> 1 >> (63 - (cols & 63))


cdef inline uint64_t below(const uint64_t* plane, Py_ssize_t w, Py_ssize_t cols) noexcept nogil:
    """Needs w < words - cols // 64."""
    w += cols >> 6
    return plane[w] >> (cols & 63) | plane[w + 1] << 1 << (63 - (cols & 63))
