# The short cut past the Python checks, for calls in which those would be most of the time.

from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact


cdef inline long long exact_int(object value) noexcept:
    """Return an ordinary int from 0 to 2**63 - 1 as it is, and anything else as negative."""
    cdef int overflow
    if not PyLong_CheckExact(value):
        return -1
    return PyLong_AsLongLongAndOverflow(value, &overflow)
