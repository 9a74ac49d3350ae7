"""Numbered boards from a seed: placement, then the count while the grid is in cache."""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

from .count cimport Counter, count, prepare
from .interrupt cimport check_interrupt
from .place cimport keep_clear, make_layout, place
from .plain cimport plain
from .rng cimport make_key

import numpy as np


cdef enum:
    QUICK_CELLS = 4096  # up to here, releasing the GIL would cost more than it gives

cdef object empty = np.empty
cdef object uint8 = np.dtype(np.uint8)


cdef int deal(
    uint8_t* boards, Py_ssize_t size, const Layout* layout, uint64_t index, Poll poll
) except -1 nogil:
    """Write `size` boards, from `index` on."""
    cdef Counter counter
    cdef uint8_t* grid
    cdef Py_ssize_t k
    prepare(&counter, layout.rows, layout.cols, True)
    for k in range(size):
        grid = counter.padded if counter.padded != NULL else boards
        place(grid, layout, index + k, poll)
        count(&counter, grid, boards, 0, counter.cells, poll)
        boards += counter.cells
    return 0


def deal_boards(uint8_t[:, :, ::1] out not None, mines, seed, uint64_t index, clear):
    """Fill `out` with the boards from `index` on."""
    cdef Layout layout = make_layout(out.shape[1], out.shape[2], mines, seed, clear)
    with nogil:
        deal(&out[0, 0, 0], out.shape[0], &layout, index, check_interrupt)


def quick_board(rows, cols, mines, seed, index, safe, opening, bint numbered):
    """Make one small grid or board from unchecked arguments, if they are plainly valid.

    Otherwise return None, and the caller goes through the checks, which word the errors.
    """
    cdef long long height = plain(rows), width = plain(cols), total = plain(mines)
    cdef long long low = plain(seed), number = plain(index), row = 0, col = 0
    cdef int side = 0
    cdef Py_buffer buffer
    if not (0 < height <= QUICK_CELLS and 0 < width <= QUICK_CELLS):
        return None
    if height * width > QUICK_CELLS or total < 0 or low < 0 or number < 0:
        return None
    if safe is not None or opening is not None:
        cell, other, side = (safe, opening, 1) if opening is None else (opening, safe, 3)
        if other is not None or type(cell) is not tuple or len(<tuple>cell) != 2:
            return None
        row, col = plain((<tuple>cell)[0]), plain((<tuple>cell)[1])
        if not (0 <= row < height and 0 <= col < width):
            return None

    cdef Layout layout
    layout.rows, layout.cols, layout.mines, layout.key = height, width, total, make_key(low, 0)
    keep_clear(&layout, row, col, side)
    if total > height * width - layout.height * layout.width:
        return None
    out = empty((rows, cols), uint8)
    PyObject_GetBuffer(out, &buffer, PyBUF_WRITABLE)  # a fifth of a memoryview's cost
    try:
        if numbered:
            deal(<uint8_t*>buffer.buf, 1, &layout, number, check_interrupt)
        else:
            place(<uint8_t*>buffer.buf, &layout, number, check_interrupt)
    finally:
        PyBuffer_Release(&buffer)
    return out
