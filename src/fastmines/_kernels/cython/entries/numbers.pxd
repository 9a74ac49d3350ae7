# Narrowing an array of numbers to a byte a cell, with a check of each.
#
# The twin is `convert_cells` in `fastmines._support.arrays`.

cimport numpy as cnp
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from ..common.interrupt cimport POLL_CELLS
from ..common.ndarrays cimport bytes_of
from ..common.runtime cimport check_interrupt


ctypedef fused number:
    int8_t
    int32_t
    int64_t
    float
    double


cdef inline bint narrow(
    const number* values, Py_ssize_t length, int8_t low, int8_t high, uint8_t* out
) noexcept nogil:
    """Return whether all were whole numbers from `low` to `high`.

    Each is read once, so what is written is what was checked, even if another thread changes it.
    """
    cdef number value, rest
    cdef int32_t whole
    cdef uint64_t bits = 0, lost = 0  # which gets a bit from any value that `whole` does not equal
    cdef uint8_t is_outside = 0
    cdef Py_ssize_t k
    for k in range(length):  # with no branch, so that it is vectorised
        value = values[k]
        if number is float or number is double:
            # C does not define the cast of a NaN or of a huge number, so those become 0.
            whole = <int32_t>(value if abs(value) < 99 else 0)
            rest = <number>whole - value
            memcpy(&bits, &rest, sizeof(rest))
            lost |= bits
        else:
            whole = <int32_t>value
        if number is int64_t:
            lost |= (<uint64_t>value + 128) >> 8
        is_outside |= (whole < low) | (whole > high)
        out[k] = <uint8_t>whole
    return not (is_outside or lost)


cdef inline int narrow_array(
    cnp.ndarray array, int low, int high, uint8_t* out, Py_ssize_t length
) except -1:
    """The same for an array of a common dtype. NumPy first makes it contiguous, if need be."""
    cdef int kind = cnp.PyArray_TYPE(array)
    if cnp.PyArray_ITEMSIZE(array) == 2:
        kind = cnp.NPY_INT32
    if not (cnp.PyArray_ISFLOAT(array) or cnp.PyArray_ISSIGNED(array)):
        low = max(low, 0)  # A huge unsigned value looks negative.
    if cnp.PyArray_ISBOOL(array):
        high = 1  # Any other true byte is left to the twin.
    if not (cnp.PyArray_TYPE(array) == kind and cnp.PyArray_ISCARRAY_RO(array)):
        array = cnp.PyArray_FROM_OTF(array, kind, cnp.NPY_ARRAY_CARRAY_RO | cnp.NPY_ARRAY_FORCECAST)
    if cnp.PyArray_SIZE(array) != length:  # Another thread has changed its shape or dtype.
        return False
    cdef const void* values = bytes_of(array)
    if kind == cnp.NPY_DOUBLE:
        return narrow(<const double*>values, length, low, high, out)
    if kind == cnp.NPY_FLOAT:
        return narrow(<const float*>values, length, low, high, out)
    if cnp.PyArray_ITEMSIZE(array) == 8:
        return narrow(<const int64_t*>values, length, low, high, out)
    if cnp.PyArray_ITEMSIZE(array) == 4:
        return narrow(<const int32_t*>values, length, low, high, out)
    return narrow(<const int8_t*>values, length, low, high, out)


cdef inline uint8_t union_of(const uint8_t* cells, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t k
    cdef uint8_t bits = 0
    for k in range(count):
        bits |= cells[k]
    return bits


cdef inline int is_binary(const uint8_t* cells, Py_ssize_t count) except -1:
    """Return whether every byte is 0 or 1."""
    cdef uint8_t bits = 0
    while count > POLL_CELLS:
        with nogil:
            bits |= union_of(cells, POLL_CELLS)
            check_interrupt()
        cells += POLL_CELLS
        count -= POLL_CELLS
    return (bits | union_of(cells, count)) <= 1
