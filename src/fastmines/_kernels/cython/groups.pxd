# Connected groups of cells on any topology. groups.pyx explains the method.

from libc.stdint cimport int32_t, uint8_t

from .adjacency cimport Adjacency


cdef enum:
    SLACK = 64  # how many bytes `join_groups` may read past the last cell


cdef int join_groups(
    const Adjacency* adjacency, const uint8_t* members, int32_t* parents, bint across_seams
) except -1 nogil
cdef object join_seams(
    const Adjacency* adjacency, const int32_t* labels, int32_t count, int32_t* to_renumber,
    Py_ssize_t length,
)
