# The eight rotations and reflections of a board that is walled as in units.pxd.
#
# Each is an optional transposition and then two optional reflections. Those keep rows whole, so
# they are fast, and four symmetries can share one transposition.

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy

from ..common.interrupt cimport poll_after
from ..common.runtime cimport check_interrupt
from ..entries.numbers cimport number
from .units cimport Place, walled


cdef enum:  # the number of a symmetry is a sum of these
    UPSIDE_DOWN = 1
    MIRRORED = 2
    TRANSPOSED = 4


cdef struct Symmetry:
    int number  # from 0 to 7
    Py_ssize_t rows, cols, stride  # of the board as it lies in this symmetry
    Py_ssize_t corner  # where the original's cell (0, 0) lies
    Py_ssize_t down, across  # the steps to the original's next row, and to its next column


cdef inline Symmetry nth_symmetry(int n, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    if n & TRANSPOSED:
        rows, cols = cols, rows
    cdef Py_ssize_t stride = cols + 1
    cdef Py_ssize_t down = -stride if n & UPSIDE_DOWN else stride
    cdef Py_ssize_t across = -1 if n & MIRRORED else 1
    cdef Py_ssize_t corner = walled(stride, (rows - 1) * (down < 0), (cols - 1) * (across < 0))
    if n & TRANSPOSED:
        down, across = across, down
    return Symmetry(n, rows, cols, stride, corner, down, across)


cdef inline Py_ssize_t index_of(const Symmetry* symmetry, Place place) noexcept nogil:
    """Return where a cell of the original lies."""
    return symmetry.corner + place.row * symmetry.down + place.col * symmetry.across


cdef inline Place place_at(const Symmetry* symmetry, Py_ssize_t index) noexcept nogil:
    """The inverse of `index_of`."""
    cdef Py_ssize_t offset = index - walled(symmetry.stride, 0, 0)
    cdef Py_ssize_t row = offset // symmetry.stride, col = offset % symmetry.stride
    if symmetry.number & UPSIDE_DOWN:
        row = symmetry.rows - 1 - row
    if symmetry.number & MIRRORED:
        col = symmetry.cols - 1 - col
    if symmetry.number & TRANSPOSED:
        row, col = col, row
    return Place(<int32_t>row, <int32_t>col)


cdef inline int transpose(
    const Symmetry* symmetry, const uint8_t* source, uint8_t* out, Py_ssize_t* unpolled
) except -1 nogil:
    """Copy the board, without its wall, into the shape of a transposed symmetry."""
    cdef Py_ssize_t row, col, rows = symmetry.rows, cols = symmetry.cols
    for row in range(rows):
        for col in range(cols):
            out[walled(cols + 1, row, col)] = source[walled(rows + 1, col, row)]
        poll_after(unpolled, 8 * cols, check_interrupt)
    return 0


cdef inline int reflect(
    const Symmetry* symmetry, const uint8_t* source, uint8_t* out, Py_ssize_t* unpolled
) except -1 nogil:
    """Copy the board, without its wall, into a symmetry whose shape it already has."""
    cdef Py_ssize_t row, col, rows = symmetry.rows, cols = symmetry.cols
    cdef int n = symmetry.number
    cdef const uint8_t* cells
    for row in range(rows):
        cells = source + walled(cols + 1, rows - 1 - row if n & UPSIDE_DOWN else row, 0)
        if n & MIRRORED:
            for col in range(cols):
                out[walled(cols + 1, row, col)] = cells[cols - 1 - col]
        else:
            memcpy(out + walled(cols + 1, row, 0), cells, cols)
        poll_after(unpolled, cols, check_interrupt)
    return 0
