"""The argument checks, compiled, because in Python they take far longer than a small board does.

Each function here is a fast path in front of a Python check of `fastmines._support`, which is its
twin. It recognises a value that is plainly valid, and hands any other to that check, which converts
it or raises. So no error is worded here, and an unusual argument slows only its own check.

Only exact types are plain: int and NumPy's integers, tuple and list, and ndarray. Reading those
runs none of the caller's code. A subclass, such as a masked array, always goes to Python.
"""

from cpython.long cimport PyLong_AsLongLongAndOverflow, PyLong_CheckExact
from cpython.number cimport PyNumber_Index
from libc.stdint cimport INT32_MAX

from .cells cimport FLAG, MINE
from .convert cimport convert_array, is_binary
from .ndarrays cimport as_tuple, bytes_of, cells_in, has_common_dtype, new_array, shape_of
from .nested cimport convert_nested, is_sequence, item_of, nested_shape
from .rng cimport key_of, make_key

import numpy as np

from fastmines._support import arrays, checks, parallel
from fastmines._support.seed import resolve_seed

cnp.import_array()


cdef extern from "entropy.h":
    void start_entropy "fm_start_entropy"()
    bint read_entropy "fm_read_entropy"(uint64_t* words)

start_entropy()

cdef frozenset NUMPY_INTEGERS = frozenset(np.dtype(c).type for c in np.typecodes["AllInteger"])
cdef dict CLEAR_SIDES = checks.CLEAR_SIDES
cdef object SEED_LIMIT = 2 ** <object>128


cdef inline long long exact_int(value) except? -1:
    """Return an integer from 0 to 2**63 - 1 as it is, and anything else as a negative number."""
    cdef int overflow
    if not PyLong_CheckExact(value):
        if type(value) not in NUMPY_INTEGERS:
            return -2
        value = PyNumber_Index(value)
    return PyLong_AsLongLongAndOverflow(value, &overflow)


cdef inline bint is_board_size(long long rows, long long cols) noexcept:
    return 0 < rows <= INT32_MAX and 0 < cols <= INT32_MAX and rows * cols <= INT32_MAX


cdef int read_shape(rows, cols, Shape* shape) except -1:
    """Read the shape of one board."""
    cdef long long height = exact_int(rows), width = exact_int(cols)
    if not is_board_size(height, width):
        height, width = checks.check_shape(rows, cols)
    shape[0] = Shape(False, 1, height, width)
    return 0


cdef Py_ssize_t read_cell(row, col, Py_ssize_t rows, Py_ssize_t cols) except -1:
    """Return `row * cols + col`."""
    cdef long long r = exact_int(row), c = exact_int(col)
    if not (0 <= r < rows and 0 <= c < cols):
        r, c = checks.check_cell(row, col, rows, cols)
    return r * cols + c


cdef int read_clear(safe, opening, const Shape* shape, Clear* clear) except -1:
    cdef long long row = 0, col = 0
    cdef int side = 0
    if safe is not None or opening is not None:
        pair, other, side = (safe, opening, 1) if opening is None else (opening, safe, 3)
        row = -1
        if other is None and is_sequence(pair) and len(pair) == 2:
            row, col = exact_int(item_of(pair, 0)), exact_int(item_of(pair, 1))
        if not (0 <= row < shape.rows and 0 <= col < shape.cols):
            row, col, side = checks.check_clear(safe, opening, shape.rows, shape.cols)
    clear[0] = Clear(row, col, side)
    return 0


cdef Py_ssize_t read_mines(str name, mines, const Shape* shape, Clear clear) except -1:
    cdef long long count = exact_int(mines)
    if 0 <= count <= shape.rows * shape.cols - clear.side * clear.side:
        return count
    square = (clear.row, clear.col, clear.side)
    return checks.check_mines(mines, shape.rows, shape.cols, square, name)


cdef uint64_t read_index(index) except? 1:
    cdef long long number = exact_int(index)
    if number >= 0:
        return number
    return checks.check_index(index)


cdef str read_first_click(first_click):
    if type(first_click) is str and first_click in CLEAR_SIDES:
        return <str>first_click
    return checks.check_choice("first_click", first_click, CLEAR_SIDES)


cdef int read_connectivity(connectivity) except -1:
    cdef long long number = exact_int(connectivity)
    if number == 4 or number == 8:
        return <int>number
    return checks.check_connectivity(connectivity)


cdef int read_workers(workers) except -1:
    if exact_int(workers) == 1:
        return 1
    return parallel.check_workers(workers)


cdef object read_seed(seed):
    """Return the seed as an int. Call it last, so that a refusal advances no Generator."""
    if not PyLong_CheckExact(seed) and type(seed) in NUMPY_INTEGERS:
        seed = PyNumber_Index(seed)
    if PyLong_CheckExact(seed) and 0 <= seed < SEED_LIMIT:
        return seed
    return resolve_seed(seed)


