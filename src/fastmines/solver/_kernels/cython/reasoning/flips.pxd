cimport cython
from libc.stdint cimport int32_t, uint8_t

from ..counting.knowledge cimport Knowledge


cdef enum Finding:  # whether a layout fits the clues, and differs from the solution at some cell
    NO_OTHER = 0  # none does
    ANOTHER = 1  # one does, and it has the solution's total if that was asked for
    UNSURE = 2  # the search gave up, or found only other totals


@cython.final
cdef class Flips:
    cdef Knowledge knowledge  # all of which is true of the solution
    cdef uint8_t[::1] mined  # the solution, by walled index; the caller fills it
    cdef int32_t[::1] choices  # the places on the trail of the flips that were not forced

    cdef int search(self, int32_t cell, bint same_total) except -1 nogil
    cdef bint assume(self, int32_t cell, bint is_flipped) except -1 nogil
