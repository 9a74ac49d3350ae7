# Choosing a guess, when no cell is certainly safe. `policy` explains the figures.
#
# A small endgame is searched exactly, and a chain's 50/50 is taken at once. Otherwise this is a
# one-ply expectimax search, with branch and bound: candidates are scored in the order of their
# upper bounds, until none that is left could be the best.


cdef struct RankedGuess:  # a cell that may be the best guess
    double score  # before looking ahead, which can only lower it, and then after
    double rank  # that first score in whole units of `tie`, so that rounding cannot reorder it
    int32_t cell  # its walled index


@cython.final
cdef class Guesser:
    cdef Analysis analysis  # counts each outcome, while its `risks` stay those before the guess
    cdef Knowledge knowledge  # the analysis's
    cdef Settings settings  # the heuristics in use, and their figures
    cdef Endgame endgame  # searches a small position
    cdef Chains chains  # finds the long 50/50s
    cdef Outcomes outcomes  # describes what a guess would leave

    cdef ScaledFloat layouts  # how many there are before the guess
    cdef int32_t[::1] cells  # the unknown ones, in row order
    cdef int32_t count  # how much of `cells` is in use
    # These two go by walled index, and are 0 outside `cells`.
    cdef double[::1] flip_chances  # the summed chances of the coin flips that a cell is part of
    cdef uint8_t[::1] on_frontier  # whether a cell touches a clue
    cdef RankedGuess[CANDIDATE_CAPACITY + 1] candidates  # by rank, with a spare for the insertion
    cdef int32_t candidate_count  # how many of them are in use

    def __cinit__(self, Analysis analysis not None, int heuristics):
        cdef Py_ssize_t size = analysis.knowledge.size
        self.analysis = analysis
        self.knowledge = analysis.knowledge
        read_settings(&self.settings, heuristics)
        self.endgame = Endgame(analysis)
        self.chains = Chains(self.knowledge)
        self.outcomes = Outcomes(analysis)
        self.cells = zeros(size, sizeof(int32_t), "i")
        self.flip_chances = zeros(size, sizeof(double), "d")
        self.on_frontier = zeros(size, sizeof(uint8_t), "B")

    cdef int32_t guess(self) except -1 nogil:
        """Choose a cell, after `compute_risks` has found none that is certain."""
        self.analysis.circuit.unpolled += self.knowledge.size  # for the passes over the board
        self.analysis.write_risks()
        cdef int32_t safest = self.first_safest()
        if not self.settings.heuristics:
            return safest
        cdef Savepoint savepoint = self.knowledge.savepoint()
        try:  # Each returns 0 for no cell. If looking ahead runs out of work, the safest will do.
            return self.find_sure_move() or self.first_best() or safest
        finally:
            # Cython allows no `except` without the GIL, but this `return` drops the LimitError.
            if self.analysis.circuit.work > self.analysis.circuit.max_work:
                self.knowledge.undo(savepoint)
                return safest

    cdef int32_t first_safest(self) noexcept nogil:
        """Return the first cell that ties for the lowest risk."""
        cdef const Box* box
        cdef double best = 0  # the greatest chance of being safe
        cdef int32_t k, cell = 0
        for k in range(1, self.analysis.frontier.box_count):
            box = self.analysis.frontier.boxes + k
            if box.size:
                best = max(best, 1 - box.risk)
        while (self.knowledge.cells[cell].kind != UNKNOWN) | (
            1 - self.analysis.risks[cell] < best - self.settings.tie
        ):
            cell += 1
        return cell

    cdef int32_t find_sure_move(self) except -1 nogil:
        """After `write_risks`, return a guess that is known to be the best.

        If there is none, return 0, with everything ready for `rank_candidates` and `look_ahead`.
        """
        cdef int32_t k, move = 0, count = 0
        self.layouts = self.analysis.layouts
        for k in range(self.knowledge.size):
            self.cells[count] = k
            self.flip_chances[k] = self.on_frontier[k] = 0
            count += self.knowledge.cells[k].kind == UNKNOWN
            poll_at(self.knowledge, k)
        self.count = count
        for k in range(self.analysis.frontier.member_count):
            self.on_frontier[self.analysis.frontier.members[k]] = True
        self.outcomes.start(&self.settings)

        if self.settings.heuristics & USE_ENDGAME:
            move = self.endgame.best_move(&self.settings, &self.cells[0], count)
        if not move and self.settings.heuristics & USE_CHAINS:
            move = self.chains.find_forced(self.cells, count, self.analysis.risks)
        if not move and self.settings.heuristics & USE_COIN_FLIPS and self.knowledge.is_flat:
            find_coin_flips(self.analysis, &self.settings, self.cells, count, self.flip_chances)
        return move

    cdef int32_t first_best(self) except -1 nogil:
        """Return the first candidate whose score ties with the best, or 0 if there is none."""
        cdef double best = -INFINITY, tie = self.settings.tie
        cdef int32_t k, move = INT32_MAX
        cdef RankedGuess* candidate
        if not (self.settings.heuristics & USE_LOOK_AHEAD) or not self.rank_candidates():
            return 0
        for k in range(self.candidate_count):
            candidate = &self.candidates[k]
            # The margin of two ties keeps rounding from pruning a cell that ties the best.
            if candidate.score >= best - 2 * tie:
                candidate.score -= self.look_ahead(candidate.cell, candidate.score - best + 2 * tie)
                best = max(best, candidate.score)
        for k in range(self.candidate_count):
            if self.candidates[k].score >= best - tie:
                move = min(move, self.candidates[k].cell)
        return move if move < INT32_MAX else 0

    cdef int32_t rank_candidates(self) except -1 nogil:
        """Fill `candidates`, and return how many there are.

        They are from the frontier; interior cells that have few interior neighbours, and lie next
        to the frontier or in a coin flip; and of the rest, the one with the fewest unknown
        neighbours that is no dead end. That one is usually a corner.
        """
        cdef int32_t k, n, cell, unknown, frontier_neighbors, corner = 0, corner_unknown = 9
        cdef const int32_t* around
        self.candidate_count = 0
        for k in range(self.count):
            poll_at(self.knowledge, k)
            cell = self.cells[k]
            if self.on_frontier[cell]:
                self.add_candidate(cell)
            elif self.settings.heuristics & USE_INTERIOR:
                around, frontier_neighbors = around_of(self.knowledge, cell), 0
                for n in range(8):
                    frontier_neighbors += self.on_frontier[cell + around[n]]
                unknown = self.knowledge.cells[cell].unknown
                if unknown - frontier_neighbors <= self.settings.most_interior_neighbors and (
                    frontier_neighbors or self.flip_chances[cell]
                ):
                    self.add_candidate(cell)
                elif unknown < corner_unknown and not is_dead_end(self.knowledge, cell):
                    corner = cell
                    corner_unknown = unknown
        if corner:
            self.add_candidate(corner)
        return self.candidate_count

    cdef void add_candidate(self, int32_t cell) noexcept nogil:
        """Make one step of an insertion sort, by rank and then by cell, that keeps only the top."""
        cdef double[CELL_FEATURES] features
        self.describe_cell(cell, features)
        cdef double score = log(1 - features[RISK])
        score -= weigh(self.settings.cell_weights, features, CELL_FEATURES)
        cdef double rank = floor(score / self.settings.tie + self.settings.rank_offset)
        cdef int32_t k = self.candidate_count
        while k and (
            self.candidates[k - 1].rank < rank
            or (self.candidates[k - 1].rank == rank and self.candidates[k - 1].cell > cell)
        ):
            self.candidates[k] = self.candidates[k - 1]
            k -= 1
        self.candidates[k] = RankedGuess(score, rank, cell)
        self.candidate_count = min(self.candidate_count + 1, self.settings.most_candidates)

    cdef void describe_cell(self, int32_t cell, double* features) noexcept nogil:
        features[RISK] = self.analysis.risks[cell]
        features[COIN_FLIPS] = self.flip_chances[cell]
        features[NEIGHBORS] = self.knowledge.cells[cell].unknown

    cdef double look_ahead(self, int32_t cell, double limit) except -1 nogil:
        """Return the expected cost of a guess's outcomes. It may stop once that passes `limit`.

        Each number that the cell could show is assumed and counted in turn, and then a mine.
        """
        cdef Savepoint savepoint = self.knowledge.savepoint()
        cdef CellState known = self.knowledge.cells[cell]
        cdef double[OUTCOME_FEATURES] features
        cdef double chance, cost = 0, untried = 1, risk = self.analysis.risks[cell]
        cdef int number
        for number in range(known.mined, known.mined + known.unknown + 1):
            self.knowledge.mark(cell, CLEAR)
            if self.knowledge.add_clue(cell, number) and self.knowledge.propagate():
                if self.analysis.count():
                    chance = scaled_ratio(self.analysis.layouts, self.layouts) / (1 - risk)
                    untried -= chance
                    self.outcomes.describe(&self.settings, savepoint.trail_size, chance, features)
                    cost += chance * max(
                        0, weigh(self.settings.outcome_weights, features, OUTCOME_FEATURES)
                    )
            self.knowledge.undo(savepoint)
            if cost > limit:
                return cost
            if untried < 1e-13:  # only rounding error is left
                break

        self.knowledge.mark(cell, MINED)
        if self.knowledge.propagate() and self.analysis.count():
            self.outcomes.describe(&self.settings, savepoint.trail_size, 1, features)
            cost += max(0, self.settings.stuck_mine_weight * (risk * features[STUCK]))
        self.knowledge.undo(savepoint)
        return cost


cdef inline bint is_dead_end(Knowledge knowledge, int32_t cell) noexcept nogil:
    """Return whether a cell has one neighbour at most, on a board that is more than a line."""
    cdef const int32_t* around = around_of(knowledge, cell)
    cdef int k, neighbors = 0
    for k in range(8):
        neighbors += knowledge.cells[cell + around[k]].kind != WALL
    return neighbors <= 1 and min(knowledge.rows, knowledge.cols) > 1


cdef inline double weigh(const double* weights, const double* features, int count) noexcept nogil:
    cdef double total = 0
    cdef int k
    for k in range(count):
        total += weights[k] * features[k]
    return total