cdef int read_key(seed, Key* key) except -1:
    """The same, for a caller that does not report the seed, and so needs no Python int."""
    cdef uint64_t[2] words
    if seed is None and read_entropy(words):
        key[0] = make_key(words[0], words[1])
        return 0
    cdef long long small = exact_int(seed)
    key[0] = make_key(small, 0) if small >= 0 else key_of(read_seed(seed))
    return 0


cdef inline bint is_plain_shape(const Shape* shape, bint batch) noexcept:
    """The limit on a batch keeps `cells_in` from overflowing."""
    if shape.is_batch and not (batch and 0 < shape.size <= INT32_MAX):
        return False
    return is_board_size(shape.rows, shape.cols)


cdef inline bint is_plain_array(cells, bint batch, Shape* shape) noexcept:
    """Whether it is an array of numbers with a valid shape, which is then written."""
    if not cnp.PyArray_CheckExact(cells) or not 2 <= cnp.PyArray_NDIM(<cnp.ndarray>cells) <= 3:
        return False
    shape[0] = shape_of(<cnp.ndarray>cells)
    return has_common_dtype(<cnp.ndarray>cells) and is_plain_shape(shape, batch)


cdef inline bint plainly_apart(cnp.ndarray array, out) noexcept:
    """Whether `out` is None, or both are contiguous and share no memory."""
    if not cnp.PyArray_Check(out):
        return out is None
    cdef cnp.ndarray other = <cnp.ndarray>out
    cdef size_t start = <size_t>bytes_of(array), other_start = <size_t>bytes_of(other)
    return cnp.PyArray_ISONESEGMENT(array) and cnp.PyArray_ISONESEGMENT(other) and (
        start + cnp.PyArray_NBYTES(array) <= other_start
        or other_start + cnp.PyArray_NBYTES(other) <= start
    )


cdef cnp.ndarray read_cells(str name, cells, bint batch, out, bint is_grid, Shape* shape):
    """Return a C-contiguous array with a byte for each cell of a grid or a view."""
    cdef int low = 0 if is_grid else FLAG, high = 1 if is_grid else MINE
    cdef int type_number = cnp.NPY_UINT8 if is_grid else cnp.NPY_INT8
    cdef cnp.ndarray array, converted

    if nested_shape(cells, shape) and is_plain_shape(shape, batch):
        try:
            converted = new_array(shape, type_number)
            if convert_nested(cells, shape, low, high, bytes_of(converted)):
                return converted
        except MemoryError:  # ragged lists may promise far more than they hold
            pass
        converted = None  # free it before Python makes an array of its own

    if is_plain_array(cells, batch, shape):
        array = <cnp.ndarray>cells
        if not plainly_apart(array, out):
            arrays.check_apart(array, out)
    else:
        array = arrays.as_cells(name, cells, batch)
        arrays.check_apart(array, out)
        shape[0] = shape_of(array)

    if is_grid and cnp.PyArray_IS_C_CONTIGUOUS(array):
        if cnp.PyArray_TYPE(array) in (cnp.NPY_UINT8, cnp.NPY_BOOL):
            return array  # the kernel checks its values as it goes
    if is_plain_shape(shape, batch):
        converted = new_array(shape, type_number)
        if convert_array(array, shape, low, high, bytes_of(converted)):
            return converted
        converted = None
    converted = arrays.convert_cells(name, array, low, high)
    return converted.view(np.uint8) if is_grid else converted


cdef cnp.ndarray read_grid(grid, bint batch, out, Shape* shape):
    """Return a C-contiguous grid of uint8 or bool, which may be the caller's own array.

    A true bool may be any byte but 0. If a kernel objects, call `convert_refused`.
    """
    return read_cells("grid", grid, batch, out, True, shape)


cdef cnp.ndarray read_out(out, const Shape* shape, int type_number):
    """Return the array to write to: `out` if it is fit for that, or a new one for None."""
    cdef Shape found
    if out is None:
        return new_array(shape, type_number)
    if (
        is_plain_array(out, shape.is_batch, &found)
        and found.is_batch == shape.is_batch
        and found.size == shape.size
        and found.rows == shape.rows
        and found.cols == shape.cols
        and cnp.PyArray_TYPE(<cnp.ndarray>out) == type_number
        and cnp.PyArray_ISCARRAY(<cnp.ndarray>out)  # C-contiguous, aligned and writable
    ):
        return <cnp.ndarray>out
    return arrays.check_out(out, as_tuple(shape), cnp.PyArray_TypeObjectFromType(type_number))


def as_grid(grid, *, bint batch, out=None):
    """Return a C-contiguous mine grid, having checked that it is apart from `out`."""
    cdef Shape shape
    cdef cnp.ndarray cells = read_grid(grid, batch, out, &shape)
    if cnp.PyArray_ISBOOL(cells) and not is_binary(bytes_of(cells), cells_in(&shape)):
        cells = arrays.convert_refused(cells)
    return cells.view(np.uint8).reshape(as_tuple(&shape))


def as_view(str name, view, *, bint batch):
    """Return a private, C-contiguous copy of a view, board or grid."""
    cdef Shape shape
    return read_cells(name, view, batch, None, False, &shape)


def check_workers(workers):
    """Return the number of threads that `workers` allows."""
    return read_workers(workers)
