"""The exact count of a position's layouts, and the risks and sample layouts that follow from it.

This is model counting by components. The stretches of the frontier share no clue, so each is
counted alone, by its number of mines. Those counts are convolved, and each total is weighted by
the ways to put the other mines inland. The solver's README.md follows an example through.
"""

cimport cython
from libc.float cimport DBL_EPSILON, DBL_MIN
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from fastmines._kernels.cython.rng cimport next_word

from .buffer cimport zeros
from .circuit cimport EMPTY, NO_TERM, Node, Term, add_node, add_term, add_work
from .frontier cimport Box
from .knowledge cimport CLEAR, MINED
from .memory cimport grow
from .scaled_float cimport scaled_div, scaled_float, scaled_mul, scaled_ratio
from .sweep cimport Layer

from fastmines.solver._kernels.errors import no_layout


@cython.final
cdef class Analysis:
    def __cinit__(self, int32_t rows, int32_t cols, int64_t max_work):
        self.knowledge = Knowledge(rows, cols)
        self.circuit = Circuit(max_work)
        self.frontier = Frontier(self.knowledge, self.circuit)
        self.sweep = Sweep(self.circuit)
        self.risks = zeros(self.knowledge.size, sizeof(double), "d")
        self.mined = zeros(self.knowledge.size, sizeof(uint8_t), "B")

    def __dealloc__(self):
        free(self.factorials)

    cdef void set_quiet(self, bint quiet) noexcept nogil:
        """Keep `try_start` from running Python code, or let it again.

        Any Python code may run a signal's handler, whose exception a C caller could not pass on.
        So a quiet count does not check for Ctrl-C, and its LimitError has no message.
        """
        self.knowledge.quiet = self.circuit.quiet = quiet

    cdef int try_start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Load a view and count its layouts; return whether there are any."""
        self.clues_agree = self.knowledge.load(view, mines, trust_flags)
        self.knowledge.drop_finished_clues()
        self.circuit.unpolled += self.knowledge.size
        return self.count() if self.clues_agree else 0

    cdef int start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Load a view and count its layouts, of which there must be some."""
        if not self.try_start(view, mines, trust_flags):
            with gil:
                raise no_layout(self.clues_agree, mines, trust_flags)
        return 0

    cdef int count(self) except -1 nogil:
        """Set `layouts`; return whether there are any."""
        cdef Layer whole = Layer(EMPTY, 1)  # the stretches so far, a node for each total of mines
        cdef Py_ssize_t first
        cdef int32_t k, clue, mines, mines_left = self.knowledge.mines_left
        self.circuit.clear()
        self.frontier.clear()
        self.layouts = scaled_float(0, 0)
        self.clues_agree = False
        for k in range(self.knowledge.clue_count):
            clue = self.knowledge.clues[k]
            if self.knowledge.cells[clue].unknown == 0:
                continue
            if self.frontier.traced[clue].epoch != self.frontier.epoch:
                first = self.frontier.box_count
                self.frontier.trace(clue)
                self.sweep.count_stretch(
                    self.frontier.boxes, first, self.frontier.box_count, self.frontier.slot_count
                )
                if self.sweep.layer.count == 0:
                    return False
                if first > 1:  # the first stretch has nothing to be combined with
                    self.sweep.combine(whole, self.sweep.layer, mines_left)
                whole = self.sweep.layer
        self.clues_agree = True

        # The mines that the frontier does not hold lie anywhere among the other cells.
        cdef int32_t inland_size = self.knowledge.unknown - self.frontier.member_count
        cdef Box* inland = self.frontier.add_box(inland_size)
        self.root = add_node(self.circuit, mines_left, scaled_float(0, 0), NO_TERM)
        inland.first_leaf = self.root + 1
        grow(&self.factorials, &self.factorial_capacity, inland.size + 1, sizeof(ScaledFloat))
        for k in range(whole.first, whole.first + whole.count):
            mines = mines_left - self.circuit.nodes[k].mines
            if 0 <= mines <= inland.size:
                add_node(
                    self.circuit, mines, choose(self, inland.size, mines),
                    ~<int32_t>(self.frontier.box_count - 1),
                )
                add_term(self.circuit, self.root, k, inland.first_leaf + inland.leaves)
                inland.leaves += 1
        add_work(self.circuit, whole.count)
        self.layouts = self.circuit.nodes[self.root].forward
        return inland.leaves > 0

    cdef void compute_risks(self) noexcept nogil:
        """After `count`, set each box's risk. It is exactly 0 or 1 only if it is certain."""
        cdef Box* box
        cdef const Node* leaf
        cdef Py_ssize_t b, k
        cdef double mines  # the expected number in a box
        cdef bint may_be_mined, may_be_clear
        self.circuit.backward_pass(self.root)
        for b in range(1, self.frontier.box_count):
            box = self.frontier.boxes + b
            mines = 0
            may_be_mined = may_be_clear = False
            for k in range(box.leaves):
                leaf = self.circuit.nodes + box.first_leaf + k
                mines += leaf.mines * scaled_ratio(
                    scaled_mul(leaf.forward, leaf.backward), self.layouts
                )
                may_be_mined |= (leaf.backward.value != 0) & (leaf.mines > 0)
                may_be_clear |= (leaf.backward.value != 0) & (leaf.mines < box.size)
            box.risk = may_be_mined
            if may_be_mined and may_be_clear:  # rounding must not make it look certain
                box.risk = max(DBL_MIN, min(mines / box.size, 1 - DBL_EPSILON))

    cdef int32_t mark_certain(self) noexcept nogil:
        """After `compute_risks`, mark the cells that are certain; return how many."""
        cdef const Box* box
        cdef Py_ssize_t b
        cdef int32_t k, before = self.knowledge.trail_size
        for b in range(1, self.frontier.box_count):
            box = self.frontier.boxes + b
            if box.size and (box.risk == 0 or box.risk == 1):
                if b == self.frontier.box_count - 1:
                    self.frontier.list_inland()
                for k in range(box.first, box.first + box.size):
                    self.knowledge.mark(self.frontier.members[k], MINED if box.risk else CLEAR)
        self.knowledge.propagated = self.knowledge.trail_size  # nothing more can follow
        return self.knowledge.trail_size - before

    cdef void write_risks(self) noexcept nogil:
        """After `compute_risks`, fill `risks` with the risk of each cell."""
        cdef const Box* box = self.frontier.boxes + self.frontier.box_count - 1
        # Every unknown cell first gets the inland's risk, and the frontier is then overwritten.
        cdef double[5] of_kind = [0, box.risk, 1, 0, 0]
        cdef Py_ssize_t b, k, stride = self.knowledge.stride
        for k in range(stride + 1, self.knowledge.size - stride - 1):  # the rest is wall
            self.risks[k] = of_kind[self.knowledge.cells[k].kind]
        for b in range(1, self.frontier.box_count - 1):
            box = self.frontier.boxes + b
            for k in range(box.first, box.first + box.size):
                self.risks[self.frontier.members[k]] = box.risk

    cdef void write_layout(self, double fraction, Stream* stream) noexcept nogil:
        """After `count` and `list_inland`, write 1 or 0 at each unknown cell of `mined`.

        With a stream the layout is uniformly random. Without, it is the one that lies
        `fraction` of the way through them all, which is exact when they are few.
        """
        walk(self, self.root, &fraction, stream)


