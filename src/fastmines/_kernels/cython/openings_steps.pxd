from libc.stdint cimport int32_t, int64_t, uint8_t

from .adjacency cimport Adjacency


cdef void credit_cell(
    const Adjacency* adjacency, const int32_t* labels, Py_ssize_t cell, int64_t* counts, int change
) noexcept nogil
cdef object label_by_steps(const uint8_t[:, ::1] grid, int32_t[:, ::1] labels, topology)
