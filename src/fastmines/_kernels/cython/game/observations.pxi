# Views as an agent gets them, in one-hot planes.

cimport numpy as cnp
from libc.stdint cimport int8_t, uint8_t

from ..common.cells cimport FLAG, HIDDEN, MINE
from ..common.interrupt cimport POLL_CELLS, SMALL_CELLS, poll_after
from ..common.ndarrays cimport Shape, bytes_of, cells_in, shape_of
from ..common.runtime cimport check_interrupt


cdef enum:
    COVERED = MINE + 1  # the last plane, of the hidden and flagged cells
    PLANES = COVERED + 1


cdef inline void mark_equal(
    const int8_t* view, Py_ssize_t cells, int8_t value, uint8_t* out
) noexcept nogil:
    cdef Py_ssize_t cell
    for cell in range(cells):
        out[cell] = view[cell] == value


cdef inline void encode(
    const int8_t* view, Py_ssize_t cells, uint8_t* planes, Py_ssize_t area
) noexcept nogil:
    """Encode some cells of a view whose planes are `area` apart."""
    cdef Py_ssize_t cell
    cdef int8_t value
    for value in range(COVERED):
        mark_equal(view, cells, value, planes + value * area)
    planes += COVERED * area
    for cell in range(cells):
        planes[cell] = (view[cell] == HIDDEN) | (view[cell] == FLAG)


def encode_views(cnp.ndarray views not None, cnp.ndarray out=None):
    """Return 11 planes for a view, or for each of a stack: 0 to 8, MINE, and the covered cells.

    Both arrays must be C-contiguous.
    """
    cdef Shape shape = shape_of(views)
    cdef cnp.npy_intp[4] sides = [shape.size, PLANES, shape.rows, shape.cols]
    cdef const int8_t* cells = <const int8_t*>bytes_of(views)
    if out is None:
        out = cnp.PyArray_SimpleNew(3 + shape.is_batch, &sides[not shape.is_batch], cnp.NPY_UINT8)
    cdef uint8_t* planes = bytes_of(out)
    if PLANES * cells_in(&shape) <= SMALL_CELLS:
        encode_all(cells, &shape, planes)
    else:
        with nogil:
            encode_all(cells, &shape, planes)
    return out


cdef int encode_all(const int8_t* views, const Shape* shape, uint8_t* out) except -1 nogil:
    cdef Py_ssize_t k, start, cells, unpolled = 0, area = shape.rows * shape.cols
    for k in range(shape.size):
        start = 0
        while start < area:
            cells = min(area - start, POLL_CELLS)
            encode(views + k * area + start, cells, out + k * PLANES * area + start, area)
            poll_after(&unpolled, PLANES * cells, check_interrupt)
            start += cells
    return 0
