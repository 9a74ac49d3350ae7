# The neighbour count on any topology. count_steps.pyx explains the method.

from libc.stdint cimport uint8_t

from .adjacency cimport MOST_STEPS, Adjacency
from .holes cimport Holes
from .interrupt cimport Poll


cdef struct StepCounter:  # scratch for counting any number of grids of one topology
    const Adjacency* adjacency
    Py_ssize_t above, beside  # the rows and the columns of the margin
    Py_ssize_t stride  # the length of a padded row
    bint sheared  # whether every second row starts a byte later, as hexagons need
    Py_ssize_t band  # how many rows are counted at a time
    Py_ssize_t[MOST_STEPS] offsets  # from a cell of `padded` to each neighbour, or else to a 0
    uint8_t* padded  # a band of the grid with its margin, and then as many zeros
    uint8_t* sums  # the band's counts, laid out as `padded` is
    Py_ssize_t length  # how many of those there are
    bint mark_mines  # whether a mine gets MINE in place of its count


cdef bint reserve_step_counter(
    StepCounter* counter, const Adjacency* adjacency, bint mark_mines
) noexcept nogil
cdef void release_step_counter(StepCounter* counter) noexcept nogil
cdef int count_by_steps(
    StepCounter* counter, const uint8_t* grid, uint8_t* out, Poll poll
) except -1 nogil
cdef int find_zeros(
    StepCounter* counter, const uint8_t* grid, Holes holes, uint8_t* zeros
) except -1 nogil
