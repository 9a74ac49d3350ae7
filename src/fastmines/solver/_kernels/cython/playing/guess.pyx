"""Choosing a guess, when no cell is certainly safe. `policy` explains the figures.

A small endgame is searched exactly, and a forced coin flip is taken at once. Otherwise this is a
one-ply expectimax search, with branch and bound: candidates are scored in the order of their
upper bounds, until none that is left could be the best.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memset

from ..counting.buffer cimport zeros
from ..counting.frontier cimport Box
from ..counting.knowledge cimport CLEAR, OPEN, UNKNOWN, CellState, Savepoint
from ..counting.scaled_float cimport scaled_ratio
from .coin_flips cimport find_coin_flips
from .settings cimport read_settings


@cython.final
cdef class Guesser:
    def __cinit__(self, Analysis analysis not None, int heuristics):
        cdef Py_ssize_t size = analysis.knowledge.size
        self.analysis = analysis
        self.knowledge = analysis.knowledge
        read_settings(&self.settings, heuristics)
        self.endgame = Endgame(analysis)
        self.regions = Regions(self.endgame)
        self.cells = zeros(size, sizeof(int32_t), "i")
        self.flip_chances = zeros(size, sizeof(double), "d")
        self.bounds = zeros(size, sizeof(double), "d")
        self.scores = zeros(size, sizeof(double), "d")

    cdef int32_t guess(self) except -1 nogil:
        """Choose a cell, after `compute_risks` has found none that is certain."""
        cdef int32_t k, cell, count = 0, size = self.knowledge.size
        self.layouts = self.analysis.layouts
        self.analysis.circuit.unpolled += size
        self.analysis.write_risks()
        if not (
            self.settings.look_ahead or self.settings.forced or self.settings.endgame
            or self.settings.sealed
        ):
            return self.first_safest()
        memset(&self.flip_chances[0], 0, size * sizeof(double))
        memset(&self.bounds[0], 0, size * sizeof(double))
        memset(&self.scores[0], 0, size * sizeof(double))
        for k in range(size):
            self.cells[count] = k
            count += self.knowledge.cells[k].kind == UNKNOWN
        self.count = count

        if self.settings.sealed:
            cell = self.regions.best_move(&self.settings, &self.cells[0], count)
            if cell:
                return cell
        if self.settings.endgame:
            cell = self.endgame.best_move(&self.settings, &self.cells[0], count)
            if cell:
                return cell
        if self.settings.forced or self.settings.coin_flips:
            cell = find_coin_flips(
                self.analysis, &self.settings, self.cells, count, self.flip_chances
            )
            if cell and self.settings.forced:
                return cell
            if not self.settings.coin_flips:
                memset(&self.flip_chances[0], 0, size * sizeof(double))
        if not self.settings.look_ahead or not self.score_candidates():
            for k in range(count):
                self.scores[self.cells[k]] = 1 - self.analysis.risks[self.cells[k]]
        return self.first_best()

    cdef int32_t first_safest(self) noexcept nogil:
        """Return the first cell that ties for the lowest risk, which needs no array of scores."""
        cdef const Box* box
        cdef double best = 0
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

    cdef int32_t first_best(self) noexcept nogil:
        """Return the first cell whose score ties with the best."""
        cdef double best = 0
        cdef int32_t k
        for k in range(self.count):
            best = max(best, self.scores[self.cells[k]])
        k = 0
        while self.scores[self.cells[k]] < best - self.settings.tie:
            k += 1
        return self.cells[k]

    cdef double weight(self, int32_t cell) noexcept nogil:
        """Return the factor by which a cell's coin flips raise its score."""
        return 1 + self.settings.coin_flip_credit * self.flip_chances[cell]

    cdef void bound_candidates(self) noexcept nogil:
        """Choose the cells to score, and set their `bounds`.

        They are the frontier; inland cells that have few inland neighbours, and lie next to the
        frontier or in a coin flip; and of the rest, the one with the fewest unknown neighbours.
        """
        cdef const int32_t* around = self.knowledge.around
        cdef int32_t k, n, cell, unknown, on_frontier, frontier_neighbors
        cdef int32_t corner = 0, corner_unknown = 9
        # Until the last loop, a bound of 1 marks a candidate, and a score of 1 the frontier.
        for k in range(self.count):
            cell = self.cells[k]
            on_frontier = 0
            for n in range(8):
                on_frontier |= self.knowledge.cells[cell + around[n]].kind == OPEN
            self.bounds[cell] = self.scores[cell] = on_frontier
        for k in range(self.count if self.settings.inland else 0):
            cell = self.cells[k]
            if self.scores[cell]:
                continue
            frontier_neighbors = 0
            for n in range(8):
                frontier_neighbors += self.scores[cell + around[n]] != 0
            unknown = self.knowledge.cells[cell].unknown
            if unknown - frontier_neighbors <= self.settings.most_inland_neighbors and (
                frontier_neighbors or self.flip_chances[cell]
            ):
                self.bounds[cell] = 1
            elif unknown < corner_unknown:
                corner = cell
                corner_unknown = unknown
        self.bounds[corner] = 1  # if there is none, this is a wall, which is never read
        for k in range(self.count):
            cell = self.cells[k]
            self.scores[cell] = 0
            self.bounds[cell] *= self.weight(cell) * (1 - self.analysis.risks[cell])

    cdef bint score_candidates(self) except -1 nogil:
        """Score all that could be the best, highest bound first; return whether any scored."""
        cdef int32_t _, k, cell
        cdef int64_t rank, top
        cdef double tie = self.settings.tie, scale = 1 / tie
        cdef double bound, best = 0
        self.bound_candidates()
        for _ in range(self.settings.most_candidates):
            cell, top = 0, -1
            for k in range(self.count):
                bound = self.bounds[self.cells[k]]
                rank = <int64_t>(bound * scale + self.settings.rank_offset)
                if bound > 0 and rank > top:
                    cell, top = self.cells[k], rank
            # The margin of a few ties keeps rounding from pruning a cell that ties the best.
            if not cell or self.bounds[cell] * self.settings.progress[2] < best - 3 * tie:
                break
            self.analysis.circuit.unpolled += self.count // 16
            self.bounds[cell] = 0
            self.scores[cell] = self.score(cell, best - 2 * tie)
            best = max(best, self.scores[cell])
        return best > 0

    cdef double score(self, int32_t cell, double to_beat) except -1 nogil:
        """Sum, over the numbers that a cell could show, the chance times the outcome's value.

        Return 0 as soon as the sum cannot reach `to_beat`.
        """
        cdef Savepoint savepoint = self.knowledge.savepoint()
        cdef CellState known = self.knowledge.cells[cell]
        cdef double weight = self.weight(cell)
        cdef double chance, total = 0, untried = 1 - self.analysis.risks[cell]
        cdef int number
        for number in range(known.mined, known.mined + known.unknown + 1):
            self.knowledge.mark(cell, CLEAR)
            chance = 0
            if self.knowledge.add_clue(cell, number) and self.knowledge.propagate():
                if self.analysis.count():
                    chance = scaled_ratio(self.analysis.layouts, self.layouts)
                    total += chance * self.evaluate_outcome(savepoint.trail_size)
            self.knowledge.undo(savepoint)
            untried -= chance
            if weight * (total + untried * self.settings.progress[2]) < to_beat:
                return 0
            if untried < 1e-13:  # only rounding error is left
                break
        return weight * total

    cdef double evaluate_outcome(self, int32_t trail_start) noexcept nogil:
        """After `count`, value an outcome as `policy.PROGRESS` describes."""
        cdef const Box* box
        cdef CellState cell
        cdef double safest = 1
        cdef int32_t k, useful = 0
        self.analysis.compute_risks()
        self.analysis.mark_certain()
        if self.knowledge.unknown == 0:
            return self.settings.progress[2]
        for k in range(trail_start, self.knowledge.trail_size):
            cell = self.knowledge.cells[self.knowledge.trail[k]]
            useful += cell.kind == CLEAR and cell.unknown > 0
        if useful:
            return self.settings.progress[min(useful, 3) - 1]
        for k in range(1, self.analysis.frontier.box_count):
            box = self.analysis.frontier.boxes + k
            if box.size and box.risk > 0:
                safest = min(safest, box.risk)
        return 1 - safest
