# The edges of a board of square cells that wraps.
#
# Such a board differs from a flat one only in the neighbours of the cells on its edges. So a flat
# kernel runs on it as if it were cut open, and those few cells are then put right.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from .adjacency cimport MOST_STEPS, Adjacency, list_neighbors
from .interrupt cimport poll_after
from .runtime cimport check_interrupt


cdef inline Py_ssize_t next_on_edge(
    const Adjacency* torus, Py_ssize_t cell, Py_ssize_t* unpolled
) except -1 nogil:
    """Return the edge cell that follows another in row order, or the number of cells."""
    poll_after(unpolled, 0, check_interrupt)
    if torus.cols <= cell < (torus.rows - 1) * torus.cols and cell % torus.cols == 0:
        return cell + torus.cols - 1
    return cell + 1


cdef inline int wrap_zeros(
    const Adjacency* torus, const uint8_t* grid, uint64_t* zeros
) except -1 nogil:
    """Take from the bitmap of a flat board's zeros those that have a mine across a seam."""
    cdef int32_t[MOST_STEPS] around
    cdef int32_t near
    cdef Py_ssize_t cell = 0, unpolled = 0
    while cell < torus.rows * torus.cols:
        if grid[cell]:
            for near in around[:list_neighbors(torus, cell, around)]:
                zeros[near >> 6] &= ~(1ULL << (near & 63))
        cell = next_on_edge(torus, cell, &unpolled)
    return 0
