# Looking for a puzzle's second solution close to its first, which spares most of the counts.
#
# This is a depth-first search with unit propagation, as in DPLL. It flips a cell of the solution,
# and then flips others only to mend the clues that this has broken. Once none is broken, the cells
# not yet looked at can keep their values. So the work depends on the flips, and not on the board.
# A count would give the same answers, so this has no twin.


cdef enum Finding:  # whether a layout fits the clues, and differs from the solution at some cell
    NO_OTHER = 0  # none does
    ANOTHER = 1  # one does, and it has the solution's total if that was asked for
    UNSURE = 2  # the search gave up, or found only other totals

cdef enum:
    MOST_CHOICES = 100  # in one search, after which a count is the better way


@cython.final
cdef class SolutionSearch:
    cdef Knowledge knowledge  # all of which is true of the solution
    cdef uint8_t[::1] mined  # the solution, by walled index; the caller fills it
    cdef int32_t[::1] choices  # the places on the trail of the flips that were not forced

    def __cinit__(self, Knowledge knowledge not None):
        self.knowledge = knowledge
        self.mined = zeros(knowledge.size, sizeof(uint8_t), "B")
        self.choices = zeros(MOST_CHOICES, sizeof(int32_t), "i")

    cdef int run(self, int32_t cell, bint same_total) except -1 nogil:
        """Return the Finding for an unknown cell. The knowledge is left as it was."""
        cdef int32_t start = self.knowledge.trail_size, depth = 0
        cdef int finding = NO_OTHER
        cdef bint holds
        for _ in range(MOST_CHOICES):
            self.choices[depth] = self.knowledge.trail_size
            depth += 1
            holds = self.assume(cell, True)
            while True:
                if holds:
                    cell = next_flip(self, start)
                    if cell:
                        break
                    if not same_total or extra_mines(self, start) == 0:
                        go_back(self, start)
                        return ANOTHER
                    finding = UNSURE
                depth -= 1
                cell = self.knowledge.trail[self.choices[depth]]
                go_back(self, self.choices[depth])
                if depth == 0:
                    return finding
                holds = self.assume(cell, False)
        go_back(self, start)
        return UNSURE

    cdef bint assume(self, int32_t cell, bint is_flipped) except -1 nogil:
        """Mark a cell, and what follows from single clues; return whether they can hold."""
        self.knowledge.propagated = self.knowledge.trail_size
        self.knowledge.mark(cell, MINED if self.mined[cell] != is_flipped else CLEAR)
        return self.knowledge.propagate()


cdef inline void go_back(SolutionSearch search, int32_t trail_size) noexcept nogil:
    search.knowledge.undo(Savepoint(trail_size, search.knowledge.clue_count))


cdef inline int change_at(SolutionSearch search, int32_t cell) noexcept nogil:
    """Return how many more mines a marked cell has than in the solution: -1, 0 or 1."""
    return (search.knowledge.cells[cell].kind == MINED) - search.mined[cell]


cdef int32_t extra_mines(SolutionSearch search, int32_t start) noexcept nogil:
    cdef int32_t k, extra = 0
    for k in range(start, search.knowledge.trail_size):
        extra += change_at(search, search.knowledge.trail[k])
    return extra


cdef int32_t next_flip(SolutionSearch search, int32_t start) noexcept nogil:
    """Return a cell whose flip would help the broken clue that has the fewest such, or 0."""
    cdef const int32_t* around
    cdef const int32_t* beyond
    cdef CellState state
    cdef int32_t k, n, m, flipped, clue, cell, best = 0
    cdef int32_t[2] last  # of the clue's unknown cells: a safe one, and a mine of the solution
    cdef int mines, excess, helpers, fewest = 9
    for k in range(start, search.knowledge.trail_size):
        flipped = search.knowledge.trail[k]
        if not change_at(search, flipped):
            continue
        around = around_of(search.knowledge, flipped)
        for n in range(8):
            clue = flipped + around[n]
            state = search.knowledge.cells[clue]
            if (state.kind != OPEN) | (state.unknown == 0):
                continue
            beyond, mines = around_of(search.knowledge, clue), 0
            for m in range(8):
                cell = clue + beyond[m]
                if search.knowledge.cells[cell].kind == UNKNOWN:
                    mines += search.mined[cell]
                    last[search.mined[cell]] = cell
            excess = state.mined + mines - state.number
            helpers = mines if excess > 0 else state.unknown - mines
            if excess and helpers < fewest:
                best, fewest = last[excess > 0], helpers
    return best
