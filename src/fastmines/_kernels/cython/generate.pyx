"""Numbered boards from a seed: placement, then the count while the grid is in cache."""

from cpython.buffer cimport PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer

from .count cimport Counter, count, prepare
from .interrupt cimport check_interrupt
from .place cimport keep_clear, make_placement, place
from .exact_int cimport exact_int
from .rng cimport make_key

import numpy as np


cdef enum:
    QUICK_CELLS = 4096  # up to here, releasing the GIL would cost more than it gives

cdef object empty = np.empty
cdef object uint8 = np.dtype(np.uint8)


cdef int generate(
    uint8_t* boards, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil:
    """Write `size` boards, from `index` on."""
    cdef Counter counter
    cdef uint8_t* grid
    cdef Py_ssize_t k
    prepare(&counter, placement.rows, placement.cols, True)
    for k in range(size):
        # A small grid is made where the count wants it, and a large one is counted in place.
        grid = counter.padded if counter.padded != NULL else boards
        place(grid, placement, index + k, poll)
        count(&counter, grid, boards, 0, counter.cells, poll)
        boards += counter.cells
    return 0


def generate_boards(uint8_t[:, :, ::1] out not None, mines, seed, uint64_t index, clear):
    """Fill `out` with the boards from `index` on."""
    cdef Placement placement = make_placement(out.shape[1], out.shape[2], mines, seed, clear)
    with nogil:
        generate(&out[0, 0, 0], out.shape[0], &placement, index, check_interrupt)


def quick_board(rows, cols, mines, seed, index, safe, opening, bint numbered):
    """Make one small grid or board from unchecked arguments, if they are plainly valid.

    Otherwise return None, and the caller goes through the checks, which word the errors.
    """
    cdef long long height = exact_int(rows), width = exact_int(cols), total = exact_int(mines)
    cdef long long low = exact_int(seed), number = exact_int(index), row = 0, col = 0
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
        row, col = exact_int((<tuple>cell)[0]), exact_int((<tuple>cell)[1])
        if not (0 <= row < height and 0 <= col < width):
            return None

    cdef Placement placement
    placement.rows, placement.cols, placement.mines = height, width, total
    placement.key = make_key(low, 0)
    keep_clear(&placement, row, col, side)
    if total > height * width - placement.height * placement.width:
        return None
    out = empty((rows, cols), uint8)
    PyObject_GetBuffer(out, &buffer, PyBUF_WRITABLE)  # a fifth of a memoryview's cost
    try:
        if numbered:
            generate(<uint8_t*>buffer.buf, 1, &placement, number, check_interrupt)
        else:
            place(<uint8_t*>buffer.buf, &placement, number, check_interrupt)
    finally:
        PyBuffer_Release(&buffer)
    return out
