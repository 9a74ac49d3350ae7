# Finding a 50/50 of any length which no number could resolve. The twin has a picture.


@cython.final
cdef class Chains:
    cdef Knowledge knowledge  # in which no cell is certain
    cdef int32_t[::1] members  # of the chains traced so far, one chain after another
    # By walled index: 1 for the mines of one state of a chain, and -1 for the other's. A chain
    # that is done with has 2 and -2. It is all 0 between calls.
    cdef int8_t[::1] signs

    def __cinit__(self, Knowledge knowledge not None):
        self.knowledge = knowledge
        self.members = zeros(knowledge.size, sizeof(int32_t), "i")
        self.signs = zeros(knowledge.size, sizeof(int8_t), "b")

    cdef int32_t find_forced(
        self, const int32_t[::1] cells, int32_t count, const double* risks
    ) noexcept nogil:
        """Return the first cell of a chain whose two states look the same, or 0."""
        cdef int32_t c, k, start, end = 0, forced = 0
        for c in range(count):
            # The cells of such a chain have a risk of exactly 1/2, which rules out most others.
            if self.signs[cells[c]] or not 0.49 < risks[cells[c]] < 0.51:
                continue
            start, end = end, trace_chain(self, cells[c], end)
            if looks_the_same(self, start, end):
                forced = cells[c]
                break
            for k in range(start, end):
                self.signs[self.members[k]] *= 2  # traced, but no longer the chain in hand
        for k in range(end):
            self.signs[self.members[k]] = 0
        return forced


cdef int32_t trace_chain(Chains chains, int32_t first, int32_t start) noexcept nogil:
    """Put a cell's chain in `members` from `start`, by breadth-first search; return its end."""
    cdef int32_t k, n, cell, clue, other, end = start + 1
    cdef CellState state
    chains.members[start] = first
    chains.signs[first] = 1
    while start < end:
        cell = chains.members[start]
        start += 1
        for k in range(8):
            clue = cell + around_of(chains.knowledge, cell)[k]
            state = chains.knowledge.cells[clue]
            if state.kind != OPEN or state.unknown != 2:  # Neither is certain, so it needs one.
                continue
            for n in range(8):
                other = clue + around_of(chains.knowledge, clue)[n]
                if chains.knowledge.cells[other].kind == UNKNOWN and not chains.signs[other]:
                    chains.signs[other] = -chains.signs[cell]
                    chains.members[end] = other
                    end += 1
    return end


cdef bint looks_the_same(Chains chains, int32_t start, int32_t end) noexcept nogil:
    """Return whether a chain's two states have the same total, and show the same numbers."""
    cdef int32_t m, k, n, near, kind, change_in_number, change_in_total = 0
    for m in range(start, end):
        change_in_total += chains.signs[chains.members[m]]
    if change_in_total:
        return False
    for m in range(start, end):
        for k in range(8):
            near = chains.members[m] + around_of(chains.knowledge, chains.members[m])[k]
            kind = chains.knowledge.cells[near].kind
            if (kind == OPEN or kind == UNKNOWN) and not sign_at(chains, near):
                change_in_number = 0
                for n in range(8):
                    change_in_number += sign_at(chains, near + around_of(chains.knowledge, near)[n])
                if change_in_number:
                    return False
    return True


cdef inline int sign_at(Chains chains, int32_t cell) noexcept nogil:
    """Return a cell's sign if it is in the chain in hand, and otherwise 0."""
    return chains.signs[cell] if -1 <= chains.signs[cell] <= 1 else 0
