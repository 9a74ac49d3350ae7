# Views as an agent gets them: one-hot planes, and masks of the hidden cells.

cimport cython
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t

from ..common.cells cimport FLAG, HIDDEN, MINE
from ..common.interrupt cimport POLL_CELLS, poll_after
from ..common.runtime cimport check_interrupt
from .games cimport BLOCK


cdef enum:
    COVERED = MINE + 1  # the last plane, of the hidden and flagged cells
    PLANES = COVERED + 1
    STRETCH = 32  # cells

cdef struct Memory:  # of an Observer, as a struct that a loop can keep in registers
    Py_ssize_t size  # how many games
    Py_ssize_t cells  # of a board
    const int8_t* views
    const int32_t* opened  # how many safe cells the last step opened in each game
    const int64_t* steps  # of each episode so far
    uint8_t* masks
    uint8_t* planes  # NULL if there are none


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


@cython.final
cdef class Observer:
    """It keeps the masks of some games up to date, and their planes unless those are None.

    Most steps change only the cell that they click. The others, which spread or begin an episode,
    have their game written whole.
    """

    cdef tuple arrays  # which own the memory of `memory`
    cdef Memory memory

    def __cinit__(
        self,
        const int8_t[:, :, ::1] views not None,
        const int32_t[::1] opened not None,
        const int64_t[::1] steps not None,
        uint8_t[:, ::1] masks not None,
        uint8_t[:, :, :, ::1] planes,
    ):
        self.arrays = views, opened, steps, masks, planes
        self.memory = Memory(
            masks.shape[0], masks.shape[1], &views[0, 0, 0], &opened[0], &steps[0], &masks[0, 0],
            NULL,
        )
        if planes is not None:
            self.memory.planes = &planes[0, 0, 0, 0]

    def update(self, const int64_t[::1] clicked):
        """Catch up with one step that clicked these cells, or for None with any change."""
        cdef Memory memory = self.memory
        cdef Py_ssize_t[BLOCK] one, whole  # listed without a branch, which would be mispredicted
        cdef Py_ssize_t k, ones, wholes, first = 0, unpolled = 0
        cdef bint is_whole, is_step = clicked is not None
        with nogil:
            while first < memory.size:
                ones = wholes = 0
                for k in range(first, min(first + BLOCK, memory.size)):
                    is_whole = (not is_step) | (memory.opened[k] > 1) | (memory.steps[k] == 0)
                    one[ones] = whole[wholes] = k
                    ones += not is_whole
                    wholes += is_whole
                for k in one[:ones]:
                    write_cell(&memory, k, clicked[k])
                for k in whole[:wholes]:
                    write_game(&memory, k, is_step)
                    poll_after(&unpolled, PLANES * memory.cells, check_interrupt)
                first += BLOCK


cdef inline void write_cell(const Memory* memory, Py_ssize_t k, Py_ssize_t cell) noexcept nogil:
    """The cell is as it was, or else it was hidden and is open now."""
    cdef Py_ssize_t cells = memory.cells
    cdef int8_t shown = memory.views[k * cells + cell]
    memory.masks[k * cells + cell] = shown == HIDDEN
    if memory.planes != NULL and 0 <= shown <= MINE:
        memory.planes[(k * PLANES + COVERED) * cells + cell] = 0
        memory.planes[(k * PLANES + shown) * cells + cell] = 1


cdef inline void write_game(const Memory* memory, Py_ssize_t k, bint is_step) noexcept nogil:
    """After a step, stretches that were hidden and still are can keep their planes."""
    cdef Py_ssize_t start = 0, cells = memory.cells
    cdef const int8_t* view = memory.views + k * cells
    cdef uint8_t* mask = memory.masks + k * cells
    cdef uint8_t* planes
    if memory.planes != NULL:
        planes = memory.planes + k * PLANES * cells
        while is_step and start + STRETCH <= cells:
            if not stays_hidden(view + start, mask + start):
                encode(view + start, STRETCH, planes + start, cells)
            start += STRETCH
        encode(view + start, cells - start, planes + start, cells)
    if cells < STRETCH:
        mark_equal(view, cells, HIDDEN, mask)
    else:  # Whole stretches, of which the last may overlap, leave no cells for a slow, final loop.
        mark_equal(view, cells & -STRETCH, HIDDEN, mask)
        mark_equal(view + cells - STRETCH, STRETCH, HIDDEN, mask + cells - STRETCH)


cdef inline bint stays_hidden(const int8_t* view, const uint8_t* old_mask) noexcept nogil:
    cdef Py_ssize_t cell
    cdef uint8_t hidden = 1
    for cell in range(STRETCH):
        hidden &= old_mask[cell] & (view[cell] == HIDDEN)
    return hidden
