# Any array of numbers to a byte a cell. See convert.pyx.

cimport numpy as cnp
from libc.stdint cimport uint8_t

from .ndarrays cimport Shape


cdef int convert_array(
    cnp.ndarray array, const Shape* shape, int low, int high, uint8_t* out
) except -1
cdef int is_binary(const uint8_t* cells, Py_ssize_t count) except -1
