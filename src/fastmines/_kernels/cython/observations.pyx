"""Views as an agent gets them, in one-hot planes."""

from libc.stdint cimport int8_t, uint8_t

from .cells cimport FLAG, HIDDEN, MINE
from .interrupt cimport POLL_CELLS, check_interrupt, poll_after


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


def encode_views(const int8_t[:, :, ::1] views not None, uint8_t[:, :, :, ::1] out not None):
    """Write 11 planes for each view: 0 to 8, MINE, and the hidden and flagged cells."""
    cdef Py_ssize_t k, start, cells, unpolled = 0, area = views.shape[1] * views.shape[2]
    with nogil:
        for k in range(views.shape[0]):
            start = 0
            while start < area:
                cells = min(area - start, POLL_CELLS)
                encode(&views[k, 0, 0] + start, cells, &out[k, 0, 0, 0] + start, area)
                poll_after(&unpolled, PLANES * cells, check_interrupt)
                start += cells
