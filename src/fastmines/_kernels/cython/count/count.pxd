# What count.pyx gives the other modules.

from libc.stdint cimport uint8_t

from ..common.adjacency cimport Adjacency
from ..common.interrupt cimport Poll


cdef int count_grids(
    const Adjacency* adjacency, const uint8_t* grids, Py_ssize_t size, bint mark_mines,
    uint8_t* out, Poll poll,
) except -1 nogil
