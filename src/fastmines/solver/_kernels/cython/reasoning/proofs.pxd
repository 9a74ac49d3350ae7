cimport cython
from libc.stdint cimport int32_t

from ..counting.knowledge cimport Knowledge
from .agenda cimport Agenda


cdef struct Links:  # each pair is for the two roles of a clue: MINED_BY and CLEARED_BY
    int32_t[2] clues  # of a settled cell: the clues of its step, or 0
    int32_t[2] following  # of a settled cell: the next in the list of each of those clues
    int32_t[2] first  # of a clue: the head of the list of the cells that rest on it in that role


@cython.final
cdef class Proofs:
    cdef Knowledge knowledge  # all that one clue or two settle
    cdef Agenda agenda  # finds it
    cdef int logic  # SINGLE, or a higher level if pairs may be used
    cdef Links[::1] links  # by walled index
    cdef int32_t[::1] stack  # `2 * cell + role` of each forgotten cell that is yet to be followed
    cdef int32_t depth  # how much of `stack` is in use

    cdef int derive(self) except -1 nogil
    cdef int hide(self, int32_t clue) except -1 nogil
    cdef int show(self, int32_t clue) except -1 nogil
