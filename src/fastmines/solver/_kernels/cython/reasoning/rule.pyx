"""The subset rule for any two clues that share a cell, on any topology.

A clue's own cells are the unknown neighbours that it does not share with the other. If it needs as
many more mines than the other as it has cells of its own, those are all mines, and the other's own
cells are all safe. `playing/pairs` has a faster form of the rule, which finds only the pairs that
lie side by side on a flat board.
"""

from ..counting.knowledge cimport CLEAR, MINED, OPEN, UNKNOWN, CellState, poll_at


cdef bint find_single(Knowledge knowledge, int32_t clue, Reason* out) noexcept nogil:
    """Return whether a clue settles its unknown neighbours, and if so write why."""
    cdef CellState state = knowledge.cells[clue]
    cdef int need = state.number - state.mined
    out[0] = Reason(clue, 0) if need else Reason(0, clue)
    return (state.unknown != 0) & ((need == 0) | (need == state.unknown))


cdef bint find_pair(Knowledge knowledge, int32_t clue, Reason* out) noexcept nogil:
    """The same for a clue with the first of its partners that will do."""
    cdef int32_t[64] partners  # the clues that share an unknown cell with it
    cdef int[64] shared  # how many cells each shares
    cdef const int32_t* around = around_of(knowledge, clue)
    cdef const int32_t* beyond
    cdef CellState one = knowledge.cells[clue], other
    cdef int32_t cell, partner
    cdef int k, n, at, excess, count = 0
    if one.unknown == 0:
        return False
    for k in range(8):
        cell = clue + around[k]
        if knowledge.cells[cell].kind != UNKNOWN:
            continue
        beyond = around_of(knowledge, cell)
        for n in range(8):
            partner = cell + beyond[n]
            if (knowledge.cells[partner].kind != OPEN) | (partner == clue):
                continue
            partners[count], shared[count], at = partner, 0, 0  # a sentinel for the search
            while partners[at] != partner:
                at += 1
            shared[at] += 1
            count += at == count
    for k in range(count):
        other = knowledge.cells[partners[k]]
        excess = (one.number - one.mined) - (other.number - other.mined)
        if one.unknown + other.unknown == 2 * shared[k]:  # neither has a cell of its own
            continue
        if excess == one.unknown - shared[k]:
            out[0] = Reason(clue, partners[k])
            return True
        if -excess == other.unknown - shared[k]:
            out[0] = Reason(partners[k], clue)
            return True
    return False


cdef void apply_reason(Knowledge knowledge, Reason reason) noexcept nogil:
    """Mark a step's safe cells and then its mines, each in row order."""
    mark_own_cells(knowledge, reason.cleared_by, reason.mined_by, CLEAR)
    mark_own_cells(knowledge, reason.mined_by, reason.cleared_by, MINED)


cdef inline void mark_own_cells(
    Knowledge knowledge, int32_t clue, int32_t other, int kind
) noexcept nogil:
    cdef int32_t k, cell
    if clue == 0:
        return
    cdef const int32_t* around = around_of(knowledge, clue)
    for k in range(8):
        cell = clue + around[k]
        if knowledge.cells[cell].kind == UNKNOWN and not touches(knowledge, cell, other):
            knowledge.mark(cell, kind)


cdef bint mark_by_any_pairs(Knowledge knowledge) except -1 nogil:
    """Mark what each clue settles with another; return whether any did."""
    cdef int32_t k, before = knowledge.trail_size
    cdef Reason reason
    for k in range(knowledge.clue_count):
        poll_at(knowledge, k)
        if find_pair(knowledge, knowledge.clues[k], &reason):
            apply_reason(knowledge, reason)
    return knowledge.trail_size > before


cdef int mark_by_any_pairs_near(Knowledge knowledge, int32_t start, int32_t end) except -1 nogil:
    """Do the same for only the clues that a range of the trail has opened or changed."""
    cdef const int32_t* around
    cdef int32_t k, n, clue
    cdef Reason reason
    for k in range(start, end):
        poll_at(knowledge, k)
        around = around_of(knowledge, knowledge.trail[k])
        for n in range(9):
            clue = knowledge.trail[k] + (around[n] if n < 8 else 0)
            if knowledge.cells[clue].kind == OPEN and find_pair(knowledge, clue, &reason):
                apply_reason(knowledge, reason)
    return 0


cdef bint propagate_pairs(Knowledge knowledge) except -1 nogil:
    """Mark all that single clues and pairs settle; return False on a contradiction."""
    cdef int32_t end, start = knowledge.trail_size
    while mark_by_any_pairs(knowledge):
        while start < knowledge.trail_size:
            if not knowledge.propagate():
                return False
            end = knowledge.trail_size
            mark_by_any_pairs_near(knowledge, start, end)
            start = end
    return True
