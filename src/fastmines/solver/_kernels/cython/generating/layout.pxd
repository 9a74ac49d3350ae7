cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t

from ..counting.knowledge cimport Knowledge


@cython.final
cdef class Layout:
    cdef Knowledge knowledge  # of the game that is played on it
    cdef uint8_t[::1] board  # the numbers and the mines, by `row * cols + col`
    cdef int8_t[::1] view  # what is open of the board, by `row * cols + col`
    cdef uint8_t[::1] mined  # 1 at the mines; this and the next three go by walled index
    cdef uint8_t[::1] numbers  # how many of each cell's neighbours are mines
    cdef uint8_t[::1] kinds  # of the cells in `knowledge`, as of the last `save_kinds`
    cdef uint8_t[::1] open_around  # how many of each cell's neighbours were open then
    cdef int32_t[::1] listed  # what the last of the `list_` methods found

    cdef int load(self, const uint8_t* grid) except -1 nogil
    cdef void toggle(self, int32_t cell) noexcept nogil
    cdef void save_kinds(self) noexcept nogil
    cdef int32_t list_slides(self, uint8_t kind) except -1 nogil
    cdef int32_t list_mines_in_the_way(self) except -1 nogil
    cdef int32_t list_undecided_safe_cells(self) noexcept nogil