cdef ScaledFloat choose(Analysis analysis, int32_t cells, int32_t mines) noexcept nogil:
    """Return the binomial coefficient.

    Rounding errors in the factorials cancel between the near neighbours that are compared.
    """
    cdef Py_ssize_t n
    cdef ScaledFloat* factorials = analysis.factorials
    for n in range(analysis.factorial_count, cells + 1):
        if n == 0:
            factorials[n] = scaled_float(1, 0)
        else:
            factorials[n] = scaled_mul(factorials[n - 1], scaled_float(n, 0))
    analysis.factorial_count = max(analysis.factorial_count, cells + 1)
    return scaled_div(factorials[cells], scaled_mul(factorials[mines], factorials[cells - mines]))


cdef inline void redraw(double* fraction, Stream* stream) noexcept nogil:
    """With a stream, replace the fraction by a uniform one, made of 53 random bits."""
    if stream != NULL:
        fraction[0] = (next_word(stream) >> 11) * (DBL_EPSILON / 2)


cdef void walk(Analysis analysis, int32_t node, double* fraction, Stream* stream) noexcept nogil:
    """Write one of a node's layouts, by ancestral sampling.

    Each choice picks the interval that `fraction` lies in, and rescales `fraction` to it for
    the next choice, as an arithmetic decoder does.
    """
    cdef const Node* nodes = analysis.circuit.nodes
    cdef Term term
    while nodes[node].last_term >= 0:
        redraw(fraction, stream)
        term = analysis.circuit.terms[analysis.circuit.pick_term(node, fraction)]
        walk(analysis, term.second, fraction, stream)  # a leaf or a stretch: two deep
        node = term.first

    # This node is a leaf. Selection sampling spreads its mines over the cells of its box.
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
        analysis.mined[analysis.frontier.members[box.first + k]] = mined
        left -= mined
