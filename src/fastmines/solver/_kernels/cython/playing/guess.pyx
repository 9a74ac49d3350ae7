"""Choosing a guess, when no cell is certainly safe. `policy` explains the figures."""

cimport cython
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memset

from .coin_flips cimport find_coin_flips
from .endgame cimport best_endgame_move
from ..counting.frontier cimport Box
from ..counting.memory cimport zeroed
from ..counting.position cimport CLEAR, OPEN, UNKNOWN, Cell, Checkpoint
from ..counting.scaled_float cimport ratio, wide

from fastmines.solver._kernels import policy
from fastmines.solver._kernels.policy import Heuristic


@cython.final
cdef class Guesser:
    def __cinit__(self, Analysis analysis not None, ideas):
        cdef Py_ssize_t size = analysis.position.size
        self.analysis, self.position, ideas = analysis, analysis.position, Heuristic(ideas)
        self.look_ahead, self.inland = Heuristic.LOOK_AHEAD in ideas, Heuristic.INLAND in ideas
        self.forced, self.coin_flips = Heuristic.FORCED in ideas, Heuristic.COIN_FLIPS in ideas
        self.endgame = Heuristic.ENDGAME in ideas
        self.tie, self.progress = policy.TIE, policy.PROGRESS
        self.most_candidates, self.most_coin_flips = policy.MOST_CANDIDATES, policy.MOST_COIN_FLIPS
        self.rank_offset, self.credit = policy.RANK_OFFSET, policy.COIN_FLIP_CREDIT
        self.most_inland, self.endgame_budget = policy.MOST_INLAND_NEIGHBORS, policy.ENDGAME_BUDGET
        self.endgame_layouts, self.endgame_cells = policy.ENDGAME_LAYOUTS, policy.ENDGAME_CELLS
        self.cells = <int32_t*>zeroed(size, sizeof(int32_t))
        self.risks = <double*>zeroed(4 * size, sizeof(double))
        self.parts = self.risks + size
        self.bounds, self.scores = self.parts + size, self.parts + 2 * size

    def __dealloc__(self):
        free(self.cells)
        free(self.risks)

    cdef int32_t guess(self) except -1 nogil:
        """Choose a cell, given an analysis that is weighed and has nothing left to settle."""
        cdef int32_t k, cell = 0, size = self.position.size
        self.layouts, self.count = self.analysis.layouts, 0
        self.analysis.circuit.unpolled += size
        self.analysis.write_risks(self.risks)
        memset(self.parts, 0, 3 * sizeof(double) * size)
        for k in range(size):
            self.cells[self.count] = k
            self.count += self.position.cells[k].kind == UNKNOWN

        if self.endgame and self.count <= self.endgame_cells:
            if ratio(self.layouts, wide(1, 0)) < self.endgame_layouts + 0.5:
                cell = best_endgame_move(self.analysis, self.cells, self.count, self.endgame_budget)
                if cell:
                    return cell
        if self.forced or self.coin_flips:
            cell = find_coin_flips(
                self.analysis, self.cells, self.count, self.most_coin_flips, self.risks, self.parts
            )
            if cell and self.forced:
                return cell
            if not self.coin_flips:
                memset(self.parts, 0, sizeof(double) * size)
        if not self.look_ahead or not self.score_candidates():
            for k in range(self.count):
                self.scores[self.cells[k]] = 1 - self.risks[self.cells[k]]
        return self.first_best()

    cdef int32_t first_best(self) noexcept nogil:
        cdef double best = 0
        cdef int32_t k
        for k in range(self.count):
            best = max(best, self.scores[self.cells[k]])
        k = 0
        while self.scores[self.cells[k]] < best - self.tie:
            k += 1
        return self.cells[k]

    cdef void bound_candidates(self) noexcept nogil:
        """The frontier; sheltered cells just off it; and of the rest, the most like a corner."""
        cdef const Cell* cells = self.position.cells
        cdef const int32_t* around = self.position.around
        cdef int32_t k, n, cell, beside, corner = 0
        for k in range(self.count):  # for now, a score of 1 marks the frontier
            cell, beside = self.cells[k], 0
            for n in range(8):
                beside |= cells[cell + around[n]].kind == OPEN
            self.bounds[cell] = self.scores[cell] = beside
        for k in range(self.count if self.inland else 0):
            cell, beside = self.cells[k], 0
            if self.scores[cell]:
                continue
            for n in range(8):
                beside += self.scores[cell + around[n]] != 0
            if cells[cell].unknown - beside <= self.most_inland and (beside or self.parts[cell]):
                self.bounds[cell] = 1
            elif not corner or cells[cell].unknown < cells[corner].unknown:
                corner = cell
        self.bounds[corner] = 1  # if there is none, this is a wall, which is never read
        for k in range(self.count):
            cell = self.cells[k]
            self.scores[cell] = 0
            self.bounds[cell] *= (1 + self.credit * self.parts[cell]) * (1 - self.risks[cell])

    cdef bint score_candidates(self) except -1 nogil:
        """Score all that could be the best, most hopeful first; return whether any scored."""
        cdef int32_t _, k, cell
        cdef int64_t rank, top
        cdef double bound, best = 0, scale = 1 / self.tie
        self.bound_candidates()
        for _ in range(self.most_candidates):
            cell, top = 0, -1
            for k in range(self.count):
                bound = self.bounds[self.cells[k]]
                rank = <int64_t>(bound * scale + self.rank_offset)
                if bound > 0 and rank > top:
                    cell, top = self.cells[k], rank
            if not cell or self.bounds[cell] * self.progress[2] < best - 3 * self.tie:
                break
            self.analysis.circuit.unpolled += self.count // 16
            self.bounds[cell], self.scores[cell] = 0, self.score(cell, best - 2 * self.tie)
            best = max(best, self.scores[cell])
        return best > 0

    cdef double score(self, int32_t cell, double to_beat) except -1 nogil:
        """Sum, over the numbers that a cell could show, the chance times what it would leave."""
        cdef Checkpoint checkpoint = self.position.checkpoint()
        cdef Cell known = self.position.cells[cell]
        cdef double weight = 1 + self.credit * self.parts[cell]
        cdef double chance, total = 0, untried = 1 - self.risks[cell]
        cdef int number
        for number in range(known.mined, known.mined + known.unknown + 1):
            self.position.mark(cell, CLEAR)
            chance = 0
            if self.position.show(cell, number) and self.position.propagate():
                if self.analysis.count():
                    chance = ratio(self.analysis.layouts, self.layouts)
                    total += chance * self.outlook(checkpoint.marks)
            self.position.undo(checkpoint)
            untried -= chance
            if weight * (total + untried * self.progress[2]) < to_beat:
                return 0
            if untried < 1e-13:
                break
        return weight * total

    cdef double outlook(self, int32_t marks) noexcept nogil:
        cdef const Box* box
        cdef Cell cell
        cdef double safest = 1
        cdef int32_t k, useful = 0
        self.analysis.weigh()
        self.analysis.settle()
        if self.position.unknown == 0:
            return self.progress[2]
        for k in range(marks, self.position.marks):
            cell = self.position.cells[self.position.trail[k]]
            useful += cell.kind == CLEAR and cell.unknown > 0
        if useful:
            return self.progress[min(useful, 3) - 1]
        for k in range(1, self.analysis.frontier.box_count):
            box = self.analysis.frontier.boxes + k
            if box.size and box.risk > 0:
                safest = min(safest, box.risk)
        return 1 - safest
