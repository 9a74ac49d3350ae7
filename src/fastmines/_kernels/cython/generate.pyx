"""Numbered boards from a seed: placement, then the count while the grid is in cache."""

from .count cimport Counter, count, prepare
from .interrupt cimport check_interrupt
from .place cimport make_placement, place


cdef int generate(
    uint8_t* boards, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil:
    """Write `size` boards, from `index` on."""
    cdef Counter counter
    cdef uint8_t* grid
    cdef Py_ssize_t k
    prepare(&counter, 1, placement.rows, placement.cols, True)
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
