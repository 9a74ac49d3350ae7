from libc.stdint cimport int32_t

from ..counting.analysis cimport Analysis


cdef int32_t best_endgame_move(
    Analysis analysis, const int32_t* cells, int32_t count, int32_t budget
) except -1 nogil
