# Taking back the deductions that a moved mine may have spoilt, and no others.
#
# This is truth maintenance by regions. A mine is *evident* if it touches a clue whose hidden
# neighbours are all mines: that clue alone proves it, whatever lies beyond. So evident mines cut
# the hidden cells into regions that share no clue, and a changed number bears only on those that it
# touches. What rests on the total of mines may be spoilt from anywhere, so it is always in doubt.


@cython.final
cdef class Retraction:
    cdef MovableLayout layout  # whose mines move
    cdef Knowledge knowledge  # the layout's
    cdef int32_t[::1] doubted  # the hidden cells and the clues to reason about again, as a queue
    cdef int32_t count  # how much of `doubted` is in use
    cdef uint8_t[::1] is_doubted  # by walled index

    def __cinit__(self, MovableLayout layout not None):
        self.layout, self.knowledge = layout, layout.knowledge
        self.doubted = zeros(self.knowledge.size, sizeof(int32_t), "i")
        self.is_doubted = zeros(self.knowledge.size, sizeof(uint8_t), "B")

    cdef void doubt(self, int32_t cell) noexcept nogil:
        if not self.is_doubted[cell]:
            self.is_doubted[cell] = True
            self.doubted[self.count] = cell
            self.count += 1

    cdef void doubt_trail(self, int32_t start) noexcept nogil:
        """Doubt the mines that are on the trail from `start`."""
        cdef int32_t k
        for k in range(start, self.knowledge.trail_size):
            if self.knowledge.cells[self.knowledge.trail[k]].kind == MINED:
                self.doubt(self.knowledge.trail[k])

    cdef void clear(self) noexcept nogil:
        while self.count:
            self.count -= 1
            self.is_doubted[self.doubted[self.count]] = False

    cdef int retract(self) except -1 nogil:
        """Forget the regions of the doubted cells, and start the trail anew with their clues."""
        cdef int32_t k, cell
        cdef CellState state
        self.spread()
        self.knowledge.drop_finished_clues()
        self.knowledge.trail_size = self.knowledge.propagated = 0
        for k in range(self.count):
            cell = self.doubted[k]
            state = self.knowledge.cells[cell]
            if state.kind == OPEN:
                self.knowledge.trail[self.knowledge.trail_size] = cell
                self.knowledge.trail_size += 1
                if state.unknown == 0:  # so it is not listed, and is about to be unfinished
                    self.knowledge.clues[self.knowledge.clue_count] = cell
                    self.knowledge.clue_count += 1
        for k in range(self.count):
            cell = self.doubted[k]
            if self.knowledge.cells[cell].kind == MINED:
                self.knowledge.forget(cell)
                self.layout.watch_around(cell)
        for k in range(self.knowledge.trail_size):
            self.knowledge.apply_clue(self.knowledge.trail[k])
        return 0

    cdef int spread(self) except -1 nogil:
        """Doubt the clues of each doubted cell, and the cells of each doubted clue."""
        cdef int32_t k, near, done = 0
        cdef int kind
        cdef bint is_clue
        while done < self.count:
            is_clue = self.knowledge.cells[self.doubted[done]].kind == OPEN
            for k in range(8):
                near = self.doubted[done] + self.knowledge.flat_around[k]
                kind = self.knowledge.cells[near].kind
                if self.is_doubted[near] or kind == WALL or is_clue == (kind == OPEN):
                    continue
                if kind != MINED or not is_evident(self.knowledge, near):
                    self.doubt(near)
            done += 1
            poll_at(self.knowledge, done)
        return 0


cdef inline bint is_evident(Knowledge knowledge, int32_t mine) noexcept nogil:
    cdef CellState clue
    cdef bint found = False
    cdef int k
    for k in range(8):
        clue = knowledge.cells[mine + knowledge.flat_around[k]]
        found |= (clue.kind == OPEN) & (clue.number == clue.unknown + clue.mined)
    return found
