from libc.stdint cimport uint8_t

from .adjacency cimport Adjacency
from .holes cimport Holes
from .stats cimport Score


cdef int score_by_steps(
    const uint8_t* grids, Py_ssize_t size, const Adjacency* adjacency, Holes holes, Score* out
) except -1 nogil
