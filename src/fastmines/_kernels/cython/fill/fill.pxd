# What fill.pyx gives the other modules.

from libc.stdint cimport uint8_t

from ..common.adjacency cimport Adjacency


cdef int fill_grid(
    const Adjacency* counted, const Adjacency* spread, const uint8_t* grid, Py_ssize_t cell,
    uint8_t* mask,
) except -1 nogil
