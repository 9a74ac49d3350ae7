cimport cython
from libc.stdint cimport int64_t


@cython.final
cdef class Budget:
    cdef int64_t max_work  # the steps allowed
    cdef int64_t spent  # the steps taken
    cdef Py_ssize_t unpolled  # the work since the last poll for Ctrl-C

    cdef int spend(self, int64_t steps) except -1 nogil
