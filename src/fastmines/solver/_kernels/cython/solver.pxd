# What solver.pyx gives `capi`.

from libc.stdint cimport int8_t, int64_t


cdef bint find_risks_quietly(
    const int8_t* view, int rows, int cols, int mines, bint trust_flags, int64_t max_work,
    double* out,
) except -1
