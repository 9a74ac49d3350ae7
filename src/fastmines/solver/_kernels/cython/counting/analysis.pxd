cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t

from fastmines._kernels.cython.rng cimport Stream

from .circuit cimport Circuit
from .convolution cimport Convolution
from .frontier cimport Frontier
from .knowledge cimport Knowledge
from .scaled_float cimport ScaledFloat
from .stretches cimport Stretches
from .sweep cimport Sweep


cdef enum:
    NO_TOTAL = -1  # in place of a number of mines, as in records.py

cdef enum Sharing:  # how a count shared the mines among the variable stretches and the inland
    IN_CIRCUIT  # by nodes that follow those of the stretches
    IN_TREE  # by the Convolution
    NOT_SHARED  # there is no total


@cython.final
cdef class Analysis:
    cdef Knowledge knowledge  # what is counted; callers change it between counts
    cdef Frontier frontier  # its boxes, of which the last is the inland
    cdef Sweep sweep  # builds the circuit from the boxes
    cdef Circuit circuit  # of the last count
    cdef Stretches stretches  # the parts of the frontier and of the circuit
    cdef Convolution tree  # for when many stretches are variable
    cdef Sharing sharing  # of the last count
    cdef int32_t root  # IN_CIRCUIT: the node of the variable stretches and the inland together
    cdef Py_ssize_t sharing_start  # IN_CIRCUIT: the first term that is of no stretch
    cdef ScaledFloat layouts  # how many there are
    cdef bint clues_agree  # whether some layout fits the clues, whatever the total of mines
    cdef double[::1] risks  # by walled index, as of the last `write_risks`
    cdef uint8_t[::1] mined  # by walled index; `write_layout` sets the unknown cells only
    cdef ScaledFloat* factorials  # a dynamic array of n!, filled as it is needed
    cdef Py_ssize_t factorial_count, factorial_capacity  # filled, and allocated

    cdef void set_quiet(self, bint quiet) noexcept nogil
    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef int try_start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef int start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil
    cdef int count(self) except -1 nogil
    cdef int count_without_total(self) except -1 nogil
    cdef int32_t mark_certain_near(self, int32_t start) except -1 nogil
    cdef void compute_risks(self) noexcept nogil
    cdef int32_t mark_certain(self) except -1 nogil
    cdef int recount(self) except -1 nogil
    cdef int write_risks(self) except -1 nogil
    cdef int write_layout(self, double fraction, Stream* stream) except -1 nogil
