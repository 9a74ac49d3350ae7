cimport cython
from libc.stdint cimport int32_t, uint8_t

from fastmines._kernels.cython.common.adjacency cimport Adjacency
from fastmines._kernels.cython.count.padded cimport PaddedCounter


@cython.final
cdef class NeighborTable:
    cdef int32_t[::1] offsets  # eight for each entry, each from a cell's walled index to another's
    cdef int32_t[::1] entries  # by walled index: which entry a cell of the board has
    cdef Adjacency adjacency  # the steps, which `counter` points to
    cdef PaddedCounter counter  # for counting the hidden neighbours of every cell at once
    cdef uint8_t[::1] hidden, counts  # its input and its output, by `row * cols + col`
