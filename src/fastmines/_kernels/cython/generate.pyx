"""Grids and boards from a seed. A board is counted while its grid is still in cache."""

from .adjacency cimport Adjacency, read_adjacency
from .count cimport BLOCK, Counter, count, prepare
from .interrupt cimport check_interrupt
from .lanes cimport LANES
from .place cimport Clear, make_placement, place, place_all
from .shaped cimport Holes, generate_shaped, holes_of

from fastmines._support.topology import PLANE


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


cdef int write_batch(
    uint8_t[:, :, ::1] out, bint numbered, mines, seed, uint64_t index, clear, topology
) except -1:
    cdef Py_ssize_t size = out.shape[0], rows = out.shape[1], cols = out.shape[2]
    cdef Placement placement = make_placement(rows, cols, mines, seed, clear)
    cdef uint8_t* cells = &out[0, 0, 0]
    if topology is PLANE:
        with nogil:
            if numbered:
                return generate(cells, size, &placement, index, check_interrupt)
            return place_all(cells, size, &placement, index, check_interrupt)
    cdef Clear click = Clear(clear[0], clear[1], clear[2])
    cdef Holes holes = holes_of(topology)
    cdef Adjacency adjacency
    read_adjacency(&adjacency, topology, rows, cols, 8)
    with nogil:
        return generate_shaped(
            cells, size, numbered, &placement, index, &adjacency, holes, click, check_interrupt
        )


def place_mines(uint8_t[:, :, ::1] out not None, mines, seed, index, clear, topology=PLANE):
    """Fill `out` with the mine grids from `index` on."""
    write_batch(out, False, mines, seed, index, clear, topology)


def generate_boards(uint8_t[:, :, ::1] out not None, mines, seed, index, clear, topology=PLANE):
    """Fill `out` with the boards from `index` on."""
    write_batch(out, True, mines, seed, index, clear, topology)
