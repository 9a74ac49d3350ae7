cimport cython
from libc.stdint cimport int8_t, int32_t

from ..counting.knowledge cimport Knowledge


@cython.final
cdef class Chains:
    cdef Knowledge knowledge  # in which no cell is certain
    cdef int32_t[::1] members  # of the chains traced so far, one chain after another
    # By walled index: 1 for the mines of one state of a chain, and -1 for the other's. A chain
    # that is done with has 2 and -2. It is all 0 between calls.
    cdef int8_t[::1] signs

    cdef int32_t find_forced(
        self, const int32_t[::1] cells, int32_t count, const double[::1] risks
    ) noexcept nogil
