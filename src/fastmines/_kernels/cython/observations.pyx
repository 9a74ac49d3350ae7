"""Views as an agent gets them: one-hot planes, and masks of the hidden cells."""

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from .cells cimport HIDDEN, MINE
from .interrupt cimport check_interrupt, poll_after


cdef enum:
    COVERED = MINE + 1  # the last plane, of the cells that are not open
    BLOCK = 256  # games


cdef inline void mark_equal(
    const int8_t* view, Py_ssize_t cells, int8_t value, uint8_t* out
) noexcept nogil:
    cdef Py_ssize_t cell
    for cell in range(cells):
        out[cell] = view[cell] == value


cdef inline int encode(
    const int8_t* view, Py_ssize_t cells, uint8_t* planes, Py_ssize_t* unpolled
) except -1 nogil:
    cdef Py_ssize_t cell
    cdef int8_t value
    for value in range(COVERED):
        mark_equal(view, cells, value, planes + value * cells)
        poll_after(unpolled, cells, check_interrupt)
    planes += COVERED * cells
    for cell in range(cells):
        planes[cell] = view[cell] < 0
    return 0


def encode_views(const int8_t[:, :, ::1] views not None, uint8_t[:, :, :, ::1] out not None):
    """Write 11 planes for each view: 0 to 8, MINE, and the cells that are not open."""
    cdef Py_ssize_t k, unpolled = 0, cells = views.shape[1] * views.shape[2]
    with nogil:
        for k in range(views.shape[0]):
            encode(&views[k, 0, 0], cells, &out[k, 0, 0, 0], &unpolled)


@cython.final
cdef class Observer:
    """It keeps the masks of some games up to date, and their planes unless those are None.

    Most steps change only the cell that they click. The others, which spread or begin an episode,
    have their game written whole.
    """

    cdef const int8_t[:, :, ::1] views
    cdef const int32_t[::1] opened  # how many safe cells the last step opened
    cdef const int64_t[::1] steps  # of each episode so far
    cdef uint8_t[:, ::1] masks
    cdef uint8_t[:, :, :, ::1] planes
    cdef bint has_planes

    def __cinit__(self, views, opened, steps, masks, planes):
        self.views, self.opened, self.steps = views, opened, steps
        self.masks, self.planes, self.has_planes = masks, planes, planes is not None

    def update(self, const int64_t[::1] clicked):
        """Catch up with one step that clicked these cells, or for None with any change."""
        cdef Py_ssize_t[BLOCK] whole  # listed without a branch, which would be mispredicted
        cdef Py_ssize_t k, count, first = 0, unpolled = 0, size = self.views.shape[0]
        cdef bint is_step = clicked is not None
        with nogil:
            while first < size:
                count = 0
                for k in range(first, min(first + BLOCK, size)):
                    whole[count] = k
                    count += (not is_step) | (self.opened[k] > 1) | (self.steps[k] == 0)
                    if is_step:
                        self.write_cell(k, clicked[k])
                for k in whole[:count]:
                    self.write_game(k, &unpolled)
                first += BLOCK

    cdef inline void write_cell(self, Py_ssize_t k, Py_ssize_t cell) noexcept nogil:
        """The cell is as it was, or else it was hidden and is open now."""
        cdef int8_t shown = (&self.views[k, 0, 0])[cell]
        self.masks[k, cell] = shown == HIDDEN
        if self.has_planes and 0 <= shown <= MINE:
            (&self.planes[k, COVERED, 0, 0])[cell] = 0
            (&self.planes[k, shown, 0, 0])[cell] = 1

    cdef inline int write_game(self, Py_ssize_t k, Py_ssize_t* unpolled) except -1 nogil:
        cdef Py_ssize_t cells = self.masks.shape[1]
        mark_equal(&self.views[k, 0, 0], cells, HIDDEN, &self.masks[k, 0])
        if self.has_planes:
            encode(&self.views[k, 0, 0], cells, &self.planes[k, 0, 0, 0], unpolled)
        return poll_after(unpolled, cells, check_interrupt)
