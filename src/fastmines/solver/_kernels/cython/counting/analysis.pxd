cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t

from fastmines._kernels.cython.rng cimport Stream

from .circuit cimport Circuit
from .frontier cimport Frontier
from .position cimport Position
from .sweep cimport Sweep
from .scaled_float cimport Wide


@cython.final
cdef class Analysis:
    cdef Position position
    cdef Circuit circuit
    cdef Frontier frontier  # its last box is the cells that touch no clue
    cdef Sweep sweep
    cdef Wide* factorials
    cdef Py_ssize_t factorial_count, factorial_room
    cdef int32_t root
    cdef Wide layouts
    cdef bint clues_agree

    cdef int start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef int count(self) except -1 nogil
    cdef void weigh(self) noexcept nogil
    cdef int32_t settle(self) noexcept nogil
    cdef void write_risks(self, double* risks) noexcept nogil
    cdef void write_layout(self, double fraction, Stream* stream, uint8_t* mines) noexcept nogil
