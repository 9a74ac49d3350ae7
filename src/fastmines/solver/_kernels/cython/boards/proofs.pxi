# Keeping what one clue or two settle up to date, as clues are hidden and shown.
#
# This is truth maintenance by "delete and rederive" (Gupta, Mumick and Subrahmanian, 1993). Each
# settled cell remembers the clues of its step. Hiding a clue forgets the cells that rested on it,
# and those that rested on them, and then looks again at only the clues beside those.
#
# A step rests on the safe cells that only its `mined_by` touches, and on the mines that only its
# `cleared_by` does. So a forgotten cell bears on the clues around it in just one of the two roles.


cdef struct ProofLinks:  # each pair is for the two roles of a clue: MINED_BY and CLEARED_BY
    int32_t[2] clues  # of a settled cell: the clues of its step, or 0
    int32_t[2] following  # of a settled cell: the next in the list of each of those clues
    int32_t[2] first  # of a clue: the head of the list of the cells that rest on it in that role

cdef enum:
    MINED_BY = 0
    CLEARED_BY = 1


@cython.final
cdef class Proofs:
    cdef Knowledge knowledge  # all that one clue or two settle
    cdef Agenda agenda  # finds it
    cdef int logic  # SINGLE, or a higher level if pairs may be used
    cdef ProofLinks[::1] links  # by walled index
    cdef int32_t[::1] stack  # `2 * cell + role` of each forgotten cell that is yet to be followed
    cdef int32_t depth  # how much of `stack` is in use

    def __cinit__(self, Knowledge knowledge not None, int logic):
        self.knowledge = knowledge
        self.agenda = Agenda(knowledge)
        self.logic = logic
        self.links = zeros(knowledge.size, sizeof(ProofLinks), "(2)i(2)i(2)i")
        self.stack = zeros(knowledge.size, sizeof(int32_t), "i")

    cdef int derive(self) except -1 nogil:
        """Take every step that the agenda leads to. This leaves the trail empty."""
        cdef Reason reason
        cdef int32_t k
        while self.agenda.take_step(self.logic, &reason):
            for k in range(self.knowledge.trail_size):
                link_to_clue(self, self.knowledge.trail[k], reason.mined_by, MINED_BY)
                link_to_clue(self, self.knowledge.trail[k], reason.cleared_by, CLEARED_BY)
        return 0

    cdef int hide(self, int32_t clue) except -1 nogil:
        """Make a clue a hidden cell."""
        cdef const int32_t* around
        cdef int32_t k, cell, resting, following
        cdef int role
        retract(self, clue)
        for role in range(2):
            while self.links[clue].first[role]:
                retract(self, self.links[clue].first[role])
        while self.depth:
            self.agenda.looks += 1
            poll_at(self.knowledge, self.agenda.looks)
            self.depth -= 1
            cell, role = self.stack[self.depth] // 2, self.stack[self.depth] % 2
            self.agenda.add_around(cell)
            around = around_of(self.knowledge, cell)
            for k in range(8):
                resting = self.links[cell + around[k]].first[role]
                while resting:
                    following = self.links[resting].following[role]
                    if not touches(self.knowledge, cell, self.links[resting].clues[1 - role]):
                        retract(self, resting)
                    resting = following
        return self.derive()

    cdef int show(self, int32_t clue) except -1 nogil:
        """Undo `hide`. The cell's state still has its number."""
        if self.knowledge.cells[clue].kind == UNKNOWN:
            self.knowledge.mark(clue, CLEAR)
        unlink_from_clues(self, clue)
        self.knowledge.cells[clue].kind = OPEN
        self.agenda.add(clue)
        self.agenda.add_around(clue)
        return self.derive()


cdef inline void link_to_clue(Proofs proofs, int32_t cell, int32_t clue, int role) noexcept nogil:
    proofs.links[cell].clues[role] = clue
    if clue:
        proofs.links[cell].following[role] = proofs.links[clue].first[role]
        proofs.links[clue].first[role] = cell


cdef inline void unlink_from_clues(Proofs proofs, int32_t cell) noexcept nogil:
    """Take a cell out of the lists of its clues, if it has any."""
    cdef int32_t* pointer
    cdef int role
    for role in range(2):
        if proofs.links[cell].clues[role]:
            pointer = &proofs.links[proofs.links[cell].clues[role]].first[role]
            while pointer[0] != cell:
                pointer = &proofs.links[pointer[0]].following[role]
            pointer[0] = proofs.links[cell].following[role]
            proofs.links[cell].clues[role] = 0


cdef inline void retract(Proofs proofs, int32_t cell) noexcept nogil:
    """Make a cell unknown, and stack it with the role in which it bears on its clues."""
    cdef int role = CLEARED_BY if proofs.knowledge.cells[cell].kind == MINED else MINED_BY
    proofs.stack[proofs.depth] = (2 * cell) + role
    proofs.depth += 1
    unlink_from_clues(proofs, cell)
    proofs.knowledge.forget(cell)
