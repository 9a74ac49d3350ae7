"""Numbered boards from a seed: placement, then the count while the grid is in cache."""

from .count cimport BLOCK, Counter, count, prepare
from .interrupt cimport check_interrupt
from .lanes cimport LANES
from .place cimport make_placement, place, place_all


cdef Py_ssize_t generate_in_blocks(
    uint8_t* boards, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil:
    """Make small boards a block at a time, which one pass counts; return how many were made."""
    cdef Counter counter
    cdef Py_ssize_t done = 0, cells = placement.rows * placement.cols
    cdef Py_ssize_t block = min(BLOCK // cells, size) // LANES * LANES  # whole groups of lanes
    if block < 2:
        return 0
    prepare(&counter, block, placement.rows, placement.cols, True)
    while done + block <= size:
        place_all(counter.padded, block, placement, index + done, poll)
        count(&counter, counter.padded, boards + done * cells, 0, counter.cells, poll)
        done += block
    return done


cdef int generate(
    uint8_t* boards, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil:
    """Write `size` boards, from `index` on."""
    cdef Counter counter
    cdef uint8_t* grid
    cdef Py_ssize_t k, done = 0
    if size > 1:
        done = generate_in_blocks(boards, size, placement, index, poll)
        boards += done * placement.rows * placement.cols
    prepare(&counter, 1, placement.rows, placement.cols, True)
    for k in range(done, size):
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
