cimport cython
from libc.stdint cimport int32_t, uint8_t, uint16_t, uint64_t

from ..counting.analysis cimport Analysis
from .settings cimport MOST_ENDGAME_CELLS


cdef struct Layout:  # one way that the mines could lie; cell k is the k-th unknown cell
    uint8_t[MOST_ENDGAME_CELLS] numbers  # what each cell would show, or MINE
    uint64_t[4] planes  # bit k of plane n is bit n of numbers[k]
    uint64_t safe  # bit k is set if cell k is not a mine
    uint64_t hash  # its Zobrist key


@cython.final
cdef class Endgame:
    cdef Analysis analysis  # gives the layouts
    cdef Layout[::1] layouts  # all that are possible
    cdef uint16_t[::1] stack  # the set of layouts at each depth of the search, as indices
    cdef uint64_t[::1] solved  # the transposition table
    cdef uint64_t mask  # the size of the table in use, a power of two, less 1
    cdef int32_t budget  # how many more sets may be searched; negative once it has run out
    cdef int32_t move  # the best cell of the last set searched, or -1 if any will do

    cdef int32_t best_move(
        self, const int32_t[::1] cells, int32_t count, int32_t budget
    ) except -1 nogil
    cdef int reserve(self, Py_ssize_t layouts, Py_ssize_t stack, Py_ssize_t solved) except -1 nogil
    cdef void read_layout(self, int32_t index, const int32_t[::1] cells, int count) noexcept nogil
    cdef int32_t solve(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil
    cdef int32_t best_guess(self, Py_ssize_t first, Py_ssize_t end, uint64_t cells) noexcept nogil
    cdef int32_t wins_after(
        self, int32_t cell, Py_ssize_t first, Py_ssize_t end, int32_t to_beat
    ) noexcept nogil
