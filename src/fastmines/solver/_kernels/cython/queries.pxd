from libc.stdint cimport int32_t

from .counting.analysis cimport Analysis
from .playing.guess cimport Guesser


cdef int copy_risks(Analysis analysis, double* out) except -1 nogil
cdef void export_risks(Analysis analysis, double* out) noexcept nogil
cdef int32_t first_safe_cell(Analysis analysis) except -1 nogil
cdef int32_t guess_cell(Analysis analysis, Guesser guesser) except -1 nogil
