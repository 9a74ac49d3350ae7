# Nested lists and tuples to a byte a cell, and back. The twins are `numpy.asarray` and `tolist`.
#
# Another thread or a signal's handler may change a list at any time that Python code can run. So a
# list's length is checked whenever it is read, within a critical section in which no such code
# runs. Anything unexpected is left to the Python checks.

cimport cython
from cpython.float cimport PyFloat_AS_DOUBLE, PyFloat_CheckExact
from cpython.list cimport PyList_CheckExact, PyList_New, PyList_SET_ITEM
from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF
from cpython.sequence cimport PySequence_Fast_GET_SIZE, PySequence_Fast_ITEMS
from cpython.tuple cimport PyTuple_CheckExact
from libc.stdint cimport uint8_t

from ..common.interrupt cimport poll_after
from ..common.ndarrays cimport Shape
from ..common.runtime cimport check_interrupt


cdef inline bint is_sequence(value) noexcept:
    """Whether it is exactly a list or a tuple, whose items can be read without running code."""
    return PyList_CheckExact(value) or PyTuple_CheckExact(value)


cdef inline object item_of(sequence, Py_ssize_t k):
    """Return an item of a list or tuple, or None if it is too short."""
    with cython.critical_section(sequence):
        if k < PySequence_Fast_GET_SIZE(sequence):
            return <object>PySequence_Fast_ITEMS(sequence)[k]
    return None


cdef inline int nested_shape(cells, Shape* shape) except -1:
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


cdef inline bint convert_number(item, int low, int high, uint8_t* out) noexcept:
    """Convert an int, a bool or a float; return whether it is whole and in range."""
    cdef double value
    cdef int overflow = 0
    if PyLong_CheckExact(item) or item is True or item is False:
        value = <double>PyLong_AsLongLongAndOverflow(item, &overflow)
    elif PyFloat_CheckExact(item):
        value = PyFloat_AS_DOUBLE(item)
    else:
        return False
    if overflow or not low <= value <= high or <int>value != value:
        return False
    out[0] = <uint8_t><int>value
    return True


cdef inline bint convert_bits(PyObject** items, Py_ssize_t length, uint8_t* out) noexcept:
    """Convert the usual row, of 0 and 1 or of False and True; return whether it is one."""
    cdef object zero = 0, one = 1
    cdef Py_ssize_t k, found = 0
    if <object>items[0] is False or <object>items[0] is True:
        zero, one = False, True
    for k in range(length):
        out[k] = <object>items[k] is one
        found += out[k] + (<object>items[k] is zero)
    return found == length


cdef inline bint convert_row(row, Py_ssize_t cols, int low, int high, uint8_t* out) noexcept:
    cdef PyObject** items
    cdef Py_ssize_t k
    if not is_sequence(row):
        return False
    with cython.critical_section(row):
        if PySequence_Fast_GET_SIZE(row) != cols:
            return False
        items = PySequence_Fast_ITEMS(row)
        if not convert_bits(items, cols, out):
            for k in range(cols):
                if not convert_number(<object>items[k], low, high, out + k):
                    return False
    return True


cdef inline int convert_nested(
    cells, const Shape* shape, int low, int high, uint8_t* out
) except -1:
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


cdef inline list nested_lists(const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols):
    """Return a grid of 0 and 1 as a list of rows."""
    cdef PyObject* numbers[2]
    cdef list row, result = []
    cdef Py_ssize_t _, col, unpolled = 0
    cdef object zero = 0, one = 1
    numbers[0], numbers[1] = <PyObject*>zero, <PyObject*>one
    for _ in range(rows):
        row = PyList_New(cols)
        for col in range(cols):
            Py_INCREF(<object>numbers[grid[col]])
            PyList_SET_ITEM(row, col, <object>numbers[grid[col]])
        result.append(row)
        grid += cols
        poll_after(&unpolled, cols, check_interrupt)
    return result
