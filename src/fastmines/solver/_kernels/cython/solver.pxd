# What solver.pyx gives `capi`; see embedding.pxi.

from libc.stdint cimport int8_t, int64_t, uint8_t


cdef int prepare_embedding(Py_ssize_t threads) except -1
cdef int find_risks_quietly(
    const int8_t* view, int rows, int cols, int mines, bint trust_flags, int64_t max_work,
    double* out,
) noexcept nogil
cdef int is_solvable_quietly(
    const uint8_t* board, int8_t* view, int rows, int cols, int mines, int start, int logic,
    int64_t max_work,
) noexcept nogil
