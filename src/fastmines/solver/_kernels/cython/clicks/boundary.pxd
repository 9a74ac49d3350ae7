cimport cython
from libc.stdint cimport int32_t, uint64_t

from .candidates cimport Candidates


cdef struct Slots:  # which thing each bit of a word stands for at present
    uint64_t used  # the bits that stand for something
    int32_t[64] holders  # by bit: a walled cell, or minus the label of an opening

cdef struct Decision:  # what deciding one candidate does to any state
    # These three are sets of marks.
    uint64_t mines  # in its block
    uint64_t lone_numbers  # in its block
    uint64_t final  # those of them that no later candidate touches
    # The rest are sets of ports.
    uint64_t joins  # its own port and its openings: a chord joins the groups that have any
    uint64_t reaches  # what a chord would open
    uint64_t new_openings  # those that no earlier candidate borders
    uint64_t ports  # all that are in use afterwards
    uint64_t openings  # those of them that are openings
    uint64_t[64] links  # by port: the other candidates that it would open


@cython.final
cdef class Boundary:
    cdef Candidates candidates
    cdef int32_t* undecided  # by label: how many candidates still border that opening
    cdef Slots marks  # the mines and lone numbers between decided and undecided candidates
    cdef Slots ports  # the undecided candidates and the openings that decided ones could open
    cdef Decision decision  # for the latest candidate

    cdef void start(self) noexcept nogil
    cdef int advance(self, Py_ssize_t cell) except -1 nogil
