from libc.stdint cimport int8_t, int32_t, uint8_t

from ..counting.analysis cimport Analysis


cdef bint play_by_logic(
    Analysis analysis, const uint8_t* board, int8_t* view, int32_t trail_start, int logic
) except -1 nogil
