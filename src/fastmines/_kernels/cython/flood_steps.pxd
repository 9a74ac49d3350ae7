from .fill cimport Fill
from .interrupt cimport Poll


cdef bint spread_by_steps(Fill* job) noexcept nogil
cdef int scan_by_steps(Fill* job, Poll poll) except -1 nogil
