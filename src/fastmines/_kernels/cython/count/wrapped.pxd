# What makes the box filter serve a board of square cells that wraps, or has holes. Each cell on a
# wrapped edge also counts the mines among the three cells that face it on the opposite edge.

from libc.stdint cimport uint8_t

from ..common.adjacency cimport Adjacency, clear_holes, is_plane
from ..common.cells cimport MINE
from ..common.interrupt cimport Poll, poll_after


cdef inline void add_unless_mine(uint8_t* count, uint8_t more) noexcept nogil:
    count[0] += more & -<uint8_t>(count[0] != MINE)


cdef inline void face_row(
    uint8_t* counts, const uint8_t* far, Py_ssize_t cols, uint8_t mine
) noexcept nogil:
    """Add the mines of a far row to a row's counts, but for those across a corner."""
    cdef Py_ssize_t col
    add_unless_mine(counts, (far[0] == mine) + (far[1] == mine))
    for col in range(1, cols - 1):
        add_unless_mine(
            counts + col, (far[col - 1] == mine) + (far[col] == mine) + (far[col + 1] == mine)
        )
    add_unless_mine(counts + cols - 1, (far[cols - 2] == mine) + (far[cols - 1] == mine))


cdef inline void face_columns(
    uint8_t* counts, const uint8_t* cells, const Adjacency* torus, uint8_t mine
) noexcept nogil:
    """Add the mines of the first column to the last one's counts, and the reverse."""
    cdef Py_ssize_t start = 0, cols = torus.cols, last = (torus.rows - 1) * cols
    # Both columns go at once, in a byte each: the row above, this row, and the row below.
    cdef unsigned up = 0, here = ends_of(cells, cols, mine), down, past_last = 0, both
    if torus.wraps_down:
        up, past_last = ends_of(cells + last, cols, mine), here
    while start <= last:
        down = ends_of(cells + start + cols, cols, mine) if start < last else past_last
        both = up + here + down
        add_unless_mine(counts + start, <uint8_t>(both >> 8))
        add_unless_mine(counts + start + cols - 1, <uint8_t>both)
        up, here, start = here, down, start + cols


cdef inline unsigned ends_of(const uint8_t* row, Py_ssize_t cols, uint8_t mine) noexcept nogil:
    return (row[0] == mine) | ((row[cols - 1] == mine) << 8)


cdef inline int finish_counts(
    const Adjacency* adjacency, uint8_t* counts, const uint8_t* grids, Py_ssize_t size, Poll poll
) except -1 nogil:
    """Put right the flat counts of `size` grids. If counted in place, those are boards by now."""
    cdef Py_ssize_t _, unpolled = 0, cols = adjacency.cols, cells = adjacency.rows * cols
    cdef uint8_t mine = MINE if grids == counts else 1  # how `grids` shows one
    for _ in range(0 if is_plane(adjacency) else size):
        if adjacency.wraps_down:
            face_row(counts, grids + cells - cols, cols, mine)
            face_row(counts + cells - cols, grids, cols, mine)
        if adjacency.wraps_right:
            face_columns(counts, grids, adjacency, mine)
        clear_holes(adjacency, counts)
        counts, grids = counts + cells, grids + cells
        poll_after(&unpolled, cells, poll)
    return 0
