cimport cython
from libc.stdint cimport int8_t, int32_t, uint32_t

from .circuit cimport Circuit
from .position cimport Position


cdef struct Touch:  # a clue, as one of its boxes sees it
    int32_t slot  # where the sweep keeps the number of mines that the clue still needs
    int8_t enters  # that number, if this is the clue's first box
    int8_t room  # its cells in later boxes

cdef struct Box:  # unknown cells that touch the same clues, and so have the same risk
    int32_t first, size  # in `members`
    int32_t first_leaf, leaves
    double risk
    int32_t rank  # for sorting
    int touch_count
    Touch[8] touches

cdef struct Note:  # on a cell, valid if its visit is the current one
    uint32_t visit
    int32_t slot, room


@cython.final
cdef class Frontier:
    cdef Position position
    cdef Circuit circuit
    cdef Box* boxes
    cdef Py_ssize_t box_count, box_room
    cdef int32_t* members
    cdef int32_t member_count
    cdef Note* notes
    cdef uint32_t visit
    cdef int32_t* slots  # the clue in each, or 0
    cdef int32_t slot_count

    cdef int clear(self) except -1 nogil
    cdef Box* add_box(self, int32_t size) except NULL nogil
    cdef int trace(self, int32_t clue) except -1 nogil
    cdef int rearrange(self, Py_ssize_t first) except -1 nogil
    cdef int box_neighbours(self, int32_t clue) except -1 nogil
    cdef int touch_clues(self, Box* box) except -1 nogil
    cdef void list_inland(self) noexcept nogil
