# Nested lists to a byte a cell, and back. See nested.pyx.

from cpython.list cimport PyList_CheckExact
from cpython.tuple cimport PyTuple_CheckExact
from libc.stdint cimport uint8_t

from .ndarrays cimport Shape


cdef inline bint is_sequence(value) noexcept:
    """Whether it is exactly a list or a tuple, whose items can be read without running code."""
    return PyList_CheckExact(value) or PyTuple_CheckExact(value)


cdef object item_of(sequence, Py_ssize_t k)
cdef int nested_shape(cells, Shape* shape) except -1
cdef int convert_nested(cells, const Shape* shape, int low, int high, uint8_t* out) except -1
cdef list nested_lists(const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols)
