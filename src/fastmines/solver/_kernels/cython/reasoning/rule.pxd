from libc.stdint cimport int32_t

from ..counting.knowledge cimport Knowledge, around_of


cdef struct Reason:  # the clues of a step, by walled index; either may be 0, for none
    int32_t mined_by  # the clue whose own cells are all mines
    int32_t cleared_by  # the clue whose own cells are all safe


cdef bint find_single(Knowledge knowledge, int32_t clue, Reason* out) noexcept nogil
cdef bint find_pair(Knowledge knowledge, int32_t clue, Reason* out) noexcept nogil
cdef void apply_reason(Knowledge knowledge, Reason reason) noexcept nogil
cdef bint mark_by_any_pairs(Knowledge knowledge) except -1 nogil
cdef int mark_by_any_pairs_near(Knowledge knowledge, int32_t start, int32_t end) except -1 nogil
cdef bint propagate_pairs(Knowledge knowledge) except -1 nogil


cdef inline bint touches(Knowledge knowledge, int32_t cell, int32_t clue) noexcept nogil:
    """Return whether a cell is next to a clue, which may be 0 for none."""
    if clue == 0:
        return False
    cdef const int32_t* around = around_of(knowledge, cell)
    cdef bint found = False
    cdef int k
    for k in range(8):
        found |= cell + around[k] == clue
    return found
