# What runtime.pyx gives the other modules.

from .adjacency cimport Adjacency


cdef bint use_avx2  # whether to call the AVX2 build of each hot loop
cdef const void* narrow_lanes  # the `Lanes` for AVX2 or NEON, or NULL if they are not in use
cdef const void* wide_lanes  # the same for AVX-512

cdef int check_interrupt() except -1 nogil
cdef bytes adjacency_table(topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity)
cdef int read_adjacency(
    Adjacency* adjacency, topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) except -1
