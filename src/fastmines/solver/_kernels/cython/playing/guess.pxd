cimport cython
from libc.stdint cimport int32_t

from ..counting.analysis cimport Analysis
from ..counting.position cimport Position
from ..counting.scaled_float cimport Wide


@cython.final
cdef class Guesser:
    cdef Analysis analysis
    cdef Position position
    # The ideas in use and their figures, from the policy
    cdef bint look_ahead, inland, forced, coin_flips, endgame
    cdef double tie, rank_offset, credit
    cdef double[3] progress
    cdef int32_t most_inland, most_candidates, most_coin_flips
    cdef int32_t endgame_layouts, endgame_cells, endgame_budget

    cdef Wide layouts
    cdef int32_t* cells  # the unknown ones, in row order
    cdef int32_t count
    cdef double* risks  # this and the rest are indexed like the position's cells
    cdef double* parts  # in coin flips
    cdef double* bounds  # on the scores of candidates not yet tried, and otherwise 0
    cdef double* scores

    cdef int32_t guess(self) except -1 nogil
    cdef int32_t first_best(self) noexcept nogil
    cdef void bound_candidates(self) noexcept nogil
    cdef bint score_candidates(self) except -1 nogil
    cdef double score(self, int32_t cell, double to_beat) except -1 nogil
    cdef double outlook(self, int32_t marks) noexcept nogil
