cimport cython
from libc.stdint cimport int32_t


@cython.final
cdef class NeighborTable:
    cdef int32_t[::1] offsets  # eight for each entry, each from a cell's walled index to another's
    cdef int32_t[::1] entries  # by walled index: which entry a cell of the board has
