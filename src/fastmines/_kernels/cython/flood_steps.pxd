from .fill cimport Fill


cdef bint spread_by_steps(Fill* job) noexcept nogil
