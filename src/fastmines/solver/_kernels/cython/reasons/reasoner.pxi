# The steps that settle a view's cells, with a log of them. The twin describes the methods.
#
# The knowledge's trail and its list of clues are scratch space here: the first holds the cells of
# one step or of one call of `settled_by`, and the second the clues of one count.


cdef struct Step:
    int32_t mined_by, cleared_by  # as in a Reason; both are 0 for a step given to `settle`
    int32_t end  # of its cells in the log


@cython.final
cdef class Reasoner:
    cdef Analysis analysis  # for the counts
    cdef Knowledge knowledge  # the analysis's
    cdef Agenda agenda  # finds the steps of one clue or two
    cdef Step[::1] steps  # from item 1 on; item 0 marks the start of the log
    cdef int32_t count  # of the steps
    cdef int32_t[::1] log  # the cells that they have settled, in order
    cdef int32_t[::1] places  # by walled index: where a cell's step is in `steps`, or 0
    cdef int32_t[::1] clues  # the clues that were unfinished after the first steps, in row order
    cdef int32_t clue_count  # how much of `clues` is in use

    def __cinit__(
        self,
        const int8_t[:, ::1] view not None,
        topology,
        int32_t mines,
        bint trust_flags,
        int64_t max_work,
    ):
        cdef int32_t k
        cdef bint fits
        self.analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
        self.knowledge = self.analysis.knowledge
        self.agenda = Agenda(self.knowledge)
        self.steps = zeros(self.knowledge.size, sizeof(Step), "iii")
        self.log = zeros(self.knowledge.size, sizeof(int32_t), "i")
        self.places = zeros(self.knowledge.size, sizeof(int32_t), "i")
        self.clues = zeros(self.knowledge.size, sizeof(int32_t), "i")
        with nogil:
            read_view(self.knowledge, &view[0, 0], mines, trust_flags)
            self.agenda.add_all()
            self.follow()
            # Each step follows from the clues, so a layout fits the view if one fits what is left.
            fits = self.analysis.clues_agree = self.knowledge.apply_clues()
            self.knowledge.drop_finished_clues()
            self.clue_count = self.knowledge.clue_count
            for k in range(self.clue_count):
                self.clues[k] = self.knowledge.clues[k]
            fits = fits and (
                self.analysis.count_without_total() if mines == NO_TOTAL else self.analysis.count()
            )
        if not fits:
            raise no_layout(self.analysis.clues_agree, mines, trust_flags)

    def step_count(self):
        return self.count

    def step_of(self, int32_t cell):
        return self.places[to_walled(self.knowledge, cell)] - 1

    def step(self, int32_t index):
        cdef Step step = self.steps[index + 1]
        cdef list clues = []
        if step.mined_by:
            clues.append(from_walled(self.knowledge, step.mined_by))
        if step.cleared_by:
            clues.append(from_walled(self.knowledge, step.cleared_by))
        safe, mines = self.split(&self.log[0], self.steps[index].end, step.end)
        return clues, safe, mines

    def premises(self, int32_t index):
        cdef Step step = self.steps[index + 1]
        cdef set found = set()
        self.add_premises(found, step.mined_by, step.cleared_by, CLEAR)
        self.add_premises(found, step.cleared_by, step.mined_by, MINED)
        return found

    def unfinished_clues(self):
        cdef list found = []
        cdef int32_t k
        for k in range(self.clue_count):
            poll_at(self.knowledge, k)
            if self.knowledge.cells[self.clues[k]].unknown:
                found.append(from_walled(self.knowledge, self.clues[k]))
        return found

    def settled_by(self, clues, bint with_total, forgotten):
        cdef Knowledge knowledge = self.knowledge
        cdef list kinds = []
        cdef int32_t cell
        for cell in forgotten:
            cell = to_walled(knowledge, cell)
            kinds.append(knowledge.cells[cell].kind)
            knowledge.forget(cell)
            poll_at(knowledge, len(kinds))
        knowledge.trail_size = knowledge.clue_count = 0
        for cell in clues:
            knowledge.clues[knowledge.clue_count] = to_walled(knowledge, cell)
            knowledge.clue_count += 1
        with nogil:
            self.mark_by_listed_clues(with_total)
        found = self.split(&knowledge.trail[0], 0, knowledge.trail_size)
        knowledge.undo(Savepoint(0, 0))
        for cell, kind in zip(forgotten, kinds):
            knowledge.mark(to_walled(knowledge, cell), kind)
            poll_at(knowledge, knowledge.trail_size)
        return found

    def settle(self, safe, mines):
        cdef int32_t k, cell
        self.knowledge.trail_size = 0
        for cells, kind in (safe, CLEAR), (mines, MINED):
            for cell in cells:
                self.knowledge.mark(to_walled(self.knowledge, cell), kind)
                poll_at(self.knowledge, self.knowledge.trail_size)
        with nogil:
            for k in range(self.knowledge.trail_size):
                self.agenda.add_around(self.knowledge.trail[k])
                poll_at(self.knowledge, k)
            self.record(Reason(0, 0))
            self.follow()

    def close(self):
        release_analysis(self.analysis)

    cdef int follow(self) except -1 nogil:
        cdef Reason reason
        while self.agenda.take_step(PAIR, &reason):
            self.record(reason)
        return 0

    cdef void record(self, Reason reason) noexcept nogil:
        """Log a step, whose cells are on the trail."""
        cdef int32_t k, end = self.steps[self.count].end
        self.count += 1
        for k in range(self.knowledge.trail_size):
            self.log[end + k] = self.knowledge.trail[k]
            self.places[self.knowledge.trail[k]] = self.count
        end += self.knowledge.trail_size
        self.steps[self.count] = Step(reason.mined_by, reason.cleared_by, end)

    cdef int mark_by_listed_clues(self, bint with_total) except -1 nogil:
        """Mark what the clues in the knowledge's list settle.

        A count takes in every open cell that it meets, so the others near them are made CLEAR
        for its duration. They are noted after the end of the list.
        """
        cdef const int32_t* around
        cdef const int32_t* beyond
        cdef int32_t* clues = &self.knowledge.clues[0]
        cdef int32_t k, n, m, cell, listed = self.knowledge.clue_count, end = listed
        set_kinds(self.knowledge, clues, listed, CLEAR)  # so that only the others are OPEN
        for k in range(listed):
            poll_at(self.knowledge, k)
            around = around_of(self.knowledge, clues[k])
            for n in range(8):
                cell = clues[k] + around[n]
                if self.knowledge.cells[cell].kind != UNKNOWN:
                    continue
                beyond = around_of(self.knowledge, cell)
                for m in range(8):
                    if self.knowledge.cells[cell + beyond[m]].kind == OPEN:
                        self.knowledge.cells[cell + beyond[m]].kind = CLEAR
                        clues[end] = cell + beyond[m]
                        end += 1
        set_kinds(self.knowledge, clues, listed, OPEN)
        self.analysis.mark_by_count(with_total)
        set_kinds(self.knowledge, clues, end, OPEN)
        return 0

    cdef tuple split(self, const int32_t* cells, int32_t start, int32_t end):
        """Return the safe cells and the mines among a range of cells that are known."""
        cdef list safe = [], mines = []
        cdef int32_t k
        for k in range(start, end):
            poll_at(self.knowledge, k - start)
            if self.knowledge.cells[cells[k]].kind == MINED:
                mines.append(from_walled(self.knowledge, cells[k]))
            else:
                safe.append(from_walled(self.knowledge, cells[k]))
        return safe, mines

    cdef int add_premises(self, set found, int32_t clue, int32_t other, int kind) except -1:
        """Add the steps that settled the cells of one kind that only `clue` touches."""
        cdef int32_t k, cell
        if clue == 0:
            return 0
        for k in range(8):
            cell = clue + around_of(self.knowledge, clue)[k]
            if self.places[cell] and self.knowledge.cells[cell].kind == kind:
                if not touches(self.knowledge, cell, other):
                    found.add(self.places[cell] - 1)
        return 0


cdef inline void set_kinds(
    Knowledge knowledge, const int32_t* cells, int32_t count, int kind
) noexcept nogil:
    cdef int32_t k
    for k in range(count):
        knowledge.cells[cells[k]].kind = kind
