from libc.stdint cimport uint8_t

from .adjacency cimport Adjacency
from .holes cimport Holes
from .stats cimport Score


cdef enum:
    BOARDS = 32  # in lockstep. GCC would unroll a loop over 16, and then not vectorise it.
    MOST_CELLS = 1024  # A larger board takes so many sweeps that union-find is faster.


cdef int score_in_lockstep(
    const uint8_t* grids, Py_ssize_t size, const Adjacency* adjacency, Holes holes, Score* out
) except -1 nogil
