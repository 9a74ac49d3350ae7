# What groups.pyx gives the other modules.

from libc.stdint cimport uint8_t

from ..common.adjacency cimport Adjacency
from .score cimport Score


cdef int score_all(
    const Adjacency* adjacency, const uint8_t* grids, Py_ssize_t size, Score* out
) except -1 nogil
