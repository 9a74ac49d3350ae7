cimport cython
from libc.stdint cimport int32_t, uint64_t

from .boundary cimport Decision
from .budget cimport Budget


cdef struct State:  # all that the undecided candidates need to know of a set of chords
    uint64_t marks  # the mines that are flagged, and the lone numbers that are open
    uint64_t reach  # the ports of all its groups
    Py_ssize_t first_group  # where its groups start in the array of them
    int32_t group_count  # of those that have a port
    int32_t clicks  # so far, less a constant; a group is paid for at once, and a merger refunded
    int32_t history  # its latest chord, or NO_CHORD
    bint is_chord  # whether it chords the candidate in hand, which `history` does not have yet

cdef struct Chord:  # a link of a list; the lists of different states share their tails
    int32_t cell  # walled
    int32_t previous  # or NO_CHORD

cdef enum:
    NO_CHORD = -1

cdef struct Groups:  # a growing array of groups, each as its set of ports
    uint64_t* ports
    Py_ssize_t count, capacity


@cython.final
cdef class States:
    cdef Budget budget
    cdef const Decision* decision  # for the candidate in hand
    cdef State* kept  # those that no other dominates, the cheapest first
    cdef State* children  # two for each of those
    cdef Groups groups  # of the kept states
    cdef Groups child_groups  # of their children
    cdef int32_t* sorted  # the indices of the children, the most promising first
    cdef int32_t* buckets  # for sorting them
    cdef Chord* chords  # of every state that was ever kept
    cdef Py_ssize_t count, chord_count  # of `kept`, and of `chords`
    cdef Py_ssize_t kept_capacity, child_capacity, sorted_capacity, bucket_capacity, chord_capacity

    cdef int decide(self, int32_t cell, const Decision* decision) except -1 nogil
