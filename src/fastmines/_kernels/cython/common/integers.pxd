# Reading an integer argument without running any of the caller's code.

cimport numpy as cnp
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.number cimport PyNumber_Index


cdef extern from "numpy/arrayobject.h":
    """
    #define fm_is_numpy_integer(value) (PyArray_IsScalar(value, Integer) && \
        !PyArray_IsScalar(value, Timedelta) && PyArray_CheckAnyScalarExact(value))
    """
    bint is_numpy_integer "fm_is_numpy_integer"(object value)


cdef inline long long exact_int(value) except? -1:
    """Return an integer from 0 to 2**63 - 1 as it is, and anything else as a negative number."""
    cdef int overflow
    if not PyLong_CheckExact(value):
        if not is_numpy_integer(value):
            return -2
        value = PyNumber_Index(value)
    return PyLong_AsLongLongAndOverflow(value, &overflow)
