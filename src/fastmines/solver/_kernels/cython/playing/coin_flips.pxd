from libc.stdint cimport int32_t

from ..counting.analysis cimport Analysis


cdef int32_t find_coin_flips(
    Analysis analysis, const int32_t* cells, int32_t count, int32_t most,
    const double* risks, double* parts,
) except -1 nogil
