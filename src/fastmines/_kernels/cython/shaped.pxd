from libc.stdint cimport uint8_t

from .adjacency cimport Adjacency
from .holes cimport Holes
from .interrupt cimport Poll


cdef int count_boards(
    const uint8_t* grids, Py_ssize_t size, const Adjacency* adjacency, Holes holes, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil
