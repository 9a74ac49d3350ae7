# The features of an outcome: the position that is left when a guess has shown a number.
#
# They feed a linear evaluation function. `policy.OutcomeFeatures` defines them.


cdef struct NextGuesses:  # what is known of the guesses that could come next
    double first, second, third  # the three lowest risks
    double cheapest  # the lowest sum of a risk and the cost of its cell's unknown neighbours


@cython.final
cdef class Outcomes:
    cdef Analysis analysis  # has counted the outcome
    cdef Knowledge knowledge  # the analysis's
    cdef double[::1] risks  # by walled index; 0 but on the frontier, and all 0 between calls
    cdef double interior_risk  # of the outcome in hand
    cdef double excess_density  # of the board, as `policy` limits it
    cdef double even_odds_before  # `count_even_odds` before the guess

    def __cinit__(self, Analysis analysis not None):
        self.analysis = analysis
        self.knowledge = analysis.knowledge
        self.risks = zeros(analysis.knowledge.size, sizeof(double), "d")

    cdef void start(self, const Settings* settings) noexcept nogil:
        """After `compute_risks`, note the position before the guess."""
        cdef int32_t k, cells = 0  # which leaves out the holes
        for k in range(self.knowledge.size):
            cells += self.knowledge.cells[k].kind != WALL
        cdef double excess = <double>self.knowledge.mines / cells - settings.sparse_density
        self.excess_density = min(max(0, excess), settings.most_excess_density)
        self.even_odds_before = self.count_even_odds()

    cdef int describe(
        self, const Settings* settings, int32_t trail_start, double chance, double* features
    ) except -1 nogil:
        """After `count`, write the features. The trail from `trail_start` is what is assumed."""
        cdef int32_t k, cell, safe = 0
        cdef double stall = 1
        self.analysis.compute_risks()
        self.analysis.mark_certain()
        memset(features, 0, OUTCOME_FEATURES * sizeof(double))
        features[CHANCE] = chance
        if self.knowledge.unknown == 0:  # the game is won
            return 0

        self.set_risks(to_zero=False)
        for k in range(trail_start, self.knowledge.trail_size):
            poll_at(self.knowledge, k)
            cell = self.knowledge.trail[k]
            if self.knowledge.cells[cell].kind == CLEAR and self.is_live(cell, settings.tie):
                safe += 1
                stall *= self.stall_chance(cell)
        cdef NextGuesses guesses = find_next_guesses(self, settings)
        self.set_risks(to_zero=True)

        cdef int32_t enough = min(safe, settings.enough_safe_cells)
        features[SHORTAGE] = log((1.0 + settings.enough_safe_cells) / (1 + enough))
        features[STUCK] = safe == 0
        features[NEXT_GUESS] = 0 if safe else guesses.cheapest
        features[STALL] = stall if safe else 0
        features[STALLED_GUESS] = features[STALL] * guesses.first
        # Their mean, halved for each safe cell: 2 << enough is 2 * 2**enough.
        features[LATER_GUESSES] = (guesses.second + guesses.third) / (2 << enough)
        features[EVEN_ODDS] = (self.count_even_odds() - self.even_odds_before) * self.excess_density
        return 0

    cdef double count_even_odds(self) noexcept nogil:
        """Count the frontier's cells, each as 1 at a risk of 1/2, about 1/3 at 1/4, and 0 at 0."""
        cdef const Box* box
        cdef double evenness, total = 0
        cdef Py_ssize_t b
        for b in range(1, self.analysis.frontier.box_count - 1):
            box = self.analysis.frontier.boxes + b
            evenness = 4 * box.risk * (1 - box.risk)
            total += box.size * (evenness * evenness) * (evenness * evenness)
        return total

    cdef void set_risks(self, bint to_zero) noexcept nogil:
        """Write the risks of the frontier's unknown cells and of the interior, or wipe them.

        The wipe keeps every other cell at 0, so an unknown cell with a risk of 0 is interior.
        """
        cdef const Box* box = interior_of(self.analysis.frontier)
        cdef Py_ssize_t b, k
        self.interior_risk = box.risk if box.size else 0
        for b in range(1, self.analysis.frontier.box_count - 1):
            box = self.analysis.frontier.boxes + b
            for k in range(box.first, box.first + box.size):
                self.risks[self.analysis.frontier.members[k]] = 0 if to_zero else box.risk

    cdef bint is_live(self, int32_t cell, double tie) noexcept nogil:
        """Guess whether a cell can show more than one number, which is dear to find exactly.

        If it cannot, the mines expected in it and around it nearly always make a whole number.
        """
        cdef double mines = self.risks[cell]
        cdef const int32_t* around = around_of(self.knowledge, cell)
        cdef int32_t k, near
        for k in range(8):
            near = cell + around[k]
            if self.knowledge.cells[near].kind == UNKNOWN:
                if self.risks[near] == 0:  # it is in the interior
                    return True
                mines += self.risks[near]
        return self.knowledge.cells[cell].unknown > 0 and fabs(mines - floor(mines + 0.5)) >= tie

    cdef double stall_chance(self, int32_t cell) noexcept nogil:
        """Estimate the chance that a safe cell's number will lead nowhere; see the twin."""
        cdef double all_clear = 1, interior_clear = 1
        cdef const int32_t* around = around_of(self.knowledge, cell)
        cdef int32_t k, near
        for k in range(8):
            near = cell + around[k]
            if self.knowledge.cells[near].kind == UNKNOWN:
                all_clear *= 1 - (self.risks[near] or self.interior_risk)
                if self.risks[near] == 0:
                    interior_clear *= 1 - self.interior_risk
        return 1 - (all_clear + interior_clear) / 2


cdef NextGuesses find_next_guesses(Outcomes outcomes, const Settings* settings) noexcept nogil:
    """Go through the live cells of the frontier.

    The interior offers any number of guesses, each taken to be a corner, which has 3 neighbours.
    With nothing better, they have a risk of 1/2.
    """
    cdef double risk = min(outcomes.interior_risk or 1, 0.5)
    cdef NextGuesses best = NextGuesses(risk, risk, risk, risk + 3 * settings.neighbor_cost)
    cdef const Box* box
    cdef Py_ssize_t b, k
    cdef int32_t cell
    for b in range(1, outcomes.analysis.frontier.box_count - 1):
        box = outcomes.analysis.frontier.boxes + b
        risk = box.risk
        if risk == 0 or risk >= max(best.third, best.cheapest):
            continue
        for k in range(box.first, box.first + box.size):
            cell = outcomes.analysis.frontier.members[k]
            if outcomes.is_live(cell, settings.tie):
                # Insert the risk among the three lowest, without a branch: with 1, 3 and 5 kept,
                # a 2 makes them 1, 2 and 3.
                best.third = min(best.third, max(best.second, risk))
                best.second = min(best.second, max(best.first, risk))
                best.first = min(best.first, risk)
                best.cheapest = min(
                    best.cheapest,
                    risk + settings.neighbor_cost * outcomes.knowledge.cells[cell].unknown,
                )
    return best
