cimport cython
from libc.stdint cimport int32_t

from ..counting.analysis cimport Analysis
from ..counting.knowledge cimport Knowledge
from ..counting.scaled_float cimport ScaledFloat
from .endgame cimport Endgame
from .sealed cimport Regions
from .settings cimport Settings


@cython.final
cdef class Guesser:
    cdef Analysis analysis  # counts each outcome, while its `risks` stay those before the guess
    cdef Knowledge knowledge  # the analysis's
    cdef Settings settings  # the heuristics in use, and their figures
    cdef Endgame endgame  # searches a small position
    cdef Regions regions  # searches a sealed part of any position

    cdef ScaledFloat layouts  # how many there are before the guess
    cdef int32_t[::1] cells  # the unknown ones, in row order
    cdef int32_t count  # how much of `cells` is in use
    # These go by walled index.
    cdef double[::1] flip_chances  # the summed chances of the coin flips that a cell is part of
    cdef double[::1] bounds  # weight times safety, for candidates not yet scored; otherwise 0
    cdef double[::1] scores  # of the candidates scored so far; otherwise 0

    cdef int32_t guess(self) except -1 nogil
    cdef int32_t first_safest(self) noexcept nogil
    cdef int32_t first_best(self) noexcept nogil
    cdef double weight(self, int32_t cell) noexcept nogil
    cdef void bound_candidates(self) noexcept nogil
    cdef bint score_candidates(self) except -1 nogil
    cdef double score(self, int32_t cell, double to_beat) except -1 nogil
    cdef double evaluate_outcome(self, int32_t trail_start) noexcept nogil
