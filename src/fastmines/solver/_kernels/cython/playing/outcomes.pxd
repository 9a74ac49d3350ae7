cimport cython
from libc.stdint cimport int32_t

from ..counting.analysis cimport Analysis
from ..counting.knowledge cimport Knowledge
from .settings cimport Settings


@cython.final
cdef class Outcomes:
    cdef Analysis analysis  # has counted the outcome
    cdef Knowledge knowledge  # the analysis's
    cdef double[::1] risks  # by walled index; 0 but on the frontier, and all 0 between calls
    cdef double inland_risk  # of the outcome in hand
    cdef double excess_density  # of the board, as `policy` limits it
    cdef double even_odds_before  # `count_even_odds` before the guess

    cdef void start(self, const Settings* settings) noexcept nogil
    cdef int describe(
        self, const Settings* settings, int32_t trail_start, double chance, double* features
    ) except -1 nogil
    cdef double count_even_odds(self) noexcept nogil
    cdef void set_risks(self, bint to_zero) noexcept nogil
    cdef bint is_live(self, int32_t cell, double tie) noexcept nogil
    cdef double stall_chance(self, int32_t cell) noexcept nogil
