# Making a puzzle, by dropping each clue that logic can do without.
#
# The twin solves the whole view again for each clue. This gives the same answers from the cheapest
# evidence that decides them: what one clue or two settle, then a search near the dropped clue, and
# only then a count. A count that passes `max_work` is an error, and is never taken for a "no".


cdef enum:
    MANY_UNKNOWN = 300  # with more cells than this, it pays to search from each before a count
    SEARCH_COST = 1 << 12  # the work of a search, in cells, to pace the checks for Ctrl-C


@cython.final
cdef class PuzzleMaker:
    cdef Analysis analysis  # for the counts
    cdef Knowledge knowledge  # the analysis's: what one clue or two settle in the puzzle so far
    cdef Proofs proofs  # keeps that up to date
    cdef SolutionSearch search  # has the solution
    cdef int32_t[::1] untried  # the clues that have yet to be drawn
    cdef int32_t untried_count  # how much of `untried` is in use
    cdef int logic  # the hardest allowed
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C

    cdef bint start(self, const int8_t* view) except -1 nogil:
        """Read a view that hides only its mines; return whether the logic solves it."""
        cdef int32_t cell
        read_view(self.knowledge, view, 0, False)
        self.knowledge.mines = self.knowledge.mines_left = self.knowledge.unknown
        for cell in range(self.knowledge.size):
            poll_at(self.knowledge, cell)
            self.search.mined[cell] = self.knowledge.cells[cell].kind == UNKNOWN
            self.untried[self.untried_count] = cell
            self.untried_count += self.knowledge.cells[cell].kind == OPEN
        self.proofs.agenda.add_all()
        self.proofs.derive()
        # What is left is the mines that touch no clue, which only the total can settle.
        return self.knowledge.unknown == 0 or self.logic == TOTAL

    cdef int drop_all(self, int8_t* view, Stream* choices) except -1 nogil:
        cdef uint64_t k = 0
        cdef int32_t clue
        while self.untried_count:
            draw(choices, self.untried_count - 1, 1, self.untried_count, &k)
            clue = self.untried[k]
            self.untried_count -= 1
            self.untried[k] = self.untried[self.untried_count]
            self.proofs.hide(clue)
            if self.can_do_without(clue):
                view[from_walled(self.knowledge, clue)] = HIDDEN
            else:
                self.proofs.show(clue)
        return 0

    cdef bint can_do_without(self, int32_t clue) except -1 nogil:
        """Return whether the puzzle is still solved, now that a clue is hidden.

        A second solution would have to break that clue, so it differs at it or beside it.
        """
        cdef const int32_t* around = around_of(self.knowledge, clue)
        cdef int32_t k, cell
        cdef int finding = NO_OTHER  # the findings so far, as bits
        if self.logic <= PAIR:
            return self.knowledge.unknown == 0
        for k in range(9):
            cell = clue + (around[k - 1] if k else 0)
            if not finding & ANOTHER:
                finding |= self.probe(cell, self.logic == TOTAL)
        cdef bint is_solved = finding == NO_OTHER or (
            not finding & ANOTHER and self.has_one_layout(self.logic == TOTAL)
        )
        self.knowledge.undo(Savepoint(0, 0))
        return is_solved

    cdef int probe(self, int32_t cell, bint same_total) except -1 nogil:
        """Search for a layout that differs at a cell, and mark the cell if there is none."""
        if self.knowledge.cells[cell].kind != UNKNOWN:
            return NO_OTHER
        poll_after(&self.unpolled, SEARCH_COST, check_interrupt)
        cdef int finding = self.search.run(cell, same_total)
        if finding == NO_OTHER:
            self.search.assume(cell, False)
        return finding

    cdef bint has_one_layout(self, bint with_total) except -1 nogil:
        """Return whether just one layout fits. It leaves cells marked, for the caller to undo."""
        cdef int32_t cell
        if self.knowledge.unknown > MANY_UNKNOWN:
            for cell in range(self.knowledge.size):
                self.probe(cell, False)
        self.knowledge.list_clues()
        poll_after(&self.unpolled, self.knowledge.size, check_interrupt)
        if with_total:
            self.analysis.count()
            return to_double(self.analysis.layouts.value, self.analysis.layouts.scale) < 1.5
        self.analysis.mark_by_count(with_total=False)
        return self.knowledge.unknown == 0

    cdef int level_needed(self, const int8_t* view) except -1 nogil:
        """Return the lowest level that solves the finished puzzle."""
        if self.knowledge.unknown:
            return CLUES if self.logic == CLUES or self.has_one_layout(False) else TOTAL
        load_view(self.knowledge, view, self.knowledge.mines, False)
        return PAIR if self.knowledge.unknown else SINGLE


def drop_clues(int8_t[:, ::1] view not None, topology, seed, int logic, int64_t max_work):
    """Make a puzzle of a view that hides only its mines; return the level that it needs.

    If `logic` does not solve even the whole view, return GUESS.
    """
    cdef Stream choices = open_stream(key_of(seed), UINT64_MAX)
    cdef int level = GUESS
    cdef PuzzleMaker maker = PuzzleMaker.__new__(PuzzleMaker)
    maker.analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    maker.knowledge = maker.analysis.knowledge
    maker.proofs = Proofs(maker.knowledge, logic)
    maker.search = SolutionSearch(maker.knowledge)
    maker.untried = zeros(maker.knowledge.size, sizeof(int32_t), "i")
    maker.logic = logic
    with nogil:
        if maker.start(&view[0, 0]):
            maker.drop_all(&view[0, 0], &choices)
            level = maker.level_needed(&view[0, 0])
    release_analysis(maker.analysis)
    return level
