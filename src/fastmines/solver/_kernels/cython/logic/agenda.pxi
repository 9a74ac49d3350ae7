# The steps that rest on one clue or two, in a fixed order: a work list for each kind.


@cython.final
cdef class Agenda:
    cdef Knowledge knowledge  # whose trail holds only the cells of the last step
    cdef Queue singles, pairs  # the clues to look at alone, and with their partners
    cdef int32_t[::1] links  # the memory of both
    cdef Py_ssize_t looks  # at clues so far, which pace the checks for Ctrl-C

    def __cinit__(self, Knowledge knowledge not None):
        self.knowledge = knowledge
        self.links = zeros(2 * knowledge.size, sizeof(int32_t), "i")
        self.singles = Queue(&self.links[0], 0, 0)
        self.pairs = Queue(&self.links[knowledge.size], 0, 0)

    cdef void add(self, int32_t clue) noexcept nogil:
        """Queue a clue. One that is waiting keeps its place."""
        enqueue(&self.singles, clue)
        enqueue(&self.pairs, clue)

    cdef void add_around(self, int32_t cell) noexcept nogil:
        """Queue the clues beside a cell that has changed."""
        cdef const int32_t* around = around_of(self.knowledge, cell)
        cdef CellState near
        cdef int k
        for k in range(8):
            near = self.knowledge.cells[cell + around[k]]
            if (near.kind == OPEN) & (near.unknown != 0):
                self.add(cell + around[k])

    cdef int add_all(self) except -1 nogil:
        """Queue every clue that has an unknown neighbour."""
        cdef int32_t k
        for k in range(self.knowledge.clue_count):
            poll_at(self.knowledge, k)
            if self.knowledge.cells[self.knowledge.clues[k]].unknown:
                self.add(self.knowledge.clues[k])
        return 0

    cdef bint take_step(self, int logic, Reason* out) except -1 nogil:
        """Settle what the next clue does, or failing that the next pair, if `logic` allows.

        Return whether there was a step. If so, `out` has its clues, and the trail its cells.
        """
        cdef int32_t k
        self.knowledge.trail_size = 0
        while True:
            self.looks += 1
            poll_at(self.knowledge, self.looks)
            if self.singles.first:
                if find_single(self.knowledge, dequeue(&self.singles), out):
                    break
            elif not self.pairs.first or logic < PAIR:
                return False
            elif find_pair(self.knowledge, self.pairs.first, out):
                break  # the clue stays in front, as it may have another partner
            else:
                dequeue(&self.pairs)
        apply_reason(self.knowledge, out[0])
        for k in range(self.knowledge.trail_size):
            self.add_around(self.knowledge.trail[k])
        return True
