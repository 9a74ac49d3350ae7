from ..counting.knowledge cimport Knowledge


cdef bint mark_by_pairs(Knowledge knowledge) noexcept nogil
