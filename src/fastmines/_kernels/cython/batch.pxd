cimport cython
from libc.stdint cimport int8_t, int32_t, uint8_t, uint64_t

from .rules cimport Rules


@cython.final
cdef class BatchCore:
    cdef uint8_t[:, :, ::1] boards  # unspecified for a game that has yet to place its mines
    cdef int8_t[:, :, ::1] views  # what the players see
    cdef uint64_t[::1] indices  # which of the seed's boards, or of the pool's, each game gets
    cdef int8_t[::1] status  # PLAYING, WON or LOST
    cdef int32_t[::1] safe_left  # how many safe cells are not open
    cdef int32_t[::1] mines  # on each board
    cdef uint8_t[::1] given  # whether the board came from the caller, and not from the seed
    cdef int32_t[::1] opened  # how many safe cells the last click or restart opened
    cdef Rules rules  # with no scratch: each call takes a copy, so that threads can share the core
    cdef Py_ssize_t cells  # of a board

    cdef void cover(self, Py_ssize_t k) noexcept nogil
    cdef bint may_spread(self, Py_ssize_t k, Py_ssize_t cell) noexcept nogil
    cdef int click(self, Rules* rules, Py_ssize_t k, Py_ssize_t cell) except -1 nogil
