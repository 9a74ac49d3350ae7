"""Casting an array of any common dtype and any strides to a byte a cell, checking as it goes.

The twin is `convert_cells` in `fastmines._support.arrays`. Each value is read once, so what is
written is what was checked, even if another thread is changing the array.
"""

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint64_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy

from .interrupt cimport POLL_CELLS, SMALL_CELLS, check_interrupt, poll_after
from .ndarrays cimport bytes_of, cells_in, has_common_dtype

cnp.import_array()


cdef enum:
    TILE = 64  # the side of the squares in which an array in Fortran order is transposed

cdef extern from *:
    const double ROUNDER "6755399441055744.0"  # 1.5 * 2**52

# An unsigned value is read as the signed type of its width. One that is too large then looks
# negative, so it is refused by a lower limit of 0.
ctypedef fused number:
    int8_t
    int16_t
    int32_t
    int64_t
    float
    double

cdef struct Source:  # an array, as the loops need it
    const uint8_t* data  # its first cell
    Py_ssize_t size, rows, cols  # its shape, as a batch
    Py_ssize_t board_stride, row_stride, col_stride  # in bytes
    Py_ssize_t width  # of a value, in bytes
    bint is_float  # and else it holds integers or bools
    int low, high  # the least and the greatest value allowed
    Py_ssize_t unpolled  # cells converted since the last poll


cdef inline uint64_t bits_of(double value) noexcept nogil:
    cdef uint64_t bits
    memcpy(&bits, &value, sizeof(bits))
    return bits


cdef inline bint cast_values(
    const uint8_t* line, Py_ssize_t stride, Py_ssize_t length, number low, number high, uint8_t* out
) noexcept nogil:
    """Return whether all were whole numbers from `low` to `high`.

    The loop has no branch, and compares nothing of 64 bits, so that it vectorises with SSE2.
    """
    cdef number value
    cdef double shifted
    cdef uint64_t whole, least = <int64_t>low, greatest = <int64_t>high
    cdef uint64_t signs = 0  # its top bit is set by a value out of range
    cdef uint64_t fractions = 0  # it has any bit but the top one if a value was not whole
    cdef uint8_t narrow_faults = 0
    cdef Py_ssize_t k
    for k in range(length):
        memcpy(&value, line + k * stride, sizeof(number))  # as it may be unaligned
        if number is float or number is double:
            # The magic-number cast: from 2**52 to 2**53 doubles are 1 apart, so adding ROUNDER
            # rounds a small value and leaves it in the low bits. For 2.25 the bits grow by 2,
            # and 0.25 is left over. Anything huge, or NaN, lands out of range.
            shifted = value + ROUNDER
            whole = bits_of(shifted) - bits_of(ROUNDER)
            fractions |= bits_of((shifted - ROUNDER) - value)
        else:
            whole = <int64_t>value
        if number is int8_t or number is int16_t or number is int32_t:
            narrow_faults |= (value < low) | (value > high)
        else:
            signs |= (whole - least) | (greatest - whole)
        out[k] = <uint8_t>whole
    return not (narrow_faults or (signs >> 63) or (fractions << 1))


cdef inline bint cast_typed(
    const uint8_t* line, Py_ssize_t stride, Py_ssize_t length, number low, number high, uint8_t* out
) noexcept nogil:
    if stride == sizeof(number):  # the compiler vectorises this call, whose stride it knows
        return cast_values(line, sizeof(number), length, low, high, out)
    return cast_values(line, stride, length, low, high, out)


cdef int cast_line(
    Source* source, const uint8_t* line, Py_ssize_t stride, Py_ssize_t length, uint8_t* out
) except -1 nogil:
    """Cast `length` evenly spaced values; return whether all were valid."""
    cdef int low = source.low, high = source.high
    poll_after(&source.unpolled, length, check_interrupt)
    if source.is_float and source.width == 8:
        return cast_typed[double](line, stride, length, low, high, out)
    if source.is_float:
        return cast_typed[float](line, stride, length, low, high, out)
    if source.width == 8:
        return cast_typed[int64_t](line, stride, length, low, high, out)
    if source.width == 4:
        return cast_typed[int32_t](line, stride, length, low, high, out)
    if source.width == 2:
        return cast_typed[int16_t](line, stride, length, low, high, out)
    return cast_typed[int8_t](line, stride, length, low, high, out)


