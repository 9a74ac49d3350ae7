from libc.stdint cimport int32_t

from ..counting.analysis cimport Analysis
from .settings cimport Settings


cdef int find_coin_flips(
    Analysis analysis, const Settings* settings, const int32_t[::1] cells, int32_t count,
    double[::1] flip_chances,
) except -1 nogil
