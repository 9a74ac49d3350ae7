"""Playing a sealed region as a game of its own.

A region is a connected component of the unknown cells, joined by adjacency or by a shared clue.
It is sealed if it has the same number of mines in every layout. Nothing elsewhere can then tell
anything about it, so the chance of winning is a product, and playing it now loses nothing.
"""

cimport cython
from libc.math cimport fabs, round
from libc.stdlib cimport free
from libc.string cimport memset

from ..counting.knowledge cimport CLEAR, MINED, OPEN, UNKNOWN, CellState, Savepoint
from ..counting.memory cimport grow
from ..counting.scaled_float cimport ScaledFloat, scaled_mul, scaled_ratio


@cython.final
cdef class Regions:
    def __cinit__(self, Endgame endgame not None):
        self.analysis = endgame.analysis
        self.endgame = endgame

    def __dealloc__(self):
        free(self.labels)
        free(self.members)

    cdef int32_t best_move(
        self, const Settings* settings, const int32_t* cells, int32_t count
    ) except -1 nogil:
        """Return the best move of the first sealed region that can be searched.

        Call it after `write_risks`, with the unknown cells. If there is no such region it returns
        0, and leaves the analysis as it was.
        """
        cdef int32_t k, size, move, tries = 0, area = self.analysis.knowledge.size
        cdef double mines = 0
        grow(&self.labels, &self.label_capacity, area, sizeof(int32_t))
        grow(&self.members, &self.member_capacity, area, sizeof(int32_t))
        memset(self.labels, 0, area * sizeof(int32_t))
        for k in range(count):
            if self.labels[cells[k]] or tries == settings.most_regions:
                continue
            size = self.flood(cells[k], &mines)
            if size > min(settings.endgame_cells, count - 1):
                continue
            if fabs(mines - round(mines)) < settings.tie:
                tries += 1
                move = self.search(settings, cells, count, cells[k])
                if move:
                    return move
                self.analysis.count()
                self.analysis.compute_risks()
        return 0

    cdef int32_t flood(self, int32_t start, double* mines) noexcept nogil:
        """Label a region and its clues; return its cells, and set the mines expected in them."""
        cdef const CellState* states = &self.analysis.knowledge.cells[0]
        cdef const int32_t* around = self.analysis.knowledge.around
        cdef int32_t k, cell, near, size = 0, pending = 1
        cdef bint is_unknown
        self.members[0] = self.labels[start] = start
        mines[0] = 0
        while pending:
            pending -= 1
            cell = self.members[pending]
            is_unknown = states[cell].kind == UNKNOWN
            size += is_unknown
            mines[0] += self.analysis.risks[cell]  # which is 0 for a clue
            for k in range(8):
                near = cell + around[k]
                if not self.labels[near] and (
                    states[near].kind == UNKNOWN or (states[near].kind == OPEN and is_unknown)
                ):
                    self.labels[near] = start
                    self.members[pending] = near
                    pending += 1
        return size

    cdef int32_t search(
        self, const Settings* settings, const int32_t* cells, int32_t count, int32_t label
    ) except -1 nogil:
        """Return a region's best move, or 0 if it is not sealed or is out of reach."""
        cdef Savepoint savepoint = self.analysis.knowledge.savepoint()
        cdef ScaledFloat outside, layouts = self.analysis.layouts
        cdef int32_t k, size = 0, move = 0
        # Fix first the region, and then the rest, as they are in any one layout. The product of
        # the counts is the layouts that have that many mines in the region.
        self.analysis.frontier.list_inland()
        self.analysis.write_layout(0.5, NULL)
        self.count_fixed(cells, count, label, True)
        outside = self.analysis.layouts
        self.analysis.knowledge.undo(savepoint)
        self.count_fixed(cells, count, label, False)
        if scaled_ratio(scaled_mul(outside, self.analysis.layouts), layouts) > 1 - settings.tie:
            for k in range(count):
                self.members[size] = cells[k]
                size += self.labels[cells[k]] == label
            move = self.endgame.best_move(settings, self.members, size)
        self.analysis.knowledge.undo(savepoint)
        return move

    cdef int count_fixed(
        self, const int32_t* cells, int32_t count, int32_t label, bint inside
    ) except -1 nogil:
        """Mark the cells inside a region, or those outside, as `mined` has them; count the rest."""
        cdef int32_t k, cell
        for k in range(count):
            cell = cells[k]
            if (self.labels[cell] == label) == inside:
                self.analysis.knowledge.mark(cell, MINED if self.analysis.mined[cell] else CLEAR)
        self.analysis.knowledge.propagate()
        return self.analysis.count()
