"""Nested lists and tuples to a byte a cell, and back. The twins are `numpy.asarray` and `tolist`.

Another thread or a signal's handler may change a list at any time that Python code can run. So a
list's length is checked whenever it is read, within a critical section in which no such code runs.
Anything unexpected is left to the Python checks.
"""

cimport cython
from cpython.float cimport PyFloat_AS_DOUBLE, PyFloat_CheckExact
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS

from .cpu cimport lowest_bit
from .interrupt cimport check_interrupt, poll_after


cdef object ZERO = 0, ONE = 1, FALSE = False, TRUE = True


cdef object item_of(sequence, Py_ssize_t k):
    """Return an item of a list or tuple, or None if it is too short."""
    with cython.critical_section(sequence):
        if k < PySequence_Fast_GET_SIZE(sequence):
            return <object>PySequence_Fast_ITEMS(sequence)[k]
    return None


cdef int nested_shape(cells, Shape* shape) except -1:
    """Find the shape that the first items promise; return whether it has two or three axes."""
    if not is_sequence(cells):
        return False
    first = item_of(cells, 0)
    if not is_sequence(first):
        return False
    second = item_of(first, 0)
    if is_sequence(second):
        shape[0] = Shape(True, len(cells), len(first), len(second))
    else:
        shape[0] = Shape(False, 1, len(cells), len(first))
    return True


cdef inline bint convert_bits(PyObject** items, Py_ssize_t length, uint8_t* out) noexcept:
    """Convert the usual row, of 0 and 1 or of False and True; return whether it is one.

    Python keeps a single object for each of those, so their addresses tell. SSE2 cannot compare
    addresses, so one bit in which the two differ gives the cell, and the rest must then agree:

        zero 0110    one 1100    differ 1010, whose lowest bit is the one to test
        item 1100    item ^ zero = 1010: that bit is set, and so all of `differ` must be
    """
    cdef bint is_bools = items[0] == <PyObject*>FALSE or items[0] == <PyObject*>TRUE
    cdef size_t zero = <size_t>(<PyObject*>FALSE if is_bools else <PyObject*>ZERO)
    cdef size_t differ = zero ^ <size_t>(<PyObject*>TRUE if is_bools else <PyObject*>ONE)
    cdef int place = lowest_bit(differ)
    cdef size_t change, cell, faults = 0
    cdef Py_ssize_t k
    for k in range(length):
        change = <size_t>items[k] ^ zero
        cell = (change >> place) & 1
        faults |= change ^ (differ & (0 - cell))
        out[k] = <uint8_t>cell
    return faults == 0


cdef bint convert_numbers(
    PyObject** items, Py_ssize_t length, int low, int high, uint8_t* out
) noexcept:
    """Convert any row of ints, bools and floats; return whether all are whole and in range."""
    cdef Py_ssize_t k
    cdef double value
    cdef int overflow = 0
    for k in range(length):
        item = <object>items[k]
        if PyLong_CheckExact(item) or item is True or item is False:
            value = <double>PyLong_AsLongLongAndOverflow(item, &overflow)
        elif PyFloat_CheckExact(item):
            value = PyFloat_AS_DOUBLE(item)
        else:
            return False
        if overflow or not low <= value <= high or <int>value != value:
            return False
        out[k] = <uint8_t><int>value
    return True


cdef inline bint convert_row(row, Py_ssize_t cols, int low, int high, uint8_t* out) noexcept:
    cdef PyObject** items
    if not is_sequence(row):
        return False
    with cython.critical_section(row):
        items = PySequence_Fast_ITEMS(row)
        return PySequence_Fast_GET_SIZE(row) == cols and (
            convert_bits(items, cols, out) or convert_numbers(items, cols, low, high, out)
        )


cdef int convert_nested(cells, const Shape* shape, int low, int high, uint8_t* out) except -1:
    """Write the cells in row order; return False if they are ragged, unusual or invalid."""
    cdef Py_ssize_t k, row, unpolled = 0
    for k in range(shape.size):
        board = item_of(cells, k) if shape.is_batch else cells
        if not is_sequence(board) or len(board) != shape.rows:
            return False
        for row in range(shape.rows):
            if not convert_row(item_of(board, row), shape.cols, low, high, out):
                return False
            out += shape.cols
            poll_after(&unpolled, shape.cols, check_interrupt)
    return True


cdef list nested_lists(const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols):
    """Return a grid of 0 and 1 as a list of rows."""
    cdef PyObject* numbers[2]
    cdef list row, result = []
    cdef Py_ssize_t _, col, unpolled = 0
    numbers[0], numbers[1] = <PyObject*>ZERO, <PyObject*>ONE
    for _ in range(rows):
        row = PyList_New(cols)
        for col in range(cols):
            Py_INCREF(<object>numbers[grid[col]])
            PyList_SET_ITEM(row, col, <object>numbers[grid[col]])
        result.append(row)
        grid += cols
        poll_after(&unpolled, cols, check_interrupt)
    return result
