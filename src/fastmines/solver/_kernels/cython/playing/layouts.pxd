cimport cython
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t

from ..counting.analysis cimport Analysis


cdef enum:
    LANES = 32  # cells in a block, which the loops over a set take at once
    CODES = 10  # a cell of a row holds 0 for a mine, and otherwise its number plus 1


@cython.final
cdef class Layouts:
    cdef int32_t count  # of layouts
    cdef int32_t cells  # in each
    cdef int32_t blocks  # in a row, whose end is padded with mines
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef uint8_t* rows  # one for each layout, with a code for each cell
    cdef int32_t* order  # the layouts, group after group; every set keeps to this order
    cdef int32_t* group_of  # by layout
    cdef int32_t* by_mines  # the layouts, as `sort` leaves them for `group`
    cdef uint64_t* bitsets  # for `group`
    cdef Py_ssize_t row_capacity, order_capacity, group_capacity, sorted_capacity, bitset_capacity

    cdef int load(
        self, Analysis analysis, int32_t count, const int32_t* cells, int32_t cell_count
    ) except -1 nogil
    cdef int read_rows(self, Analysis analysis, const int32_t* cells) except -1 nogil
    cdef int sort(self) except -1 nogil
    cdef int group(self) except -1 nogil
    cdef int32_t free_cell(
        self, const int32_t* members, int32_t size, uint32_t* safe
    ) noexcept nogil
    cdef int32_t count_survivors(
        self, const int32_t* members, int32_t size, int32_t* survivors, uint8_t* telling
    ) noexcept nogil


cdef inline uint8_t* row_of(Layouts layouts, Py_ssize_t layout) noexcept nogil:
    return layouts.rows + layout * layouts.blocks * LANES
