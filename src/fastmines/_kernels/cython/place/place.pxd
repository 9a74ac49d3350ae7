# What place.pyx gives the other modules.

from libc.stdint cimport uint8_t, uint64_t

from ..common.interrupt cimport Poll
from ..common.rng cimport Key
from .placement cimport Placement


# No other module calls this. Exporting it keeps it from being inlined, which would slow its loop.
cdef int shuffle(
    uint8_t* cells, Py_ssize_t length, Py_ssize_t mines, Key seed, uint64_t index, Poll poll
) except -1 nogil
cdef int place_grids(
    const Placement* placement, uint64_t index, uint8_t* grids, Py_ssize_t size, Poll poll
) except -1 nogil
cdef int place_boards(
    const Placement* placement, uint64_t index, uint8_t* boards, Py_ssize_t size, Poll poll
) except -1 nogil
