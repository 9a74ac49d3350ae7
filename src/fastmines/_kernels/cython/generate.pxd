# Numbered boards from a seed. See generate.pyx.

from libc.stdint cimport uint8_t, uint64_t

from .interrupt cimport Poll
from .place cimport Placement


cdef int generate(
    uint8_t* boards, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil
