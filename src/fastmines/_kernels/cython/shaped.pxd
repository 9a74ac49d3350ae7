# Boards of any topology, for the games and the batches. See shaped.pyx.

from libc.stdint cimport int8_t, uint8_t, uint64_t

from .adjacency cimport Adjacency
from .count_steps cimport StepCounter
from .interrupt cimport Poll
from .place cimport Clear, Placement


cdef struct Holes:  # cell k is one if `marks` is not NULL, and `marks[k] == value`
    const int8_t* marks  # a mask, or a view
    int8_t value  # 1, or HOLE


cdef Holes holes_of(topology) except *
cdef void clear_holes(uint8_t* cells, Py_ssize_t count, Holes holes) noexcept nogil
cdef int find_zeros(
    StepCounter* counter, const uint8_t* grid, Holes holes, uint8_t* zeros
) except -1 nogil
cdef int generate_shaped(
    uint8_t* out, Py_ssize_t size, bint numbered, const Placement* placement, uint64_t index,
    const Adjacency* adjacency, Holes holes, Clear clear, Poll poll,
) except -1 nogil
