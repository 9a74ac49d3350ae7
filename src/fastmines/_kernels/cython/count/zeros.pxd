# The zeros of a grid of any topology: the cells that have no mine in or around them.

from libc.stdint cimport uint8_t

from ..common.adjacency cimport Adjacency, clear_holes
from ..common.runtime cimport check_interrupt
from .count cimport count_grids


cdef inline int find_zeros(
    const Adjacency* adjacency, const uint8_t* grid, uint8_t* zeros
) except -1 nogil:
    """Write 1 at each zero, and 0 elsewhere; return whether the grid was all 0 or 1."""
    cdef Py_ssize_t k
    cdef bint binary = count_grids(adjacency, grid, 1, True, zeros, check_interrupt)
    for k in range(adjacency.rows * adjacency.cols):
        zeros[k] = zeros[k] == 0
    clear_holes(adjacency, zeros)
    return binary
