from libc.stdint cimport int32_t, int64_t

from .analysis cimport Analysis


cdef Analysis acquire_analysis(int32_t rows, int32_t cols, topology, int64_t max_work)
cdef int release_analysis(Analysis analysis) except -1