cdef int cast_by_rows(Source* source, const uint8_t* board, uint8_t* out) except -1 nogil:
    cdef Py_ssize_t row, col, length, stride = source.col_stride
    cdef const uint8_t* line
    for row in range(source.rows):
        line, col = board + row * source.row_stride, 0
        while col < source.cols:  # in pieces, so that a very long row can be interrupted
            length = min(source.cols - col, POLL_CELLS)
            if not cast_line(source, line + col * stride, stride, length, out):
                return False
            col += length
            out += length
    return True


cdef int cast_by_columns(Source* source, const uint8_t* board, uint8_t* out) except -1 nogil:
    """Transpose in tiles (cache blocking), so that both the reads and the writes go in order."""
    cdef uint8_t[TILE][TILE] tile  # indexed by column and then by row
    cdef const uint8_t* corner
    cdef uint8_t* line
    cdef Py_ssize_t down, across, top, left, height, width, row, col
    for down in range((source.rows + TILE - 1) // TILE):
        top = down * TILE
        height = min(source.rows - top, TILE)
        for across in range((source.cols + TILE - 1) // TILE):
            left = across * TILE
            width = min(source.cols - left, TILE)
            corner = board + top * source.row_stride + left * source.col_stride
            for col in range(width):
                if not cast_line(
                    source, corner + col * source.col_stride, source.row_stride, height, tile[col]
                ):
                    return False
            for row in range(height):
                line = out + (top + row) * source.cols + left
                for col in range(width):
                    line[col] = tile[col][row]
    return True


cdef int cast_all(Source* source, uint8_t* out) except -1 nogil:
    """Go along the axis whose cells lie closer together, unless it is very short."""
    cdef Py_ssize_t k
    cdef const uint8_t* board
    cdef bint valid, columns_closer = llabs(source.row_stride) < llabs(source.col_stride)
    cdef bint by_columns = source.rows >= 8 and (columns_closer or source.cols < 8)
    for k in range(source.size):
        board = source.data + k * source.board_stride
        if by_columns:
            valid = cast_by_columns(source, board, out)
        else:
            valid = cast_by_rows(source, board, out)
        if not valid:
            return False
        out += source.rows * source.cols
    return True


cdef int convert_array(
    cnp.ndarray array, const Shape* shape, int low, int high, uint8_t* out
) except -1:
    """Write the cells in row order; return False if the dtype is unusual or a value is invalid."""
    cdef Source source
    cdef int ndim = 3 if shape.is_batch else 2
    cdef cnp.npy_intp* strides = cnp.PyArray_STRIDES(array)
    cdef bint valid
    if not has_common_dtype(array) or cnp.PyArray_ISBYTESWAPPED(array):
        return False
    source.data, source.width = bytes_of(array), cnp.PyArray_ITEMSIZE(array)
    source.is_float, source.unpolled = cnp.PyArray_ISFLOAT(array), 0
    source.low, source.high = low, high
    if not (source.is_float or cnp.PyArray_ISSIGNED(array)):
        source.low = max(low, 0)
    if cnp.PyArray_ISBOOL(array):  # a true byte other than 1 is left to the twin
        source.high = 1
    if cnp.PyArray_IS_C_CONTIGUOUS(array):  # then it is all one row
        source.size, source.rows, source.cols = 1, 1, cells_in(shape)
        source.board_stride, source.row_stride, source.col_stride = 0, 0, source.width
    else:
        source.size, source.rows, source.cols = shape.size, shape.rows, shape.cols
        source.board_stride = strides[0]
        source.row_stride, source.col_stride = strides[ndim - 2], strides[ndim - 1]

    if cells_in(shape) <= SMALL_CELLS:
        return cast_all(&source, out)
    with nogil:
        valid = cast_all(&source, out)
    return valid


cdef inline uint8_t union_of(const uint8_t* cells, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t k
    cdef uint8_t bits = 0
    for k in range(count):
        bits |= cells[k]
    return bits


cdef int is_binary(const uint8_t* cells, Py_ssize_t count) except -1:
    """Return whether every byte is 0 or 1."""
    cdef uint8_t bits = 0
    while count > POLL_CELLS:
        with nogil:
            bits |= union_of(cells, POLL_CELLS)
            check_interrupt()
        cells += POLL_CELLS
        count -= POLL_CELLS
    return (bits | union_of(cells, count)) <= 1
