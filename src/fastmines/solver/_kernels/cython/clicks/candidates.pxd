cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t

from fastmines._kernels.cython.zini.units cimport Units

from .budget cimport Budget


cdef struct Cell:  # a walled cell
    int32_t[2] openings  # the labels of those that a number borders, and 0 for none
    uint16_t mines  # those in a number's block, as the top left of a window: see candidates.pyx
    uint16_t lone_numbers  # likewise
    uint8_t is_candidate  # whether it is a number that may yet be chorded
    uint8_t candidates_near  # how many of those its block holds
    uint8_t is_queued  # whether it is waiting to be tested


@cython.final
cdef class Candidates:
    cdef Units units  # the board
    cdef Py_ssize_t[9] block  # the steps from a cell to each of its 3x3 block, in row order
    cdef Cell* cells  # laid out as `units` is
    cdef int32_t* queue  # the candidates that are waiting to be tested, as a ring

    cdef int start(self, const uint8_t* grid, Budget budget) except -1 nogil
    cdef int drop_dominated(self, Budget budget) except -1 nogil
    cdef void withdraw(self, Py_ssize_t cell) noexcept nogil


cdef inline bint borders(const Cell* cell, int32_t label) noexcept nogil:
    return (label != 0) & ((cell.openings[0] == label) | (cell.openings[1] == label))


cdef inline bint share_opening(const Cell* first, const Cell* second) noexcept nogil:
    return borders(first, second.openings[0]) | borders(first, second.openings[1])


cdef inline bint are_linked(Candidates candidates, Py_ssize_t one, Py_ssize_t other) noexcept nogil:
    """Whether chording either of two numbers opens the other."""
    cdef Py_ssize_t gap = max(one - other, other - one), stride = candidates.units.stride
    cdef bint adjacent = gap <= 1 or stride - 1 <= gap <= stride + 1
    return adjacent or share_opening(&candidates.cells[one], &candidates.cells[other])
