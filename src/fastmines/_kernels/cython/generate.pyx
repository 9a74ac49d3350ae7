"""Numbered boards from a seed. A board is counted while its grid is still in cache."""

from .count cimport BLOCK, Counter, count, prepare
from .lanes cimport FEWEST_LANES
from .place cimport place, place_all


cdef Py_ssize_t generate_in_blocks(
    uint8_t* boards, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil:
    """Make small boards a block at a time, which one pass counts; return how many were made."""
    cdef Counter counter
    cdef Py_ssize_t done = 0, cells = placement.rows * placement.cols
    cdef Py_ssize_t block = min(BLOCK // cells, size)
    block -= block % FEWEST_LANES  # which leaves whole groups of lanes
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
