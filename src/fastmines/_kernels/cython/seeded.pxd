from libc.stdint cimport uint8_t, uint64_t

from .adjacency cimport Adjacency
from .holes cimport Holes
from .interrupt cimport Poll
from .place cimport Clear, Placement


cdef int generate_shaped(
    uint8_t* out, Py_ssize_t size, bint numbered, const Placement* placement, uint64_t index,
    const Adjacency* adjacency, Holes holes, Clear clear, Poll poll,
) except -1 nogil
