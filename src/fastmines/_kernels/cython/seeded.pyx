"""The grids and boards of a seed, on any topology.

Where there are holes, or an opening that is no square, the free cells are shuffled as one row and
then spread out. Otherwise the grids are those of a flat board.
"""

from libc.stdint cimport int32_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memmove

from .adjacency cimport MOST_STEPS, list_neighbors, read_adjacency
from .cells cimport MINE
from .count_wrap cimport wrap_counts
from .generate cimport generate
from .holes cimport holes_of
from .interrupt cimport POLL_CELLS, check_interrupt, poll_after
from .place cimport keep_clear, make_placement, place_all
from .shaped cimport count_boards

from fastmines._support.topology import PLANE


cdef Py_ssize_t mark_excluded(
    uint8_t* excluded, const Adjacency* adjacency, Holes holes, Clear clear
) noexcept nogil:
    """Write 1 over the zeros at each cell that is to get no mine; return how many there are."""
    cdef int32_t[MOST_STEPS + 1] protected
    cdef Py_ssize_t k, count = 0, clicked = min(clear.side, 1)
    if holes.marks != NULL:
        for k in range(adjacency.rows * adjacency.cols):
            excluded[k] = holes.marks[k] == holes.value
            count += excluded[k]
    protected[0] = <int32_t>(clear.row * adjacency.cols + clear.col)
    if clear.side > 1:
        clicked += list_neighbors(adjacency, protected[0], &protected[1])
    for k in range(clicked):
        count += not excluded[protected[k]]
        excluded[protected[k]] = 1
    return count


cdef int spread_out(
    uint8_t* grid, Py_ssize_t cells, const uint8_t* excluded, Py_ssize_t gaps, Poll poll
) except -1 nogil:
    """Move the free cells from the front of a grid to their places, the last first."""
    cdef uint64_t eight
    cdef Py_ssize_t stop
    while gaps:
        stop = max(cells - 8, 0)
        eight = 1  # the next eight bytes of `excluded`; if all are 0, the cells move at once
        if stop:
            memcpy(&eight, excluded + stop, 8)
        if eight == 0:
            memmove(grid + stop, grid + stop - gaps, 8)
            cells = stop
        while cells > stop:  # There is no branch on a cell, as holes may be scattered.
            cells -= 1
            gaps -= excluded[cells]
            grid[cells] = grid[cells - gaps] & (excluded[cells] - 1)
        if cells % POLL_CELLS < 8 and cells >= POLL_CELLS:
            poll()
    return 0


cdef int place_around_gaps(
    uint8_t* out, Py_ssize_t size, const Placement* placement, uint64_t index,
    const Adjacency* adjacency, Holes holes, Clear clear, Poll poll,
) except -1 nogil:
    cdef Py_ssize_t k, gaps, unpolled = 0, cells = adjacency.rows * adjacency.cols
    cdef Placement in_a_row = placement[0]
    cdef uint8_t* excluded = <uint8_t*>calloc(cells, 1)
    if excluded == NULL:
        raise MemoryError("no memory to place the mines")
    try:
        gaps = mark_excluded(excluded, adjacency, holes, clear)
        in_a_row.rows, in_a_row.cols = 1, cells - gaps
        keep_clear(&in_a_row, 0, 0, 0)
        for k in range(size):
            place_all(out + k * cells, 1, &in_a_row, index + k, poll)
            spread_out(out + k * cells, cells, excluded, gaps, poll)
            poll_after(&unpolled, cells, poll)
    finally:
        free(excluded)
    return 0


cdef int generate_shaped(
    uint8_t* out, Py_ssize_t size, bint numbered, const Placement* placement, uint64_t index,
    const Adjacency* adjacency, Holes holes, Clear clear, Poll poll,
) except -1 nogil:
    """Write `size` grids or boards, from `index` on, with the mines and seed of `placement`."""
    cdef Py_ssize_t k, unpolled = 0, cells = adjacency.rows * adjacency.cols
    cdef Placement flat = placement[0]
    if holes.marks != NULL or clear.side > 1:
        place_around_gaps(out, size, placement, index, adjacency, holes, clear, poll)
    else:
        keep_clear(&flat, clear.row, clear.col, clear.side)
        if numbered and adjacency.is_square:
            generate(out, size, &flat, index, poll)
            for k in range(size):
                wrap_counts(adjacency, out + k * cells, out + k * cells, MINE)
                poll_after(&unpolled, cells, poll)
            return 0
        place_all(out, size, &flat, index, poll)
    return count_boards(out, size, adjacency, holes, True, out, poll) if numbered else 0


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
