# The statistics' scratch space and entry points. stats.pyx explains the method.

from libc.stdint cimport int32_t, uint8_t, uint64_t

from .bitmap cimport Planes
from .interrupt cimport Poll


cdef struct Scorer:  # scratch for scoring any number of grids of one shape
    Planes planes  # the board's shape, and the memory of the next four
    uint64_t* mines  # the grid, packed
    uint64_t* cells  # those whose groups are being counted: the zeros, and then the lone numbers
    uint64_t* starts  # the first cell of each of their runs
    uint64_t* spans  # each run, and the cell on its right
    int32_t* parents  # the union-find forest, with an entry for each run

cdef struct Labelling:  # how far the count of one plane's groups has come
    const Scorer* scorer  # whose `cells` is that plane
    Py_ssize_t word  # the next to scan
    int32_t runs  # how many start before that word
    int32_t upper_runs  # how many start before the cell a row above that word's first
    int32_t last_lower  # the lower run of the latest contact
    int32_t cells  # so far
    int32_t groups  # so far

cdef struct Score:  # an element of the dtype records.SCORE, against which Cython checks it
    int32_t bbbv  # the openings, and the lone numbers: those that touch no zero
    int32_t openings  # groups of zeros
    int32_t islands  # groups of lone numbers


cdef bint reserve_scorer(Scorer* scorer, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil
cdef void release_scorer(Scorer* scorer) noexcept nogil
cdef int label_groups(Scorer* scorer, Labelling* out, Poll poll) except -1 nogil
cdef int score(Scorer* scorer, const uint8_t* grid, Score* out, Poll poll) except -1 nogil
cdef int score_all(
    const uint8_t* grids, Py_ssize_t size, Py_ssize_t rows, Py_ssize_t cols, Score* out
) except -1 nogil
