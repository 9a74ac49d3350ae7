# Exact play, by searching the game over every layout that is still possible.
#
# This is expectimax with branch and bound, and a transposition table. A state is a set of layouts,
# and a click splits it by the number that would show. At best one layout of each group is won (see
# layouts.pxi), so the search minimises the *losses*: the groups in which none is. A click loses at
# once the groups that have only mines there, which is its lower bound.


cdef struct Subset:  # a set of layouts
    Py_ssize_t first  # where its members begin in `Endgame.stack`
    int32_t size  # how many there are
    int32_t cell  # the one to click next
    int32_t entry  # its place in the table, if it is in `unsolved`

cdef struct Guess:  # a cell that can show two numbers
    int32_t losses  # the groups that have only mines there
    int32_t cell  # its place among the endgame's cells, by which all of the search numbers them

cdef enum:  # The twin explains these, and must spend its budget alike.
    ENTRY_COST = 16
    CELLS_PER_COST = 256
    LAYOUTS_PER_COST = 4096
    MOST_DEPTH = 200


@cython.final
cdef class Endgame:
    cdef Analysis analysis  # gives the layouts
    cdef Layouts layouts  # all that are possible
    cdef TranspositionTable table  # what is known of the sets met so far
    cdef TranspositionTable known  # the moves of earlier searches; None on a large board
    cdef int64_t budget  # what is left to spend; once it is negative, every result is void
    cdef int32_t weight  # the cost of moving one layout
    cdef int32_t depth  # how many calls of `solve` are under way
    cdef int32_t move  # the best cell so far for the first guess
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C

    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    # These three are stacks, with a segment for each depth of the search.
    cdef int32_t* stack  # the members of the sets
    cdef Subset* unsolved  # the sets that a click has led to, where the player must guess again
    cdef Guess* guesses  # the cells still to try
    cdef Py_ssize_t stack_size, unsolved_size, guess_size
    cdef Py_ssize_t stack_capacity, unsolved_capacity, guess_capacity
    # The rest are scratch, and do not outlast a deeper call.
    cdef Subset* clicks  # the sets that have a free cell still to open
    cdef int32_t* parts  # for each code, space for every layout
    cdef uint32_t* key  # of a set: its first layout, and then its safe cells
    cdef int32_t* survivors  # by cell, the groups that have a layout in which it is safe
    cdef uint8_t* is_live  # by cell, whether it can show more than one number
    cdef Py_ssize_t click_capacity, part_capacity, key_capacity, survivor_capacity, is_live_capacity

    def __cinit__(self, Analysis analysis not None):
        self.analysis = analysis
        self.layouts = Layouts()
        self.table = TranspositionTable()
        if analysis.knowledge.rows * analysis.knowledge.cols <= MOST_REMEMBERED_CELLS:
            if analysis.endgames is None:
                analysis.endgames = TranspositionTable()
            self.known = analysis.endgames

    def __dealloc__(self):
        free(self.stack)
        free(self.unsolved)
        free(self.guesses)
        free(self.clicks)
        free(self.parts)
        free(self.key)
        free(self.survivors)
        free(self.is_live)

    cdef int32_t best_move(
        self, const Settings* settings, const int32_t* cells, int32_t count
    ) except -1 nogil:
        """Return the best of the unknown cells, none of which is safe; 0 if out of reach."""
        if layouts_and_a_half(self.analysis) >= settings.endgame_layouts + 1.0:
            return 0
        if count > settings.endgame_cells:
            return 0
        if self.known is None:
            return self.search(cells, count, settings.endgame_budget)
        cdef int32_t* move = remembered_move(
            self.known, self.analysis.knowledge, settings.endgame_budget
        )
        if move[0] < 0:
            move[0] = self.search(cells, count, settings.endgame_budget)
        return move[0]

    cdef int32_t search(self, const int32_t* cells, int32_t count, int64_t budget) except -1 nogil:
        if not self.start(cells, count, budget):
            return 0
        self.move = 0  # if no cell can show two numbers, any will do
        self.solve(Subset(0, self.layouts.count, 0, 0), self.layouts.count)
        return cells[self.move] if self.budget >= 0 else 0

    cdef bint start(self, const int32_t* cells, int32_t count, int64_t budget) except -1 nogil:
        """After `Analysis.count`, put all the layouts on the stack, if the budget allows."""
        if layouts_and_a_half(self.analysis) >= 2.0**31:
            return False
        cdef int32_t total = <int32_t>layouts_and_a_half(self.analysis)
        cdef double cost = <double>total * count * (1 + total // LAYOUTS_PER_COST)
        if cost > budget:
            return False
        self.budget = budget - <int64_t>cost
        self.weight = 1 + count // CELLS_PER_COST
        self.layouts.load(self.analysis, total, cells, count)

        cdef Py_ssize_t blocks = self.layouts.blocks
        self.table.clear(1 + blocks)
        grow(&self.clicks, &self.click_capacity, total, sizeof(Subset))
        grow(&self.parts, &self.part_capacity, total, CODES * sizeof(int32_t))
        grow(&self.key, &self.key_capacity, 1 + blocks, sizeof(uint32_t))
        grow(&self.survivors, &self.survivor_capacity, blocks * LANES, sizeof(int32_t))
        grow(&self.is_live, &self.is_live_capacity, blocks * LANES, sizeof(uint8_t))
        grow(&self.stack, &self.stack_capacity, total, sizeof(int32_t))
        memcpy(self.stack, self.layouts.order, total * sizeof(int32_t))
        self.stack_size = total
        self.unsolved_size = self.guess_size = self.depth = 0
        return True

    cdef bint count_wins(self, int32_t* wins) except -1 nogil:
        """After `start`, write the layouts won from each cell; return whether the budget lasted."""
        cdef int32_t cell, total = self.layouts.count
        self.layouts.count_survivors(self.stack, total, self.survivors, self.is_live)
        memcpy(wins, self.survivors, self.layouts.cells * sizeof(int32_t))
        self.depth = 1  # as this stands in for the first call of `solve`
        for cell in range(self.layouts.cells):  # The groups that survive it, less the later losses.
            wins[cell] -= self.click(Subset(0, total, cell, 0), 0, wins[cell])
        return self.budget >= 0

    cdef int32_t solve(self, Subset subset, int32_t limit) except -1 nogil:
        """Return the losses of the best play, or a lower bound on them that is `limit` or more."""
        cdef Py_ssize_t k, chosen, first = self.guess_size
        cdef int32_t _, cell, losses, groups = self.layouts.count_survivors(
            self.stack + subset.first, subset.size, self.survivors, self.is_live
        )
        cdef int32_t best = groups - 1  # as one layout can always be won
        cdef bint is_first = self.depth == 0
        grow(&self.guesses, &self.guess_capacity, first + self.layouts.cells, sizeof(Guess))
        for cell in range(self.layouts.cells):
            self.guesses[self.guess_size] = Guess(groups - self.survivors[cell], cell)
            self.guess_size += self.is_live[cell]

        if self.depth >= MOST_DEPTH:
            self.budget = -1
        self.depth += 1
        for _ in range(self.guess_size - first):
            chosen = first  # few cells are tried before the bound, so selection beats sorting
            for k in range(first + 1, self.guess_size):
                if self.guesses[k].losses < self.guesses[chosen].losses:
                    chosen = k
            losses, subset.cell = self.guesses[chosen].losses, self.guesses[chosen].cell
            self.guesses[chosen].losses = groups  # so that it is not chosen again
            if losses >= min(best, limit):
                best = min(best, losses)
                break
            losses = self.click(subset, losses, min(best, limit))
            if self.budget < 0:
                break
            if is_first and losses < best:
                self.move = subset.cell
            best = min(best, losses)
        self.depth -= 1
        self.guess_size = first
        return best

    cdef int32_t click(self, Subset subset, int32_t losses, int32_t limit) except -1 nogil:
        """Like `solve`, for play that begins with a click that has these losses at once."""
        cdef Py_ssize_t k, first = self.unsolved_size, stack_size = self.stack_size
        cdef int32_t others
        losses = self.open_free_cells(subset, losses, limit)
        for k in range(first, self.unsolved_size):
            if losses >= limit or self.budget < 0:
                break
            subset = self.unsolved[k]
            # `losses` has a lower bound for each set. Replace this one's by a search.
            others = losses - self.table.entries[subset.entry].losses
            losses = others + self.solve(subset, limit - others)
            self.table.entries[subset.entry] = TableEntry(losses - others, losses < limit)
        self.unsolved_size, self.stack_size = first, stack_size
        return losses

    cdef int32_t open_free_cells(
        self, Subset subset, int32_t losses, int32_t limit
    ) except -1 nogil:
        """Make a click, and then every free one: a safe cell that can show two numbers.

        `subset.cell` is the cell. Push the sets that are left on `unsolved`, and return `losses`
        plus their lower bounds. That often reaches the limit, and then none need be searched.
        """
        cdef Py_ssize_t code, top, pending = 1, total = self.layouts.count
        cdef int32_t[CODES] sizes
        cdef const int32_t* members
        cdef int32_t size, cell, entry
        # The caller's set is kept. After that the parts of a set take its place on the stack, so
        # they all fit in one more segment of this size.
        top = self.stack_size
        self.stack_size += subset.size
        grow(&self.stack, &self.stack_capacity, self.stack_size, sizeof(int32_t))
        grow(  # Only a set of three layouts or more is ever searched.
            &self.unsolved, &self.unsolved_capacity, self.unsolved_size + subset.size // 3,
            sizeof(Subset),
        )
        self.clicks[0] = subset
        while pending and losses < limit and self.budget >= 0:
            pending -= 1
            subset = self.clicks[pending]
            split_subset(self, subset, sizes)
            for code in range(1, CODES):  # Code 0 is a mine, whose layouts are lost.
                members, size = self.parts + code * total, sizes[code]
                if size < 2 or (
                    self.layouts.group_of[members[0]] == self.layouts.group_of[members[size - 1]]
                ):
                    continue  # They are all of one group, of which one layout is always won.
                cell = self.layouts.free_cell(members, size, self.key + 1)
                if size == 2:  # both are won if a safe cell tells them apart, and else one
                    losses += cell < 0
                    continue
                if cell >= 0:
                    self.clicks[pending] = Subset(top, size, cell, 0)
                    pending += 1
                else:
                    entry = self.look_up(members, size)
                    losses += self.table.entries[entry].losses
                    if self.table.entries[entry].exact:
                        continue
                    self.unsolved[self.unsolved_size] = Subset(top, size, 0, entry)
                    self.unsolved_size += 1
                memcpy(self.stack + top, members, size * sizeof(int32_t))
                top += size
            if pending:  # The next set is dealt into `parts` first, so its place is free again.
                top = self.clicks[pending - 1].first
        return losses

    cdef int32_t look_up(self, const int32_t* members, int32_t size) except -1 nogil:
        """After `Layouts.free_cell` has found none, return the index of a set's entry.

        The set is all the layouts that show what its first does in its safe cells, since those
        include every cell clicked. So the key names it exactly.
        """
        cdef int32_t cell, groups, wins = 1
        self.key[0] = members[0]
        cdef int32_t entry = self.table.find(self.key)
        if self.table.entries[entry].losses < 0:
            self.budget -= ENTRY_COST * self.weight
            groups = self.layouts.count_survivors(members, size, self.survivors, self.is_live)
            for cell in range(self.layouts.cells):
                wins = max(wins, self.survivors[cell] * self.is_live[cell])
            # One layout can always be won, and two if a cell can tell them apart.
            self.table.entries[entry] = TableEntry(groups - wins, wins <= 2)
        return entry


cdef inline double layouts_and_a_half(Analysis analysis) noexcept nogil:
    """Return the count plus a half, so that truncating it rounds it. It may be infinite."""
    return to_double(analysis.layouts.value, analysis.layouts.scale) + 0.5


cdef inline int split_subset(Endgame endgame, Subset subset, int32_t* sizes) except -1 nogil:
    """Deal a set's layouts into `parts` by the code of the cell clicked, and charge for it."""
    cdef Py_ssize_t k, total = endgame.layouts.count, width = endgame.layouts.blocks * LANES
    cdef const uint8_t* column = endgame.layouts.rows + subset.cell
    cdef const int32_t* members = endgame.stack + subset.first
    cdef int32_t* parts = endgame.parts
    cdef uint8_t code
    for code in range(CODES):
        sizes[code] = 0
    for k in range(subset.size):
        code = column[members[k] * width]
        parts[code * total + sizes[code]] = members[k]
        sizes[code] += 1
    endgame.budget -= <int64_t>subset.size * endgame.weight
    return poll_after(&endgame.unpolled, subset.size * width // 4, check_interrupt)
