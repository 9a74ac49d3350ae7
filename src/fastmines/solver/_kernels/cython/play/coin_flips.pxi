# Finding coin flips: cells that may end up in a 50/50 which no number could resolve.
#
# This is template matching. Where one of `policy.COIN_FLIP_PATTERNS` fits, the layouts are counted
# again with the coin flip assumed, and their share of the whole is its chance.


cdef inline int match_pattern(
    Knowledge knowledge, const Pattern* pattern, int32_t cell, int32_t* found
) noexcept nogil:
    """List the members and the unknown guards; return how many, or 0 if the pattern is not here."""
    cdef int k, kind, count = 0
    for k in range(PATTERN_CELLS):
        found[count] = cell + pattern.down[k] * knowledge.stride + pattern.right[k]
        kind = knowledge.cells[found[count]].kind
        count += kind == UNKNOWN
        if kind == OPEN or (k < pattern.members and kind != UNKNOWN):
            return 0
        if count > pattern.members + pattern.most_unknown_guards:
            return 0
    return count


cdef int find_coin_flips(
    Analysis analysis, const Settings* settings, const int32_t[::1] cells, int32_t count,
    double[::1] flip_chances,
) except -1 nogil:
    """Add each coin flip's chance to its cells."""
    cdef Savepoint savepoint = analysis.knowledge.savepoint()
    cdef ScaledFloat layouts = analysis.layouts
    cdef int32_t[PATTERN_CELLS] found
    cdef int32_t c, counts_left = settings.most_coin_flips
    cdef const Pattern* pattern
    cdef int s, k, size, kind
    cdef double chance
    for c in range(count):
        poll_at(analysis.knowledge, c)
        for s in range(PATTERNS):
            pattern = &settings.patterns[s]
            size = match_pattern(analysis.knowledge, pattern, cells[c], found)
            if size == 0:
                continue
            if counts_left == 0:
                return 0
            counts_left -= 1
            # The members are mined and clear by turns, and the guards are all mined.
            for k in range(size):
                kind = CLEAR if k < pattern.members and k % 2 else MINED
                analysis.knowledge.mark(found[k], kind)
            chance = 0
            if analysis.knowledge.propagate() and analysis.count():
                chance = scaled_ratio(analysis.layouts, layouts)
            analysis.knowledge.undo(savepoint)
            for k in range(size):
                flip_chances[found[k]] += chance
    return 0
