cimport cython
from libc.stdint cimport int32_t

from ..counting.analysis cimport Analysis
from .endgame cimport Endgame
from .settings cimport Settings


@cython.final
cdef class Regions:
    cdef Analysis analysis  # counts the layouts inside a region, and outside it
    cdef Endgame endgame  # searches a region
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef int32_t* labels  # by walled index: the first cell of its region, or 0 until it is reached
    cdef int32_t* members  # of the region in hand
    cdef Py_ssize_t label_capacity, member_capacity

    cdef int32_t best_move(
        self, const Settings* settings, const int32_t* cells, int32_t count
    ) except -1 nogil
    cdef int32_t flood(self, int32_t start, double* mines) noexcept nogil
    cdef int32_t search(
        self, const Settings* settings, const int32_t* cells, int32_t count, int32_t label
    ) except -1 nogil
    cdef int count_fixed(
        self, const int32_t* cells, int32_t count, int32_t label, bint inside
    ) except -1 nogil
