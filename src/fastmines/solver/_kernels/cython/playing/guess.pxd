cimport cython
from libc.stdint cimport int32_t, uint8_t

from ..counting.analysis cimport Analysis
from ..counting.knowledge cimport Knowledge
from ..counting.scaled_float cimport ScaledFloat
from .chains cimport Chains
from .endgame cimport Endgame
from .outcomes cimport Outcomes
from .settings cimport CANDIDATE_CAPACITY, Settings


cdef struct Candidate:  # a cell that may be the best guess
    double score  # before looking ahead, which can only lower it, and then after
    double rank  # that first score in whole units of `tie`, so that rounding cannot reorder it
    int32_t cell  # its walled index


@cython.final
cdef class Guesser:
    cdef Analysis analysis  # counts each outcome, while its `risks` stay those before the guess
    cdef Knowledge knowledge  # the analysis's
    cdef Settings settings  # the heuristics in use, and their figures
    cdef Endgame endgame  # searches a small position
    cdef Chains chains  # finds the long 50/50s
    cdef Outcomes outcomes  # describes what a guess would leave

    cdef ScaledFloat layouts  # how many there are before the guess
    cdef int32_t[::1] cells  # the unknown ones, in row order
    cdef int32_t count  # how much of `cells` is in use
    # These two go by walled index, and are valid only for `cells`.
    cdef double[::1] flip_chances  # the summed chances of the coin flips that a cell is part of
    cdef uint8_t[::1] on_frontier  # whether a cell touches a clue
    cdef Candidate[CANDIDATE_CAPACITY + 1] candidates  # by rank, with a spare for the insertion
    cdef int32_t candidate_count  # how many of them are in use

    cdef int32_t guess(self) except -1 nogil
    cdef int32_t first_safest(self) noexcept nogil
    cdef int32_t find_sure_move(self) except -1 nogil
    cdef int32_t first_best(self) except -1 nogil
    cdef int32_t rank_candidates(self) except -1 nogil
    cdef void add_candidate(self, int32_t cell) noexcept nogil
    cdef void describe_cell(self, int32_t cell, double* features) noexcept nogil
    cdef double look_ahead(self, int32_t cell, double limit, double* expected) except -1 nogil
