"""The exact count of a position's layouts, and what follows from it."""

cimport cython
from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from fastmines._kernels.cython.rng cimport next_word

from .circuit cimport EMPTY, NO_TERM, Node, Term, add_node, add_term, spend
from .frontier cimport Box
from .memory cimport grow
from .position cimport CLEAR, MINED
from .sweep cimport Layer
from .scaled_float cimport divided, ratio, times, wide

from fastmines.solver._kernels.errors import no_layout


@cython.final
cdef class Analysis:
    def __cinit__(self, int32_t rows, int32_t cols, int64_t max_work):
        self.position, self.circuit = Position(rows, cols), Circuit(max_work)
        self.frontier, self.sweep = Frontier(self.position, self.circuit), Sweep(self.circuit)

    def __dealloc__(self):
        free(self.factorials)

    cdef int start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Load a view and count its layouts, of which there must be some."""
        self.clues_agree = self.position.load(view, mines, trust_flags)
        self.position.drop_spent_clues()
        self.circuit.unpolled += self.position.size
        if not self.clues_agree or not self.count():
            with gil:
                raise no_layout(self.clues_agree, mines, trust_flags)
        return 0

    cdef int count(self) except -1 nogil:
        """Set `layouts`; return whether there are any."""
        cdef Layer whole = Layer(EMPTY, 1)
        cdef Py_ssize_t first
        cdef int32_t k, clue, mines, mines_left = self.position.mines_left
        self.circuit.clear()
        self.frontier.clear()
        self.layouts, self.clues_agree = wide(0, 0), False
        for k in range(self.position.clue_count):
            clue, first = self.position.clues[k], self.frontier.box_count
            if self.position.cells[clue].unknown == 0:
                continue
            if self.frontier.notes[clue].visit != self.frontier.visit:
                self.frontier.trace(clue)
                self.sweep.stretch(
                    self.frontier.boxes, first, self.frontier.box_count, self.frontier.slot_count
                )
                if self.sweep.layer.count == 0:
                    return False
                if first > 1:
                    self.sweep.combine(whole, self.sweep.layer, mines_left)
                whole = self.sweep.layer
        self.clues_agree = True

        # The mines that the frontier does not hold lie anywhere among the other cells.
        cdef Box* inland = self.frontier.add_box(self.position.unknown - self.frontier.member_count)
        self.root = add_node(self.circuit, mines_left, wide(0, 0), NO_TERM)
        inland.first_leaf = self.root + 1
        grow(&self.factorials, &self.factorial_room, inland.size + 1, sizeof(Wide))
        for k in range(whole.first, whole.first + whole.count):
            mines = mines_left - self.circuit.nodes[k].mines
            if 0 <= mines <= inland.size:
                add_node(
                    self.circuit, mines, choose(self, inland.size, mines),
                    ~<int32_t>(self.frontier.box_count - 1),
                )
                add_term(self.circuit, self.root, k, inland.first_leaf + inland.leaves)
                inland.leaves += 1
        spend(self.circuit, whole.count)
        self.layouts = self.circuit.nodes[self.root].inside
        return inland.leaves > 0

    cdef void weigh(self) noexcept nogil:
        """After `count`, set each box's risk. It is exactly 0 or 1 only if it is certain."""
        cdef Box* box
        cdef const Node* leaf
        cdef Py_ssize_t b, k
        cdef double mines
        cdef bint may_be_mined, may_be_clear
        self.circuit.spread_outside(self.root)
        for b in range(1, self.frontier.box_count):
            box, mines = self.frontier.boxes + b, 0
            may_be_mined = may_be_clear = False
            for k in range(box.leaves):
                leaf = self.circuit.nodes + box.first_leaf + k
                mines += leaf.mines * ratio(times(leaf.inside, leaf.outside), self.layouts)
                may_be_mined |= (leaf.outside.value != 0) & (leaf.mines > 0)
                may_be_clear |= (leaf.outside.value != 0) & (leaf.mines < box.size)
            box.risk = may_be_mined
            if may_be_mined and may_be_clear:
                box.risk = max(DBL_MIN, min(mines / box.size, 1 - DBL_EPSILON))

    cdef int32_t settle(self) noexcept nogil:
        """After `weigh`, mark the cells that are certain; return how many."""
        cdef const Box* box
        cdef Py_ssize_t b
        cdef int32_t k, before = self.position.marks
        for b in range(1, self.frontier.box_count):
            box = self.frontier.boxes + b
            if box.size and (box.risk == 0 or box.risk == 1):
                if b == self.frontier.box_count - 1:
                    self.frontier.list_inland()
                for k in range(box.first, box.first + box.size):
                    self.position.mark(self.frontier.members[k], MINED if box.risk else CLEAR)
        self.position.followed = self.position.marks  # nothing more can follow
        return self.position.marks - before

    cdef void write_risks(self, double* risks) noexcept nogil:
        """After `weigh`, write the risk of each of the position's cells."""
        cdef const Box* box = self.frontier.boxes + self.frontier.box_count - 1
        cdef double[5] of_kind = [0, box.risk, 1, 0, 0]
        cdef Py_ssize_t b
        cdef int32_t k
        for k in range(self.position.size):
            risks[k] = of_kind[self.position.cells[k].kind]
        for b in range(1, self.frontier.box_count - 1):
            box = self.frontier.boxes + b
            for k in range(box.first, box.first + box.size):
                risks[self.frontier.members[k]] = box.risk

    cdef void write_layout(self, double fraction, Stream* stream, uint8_t* mines) noexcept nogil:
        """After `count` and `list_inland`, write 1 or 0 at each unknown cell.

        With a stream the layout is uniformly random. Without, it is the one that lies
        `fraction` of the way through them all, which is exact when they are few.
        """
        walk(self, self.root, &fraction, stream, mines)


cdef Wide choose(Analysis analysis, int32_t cells, int32_t mines) noexcept nogil:
    """Rounding errors in the factorials cancel between the near neighbours that are compared."""
    cdef Py_ssize_t n
    cdef Wide* factorials = analysis.factorials
    for n in range(analysis.factorial_count, cells + 1):
        factorials[n] = times(factorials[n - 1], wide(n, 0)) if n else wide(1, 0)
    analysis.factorial_count = max(analysis.factorial_count, cells + 1)
    return divided(factorials[cells], times(factorials[mines], factorials[cells - mines]))


cdef inline void redraw(double* fraction, Stream* stream) noexcept nogil:
    if stream != NULL:
        fraction[0] = (next_word(stream) >> 11) * (DBL_EPSILON / 2)


cdef void walk(
    Analysis analysis, int32_t node, double* fraction, Stream* stream, uint8_t* mines
) noexcept nogil:
    cdef const Node* nodes = analysis.circuit.nodes
    cdef Term term
    while nodes[node].last_term >= 0:
        redraw(fraction, stream)
        term = analysis.circuit.terms[analysis.circuit.pick_term(node, fraction)]
        walk(analysis, term.second, fraction, stream, mines)  # a leaf or a stretch: two deep
        node = term.first

    cdef const Box* box = analysis.frontier.boxes + ~nodes[node].last_term
    cdef int32_t k, left = nodes[node].mines
    cdef double share
    cdef bint mined
    for k in range(box.size):
        mined = left > 0
        if 0 < left < box.size - k:
            redraw(fraction, stream)
            share = <double>left / (box.size - k)
            mined = fraction[0] < share
            fraction[0] = fraction[0] / share if mined else (fraction[0] - share) / (1 - share)
        mines[analysis.frontier.members[box.first + k]] = mined
        left -= mined
