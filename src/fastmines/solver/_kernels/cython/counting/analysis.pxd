cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t

from fastmines._kernels.cython.rng cimport Stream

from .circuit cimport Circuit
from .frontier cimport Frontier
from .knowledge cimport Knowledge
from .scaled_float cimport ScaledFloat
from .sweep cimport Sweep


@cython.final
cdef class Analysis:
    cdef Knowledge knowledge  # what is counted; callers change it between counts
    cdef Frontier frontier  # its boxes, of which the last is the inland
    cdef Sweep sweep  # builds the circuit from the boxes
    cdef Circuit circuit  # of the last count
    cdef int32_t root  # the circuit's node of all the layouts
    cdef ScaledFloat layouts  # how many there are
    cdef bint clues_agree  # whether some layout fits the clues, whatever the total of mines
    cdef double[::1] risks  # by walled index, as of the last `write_risks`
    cdef uint8_t[::1] mined  # by walled index; `write_layout` sets the unknown cells only
    cdef ScaledFloat* factorials  # a dynamic array of n!, filled as it is needed
    cdef Py_ssize_t factorial_count, factorial_capacity  # filled, and allocated

    cdef void set_quiet(self, bint quiet) noexcept nogil
    cdef int try_start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef int start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef int count(self) except -1 nogil
    cdef void compute_risks(self) noexcept nogil
    cdef int32_t mark_certain(self) noexcept nogil
    cdef void write_risks(self) noexcept nogil
    cdef void write_layout(self, double fraction, Stream* stream) noexcept nogil
