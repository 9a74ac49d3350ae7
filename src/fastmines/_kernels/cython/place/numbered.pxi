# Numbered boards from a seed: placement, and then the count while the grid is still in cache.

from libc.stdint cimport uint8_t, uint64_t

from ..common.adjacency cimport Adjacency
from ..common.interrupt cimport Poll
from ..common.runtime cimport check_interrupt, read_adjacency
from ..count.box_filter cimport BLOCK, BoxFilter, prepare_filter, run_filter
from ..count.count cimport count_grids
from ..count.wrapped cimport finish_counts
from ..lanes.lanes cimport FEWEST_LANES
from .placement cimport Placement, make_placement


def generate_boards(uint8_t[:, :, ::1] out not None, mines, seed, uint64_t index, clear, topology):
    """Fill `out` with the boards from `index` on."""
    cdef Adjacency adjacency
    read_adjacency(&adjacency, topology, out.shape[1], out.shape[2], 8)
    cdef Placement placement = make_placement(&adjacency, mines, seed, clear)
    with nogil:
        place_boards(&placement, index, &out[0, 0, 0], out.shape[0], check_interrupt)


cdef int place_boards(
    const Placement* placement, uint64_t index, uint8_t* boards, Py_ssize_t size, Poll poll
) except -1 nogil:
    """Write `size` boards end to end, from `index` on."""
    cdef const Adjacency* adjacency = placement.adjacency
    cdef Py_ssize_t cells = adjacency.rows * adjacency.cols, together, done = 0
    if not adjacency.has_square_cells:
        place_grids(placement, index, boards, size, poll)
        return count_grids(adjacency, boards, size, True, boards, poll)
    if size > 1:  # Small boards are counted several in one pass, in whole groups of lanes.
        together = min(BLOCK // cells, size)
        together -= together % FEWEST_LANES
        if together > 1:
            done = size - size % together
            place_and_filter(placement, index, boards, done, together, poll)
    place_and_filter(placement, index + done, boards + done * cells, size - done, 1, poll)
    return finish_counts(adjacency, boards, boards, size, poll)


cdef inline int place_and_filter(
    const Placement* placement, uint64_t index, uint8_t* boards, Py_ssize_t size,
    Py_ssize_t together, Poll poll,
) except -1 nogil:
    """Number the boards by the box filter, so many together. That must divide `size`."""
    cdef BoxFilter box
    cdef uint8_t* grids
    cdef Py_ssize_t done = 0
    prepare_filter(&box, together, placement.adjacency.rows, placement.adjacency.cols, True)
    while done < size:
        # Small grids are placed where the filter wants them, and a large one is counted in place.
        grids = box.padded if box.padded != NULL else boards
        place_grids(placement, index + done, grids, together, poll)
        run_filter(&box, grids, boards, 0, box.cells, poll)
        boards += box.cells
        done += together
    return 0
