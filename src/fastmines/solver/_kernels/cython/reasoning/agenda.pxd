cimport cython
from libc.stdint cimport int32_t

from ..counting.knowledge cimport Knowledge
from .rule cimport Reason


cdef struct Queue:  # a linked list of clues, each of which is in it at most once
    int32_t* following  # by walled index: the next clue, the clue itself if it is last, or 0
    int32_t first, last  # the first is 0 if the queue is empty


@cython.final
cdef class Agenda:
    cdef Knowledge knowledge  # whose trail holds only the cells of the last step
    cdef Queue singles, pairs  # the clues to look at alone, and with their partners
    cdef int32_t[::1] links  # the memory of both
    cdef Py_ssize_t looks  # at clues so far, which pace the checks for Ctrl-C

    cdef void add(self, int32_t clue) noexcept nogil
    cdef void add_around(self, int32_t cell) noexcept nogil
    cdef int add_all(self) except -1 nogil
    cdef bint take_step(self, int logic, Reason* out) except -1 nogil
