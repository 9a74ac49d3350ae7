# The edges of a wrapped board of square cells. torus.pyx explains the method.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from .adjacency cimport Adjacency


cdef int wrap_zeros(const Adjacency* torus, const uint8_t* grid, uint64_t* zeros) except -1 nogil
cdef int fill_torus(
    const Adjacency* torus, const Adjacency* spread, const uint8_t* grid, Py_ssize_t cell,
    uint8_t* mask,
) except -1 nogil
cdef int label_edges(
    const Adjacency* torus, const uint64_t* zeros, const uint64_t* starts,
    const int32_t* run_labels, int32_t* labels,
) except -1 nogil
cdef int recount_edges(
    const Adjacency* torus, const int32_t* labels, int64_t* counts
) except -1 nogil
