# The cells that get no mine: the holes, and those that a first click keeps clear.
#
# The shuffle writes the other cells, the free ones, at the front of the grid. They are then moved
# apart to make room. On a flat board without holes the excluded cells are a rectangle, which takes
# a `memmove` for each of its rows. Any others are marked in a mask.

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy, memmove, memset

from ..common.adjacency cimport MOST_STEPS, Adjacency, Holes, list_neighbors
from ..common.interrupt cimport POLL_CELLS, Poll
from .placement cimport Clear, Placement


cdef struct Excluded:
    Py_ssize_t cols, cells  # of the board
    Py_ssize_t free_cells  # how many are not excluded
    uint8_t* mask  # 1 at each excluded cell; NULL if they are this rectangle:
    Py_ssize_t top, left, height, width


cdef inline void find_rectangle(Excluded* excluded, const Placement* placement) noexcept nogil:
    """Find the excluded cells of a flat board without holes."""
    cdef const Adjacency* adjacency = placement.adjacency
    cdef Clear clear = placement.clear
    cdef Py_ssize_t reach = clear.side // 2
    excluded.cols, excluded.cells = adjacency.cols, adjacency.rows * adjacency.cols
    excluded.mask = NULL
    excluded.top, excluded.left = max(clear.row - reach, 0), max(clear.col - reach, 0)
    excluded.height = min(clear.row - reach + clear.side, adjacency.rows) - excluded.top
    excluded.width = min(clear.col - reach + clear.side, adjacency.cols) - excluded.left
    excluded.free_cells = excluded.cells - (excluded.height * excluded.width)


cdef inline int find_excluded(Excluded* excluded, const Placement* placement) except -1 nogil:
    """Find those of any board. Unless this raises, the result needs `release_excluded`."""
    cdef const Adjacency* adjacency = placement.adjacency
    find_rectangle(excluded, placement)
    if adjacency.holes.marks != NULL or (placement.clear.side > 1 and not adjacency.is_flat):
        mark_excluded(excluded, adjacency, placement.clear)
    return 0


cdef inline void release_excluded(Excluded* excluded) noexcept nogil:
    if excluded.mask != NULL:
        free(excluded.mask)


cdef inline int mark_excluded(
    Excluded* excluded, const Adjacency* adjacency, Clear clear
) except -1 nogil:
    cdef int32_t[MOST_STEPS + 1] protected
    cdef Py_ssize_t k, count = 0, cells = excluded.cells, clicked = min(clear.side, 1)
    cdef Holes holes = adjacency.holes
    cdef uint8_t* mask = <uint8_t*>calloc(cells, 1)
    if mask == NULL:
        raise MemoryError("no memory to place the mines")
    if holes.marks != NULL:
        for k in range(cells):
            mask[k] = holes.marks[k] == holes.value
            count += mask[k]
    protected[0] = <int32_t>(clear.row * adjacency.cols + clear.col)
    if clear.side > 1:
        clicked += list_neighbors(adjacency, protected[0], &protected[1])
    for k in range(clicked):
        count += not mask[protected[k]]
        mask[protected[k]] = 1
    excluded.mask, excluded.free_cells = mask, cells - count
    return 0


cdef inline int insert_excluded(uint8_t* grid, const Excluded* excluded, Poll poll) except -1 nogil:
    """Move the free cells from the front of a grid to their places, and write 0 at the others."""
    cdef Py_ssize_t row, start, length = excluded.free_cells
    if excluded.mask != NULL:
        return spread_out(grid, excluded.cells, excluded.mask, excluded.cells - length, poll)
    for row in range(excluded.top, excluded.top + excluded.height):
        if length > POLL_CELLS:
            poll()
        start = row * excluded.cols + excluded.left
        memmove(grid + start + excluded.width, grid + start, length - start)
        memset(grid + start, 0, excluded.width)
        length += excluded.width
    return 0


cdef inline int spread_out(
    uint8_t* grid, Py_ssize_t cells, const uint8_t* mask, Py_ssize_t shift, Poll poll
) except -1 nogil:
    """Go backwards. A free cell moves by `shift`, the number of excluded cells before its place."""
    cdef uint64_t eight
    cdef Py_ssize_t stop
    while shift:
        stop = max(cells - 8, 0)
        eight = 1  # the next eight bytes of the mask; if all are 0, the cells move at once
        if stop:
            memcpy(&eight, mask + stop, 8)
        if eight == 0:
            memmove(grid + stop, grid + stop - shift, 8)
            cells = stop
        while cells > stop:  # There is no branch on a cell, as holes may be scattered.
            cells -= 1
            shift -= mask[cells]
            grid[cells] = grid[cells - shift] & (mask[cells] - 1)
        if cells % POLL_CELLS < 8 and cells >= POLL_CELLS:
            poll()
    return 0
