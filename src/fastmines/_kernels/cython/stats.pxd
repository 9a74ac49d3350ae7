from libc.stdint cimport int32_t, uint8_t

from .bitmap cimport Planes
from .interrupt cimport Poll


cdef struct Scorer:  # scratch for scoring any number of grids of one shape
    Planes planes
    int32_t* parents

cdef struct Score:
    int32_t bbbv, openings, islands


cdef bint reserve_scorer(Scorer* scorer, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil
cdef void release_scorer(Scorer* scorer) noexcept nogil
cdef int score(Scorer* scorer, const uint8_t* grid, Score* out, Poll poll) except -1 nogil
