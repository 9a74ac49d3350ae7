# What two clues side by side decide: the subset rule, which players know as 1-1 and 1-2.
#
# An exact count would find the same cells, so this changes no outcome and has no twin. It costs
# far less than a count, and spares a game most of them. It is for flat boards only.
#
#     a s s b      The clues A and B share the cells s, so their needs differ by the mines in the
#     a A B b      wing a, less those in the wing b. If A needs as many more than B as a has
#     a s s b      unknown cells, then those are all mines, and all of b is clear.


cdef bint mark_by_adjacent_pairs(Knowledge knowledge) noexcept nogil:
    """Mark what each clue decides with the one to its right or below; return whether any did."""
    cdef int32_t k, before = knowledge.trail_size
    for k in range(knowledge.clue_count):
        apply_pair(knowledge, knowledge.clues[k], 1, knowledge.stride)
        apply_pair(knowledge, knowledge.clues[k], knowledge.stride, 1)
    return knowledge.trail_size > before


cdef void mark_by_adjacent_pairs_near(
    Knowledge knowledge, int32_t start, int32_t end
) noexcept nogil:
    """Do the same for only the clues that a range of the trail has opened or changed."""
    cdef int32_t k, n, clue, stride = knowledge.stride
    for k in range(start, end):
        for n in range(9):
            clue = knowledge.trail[k] + (knowledge.flat_around[n] if n < 8 else 0)
            if (knowledge.cells[clue].kind == OPEN) & (knowledge.cells[clue].unknown != 0):
                apply_pair(knowledge, clue, 1, stride)
                apply_pair(knowledge, clue, -1, stride)
                apply_pair(knowledge, clue, stride, 1)
                apply_pair(knowledge, clue, -stride, 1)


cdef inline void apply_pair(
    Knowledge knowledge, int32_t clue, int32_t along, int32_t across
) noexcept nogil:
    """Apply the rule to a clue and the cell `along` from it. A wing runs in steps of `across`."""
    cdef CellState a = knowledge.cells[clue], b = knowledge.cells[clue + along]
    if (b.kind != OPEN) | (b.unknown == 0):
        return
    cdef int32_t wing_a = clue - along, wing_b = clue + 2 * along  # their middle cells
    cdef int unknown_a = (
        (knowledge.cells[wing_a - across].kind == UNKNOWN)
        + (knowledge.cells[wing_a].kind == UNKNOWN)
        + (knowledge.cells[wing_a + across].kind == UNKNOWN)
    )
    cdef int unknown_b = b.unknown - (a.unknown - unknown_a)
    cdef int excess = (a.number - a.mined) - (b.number - b.mined)
    if (unknown_a + unknown_b > 0) & ((excess == unknown_a) | (excess == -unknown_b)):
        mark_wing(knowledge, wing_a, across, MINED if excess == unknown_a else CLEAR)
        mark_wing(knowledge, wing_b, across, CLEAR if excess == unknown_a else MINED)


cdef void mark_wing(Knowledge knowledge, int32_t middle, int32_t across, int kind) noexcept nogil:
    cdef int32_t k
    for k in range(-1, 2):
        if knowledge.cells[middle + k * across].kind == UNKNOWN:
            knowledge.mark(middle + k * across, kind)
