from libc.stdint cimport int32_t

from ..counting.knowledge cimport Knowledge


cdef bint mark_by_pairs(Knowledge knowledge) noexcept nogil
cdef void mark_by_pairs_near(Knowledge knowledge, int32_t start, int32_t end) noexcept nogil
