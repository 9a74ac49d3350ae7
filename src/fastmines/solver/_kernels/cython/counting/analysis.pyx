"""The exact count of a position's layouts, and the risks and sample layouts that follow from it.

This is model counting by components. The stretches of the frontier share no clue, so each is
counted alone, by its number of mines. Those counts are convolved, and each total is weighted by
the ways to put the other mines inland. The solver's README.md follows an example through.
"""

cimport cython
from libc.math cimport rint
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from ..reasoning.rule cimport propagate_pairs
from .buffer cimport zeros
from .circuit cimport EMPTY, NO_TERM, add_node, add_term, add_work
from .frontier cimport Box, is_untraced
from .knowledge cimport CLEAR, MINED, OPEN, POLL_MARKS, around_of, poll_at, poll_if_large
from .sampling cimport Chooser, spread, walk
from .memory cimport grow
from .scaled_float cimport scaled_div, scaled_float, scaled_mul, to_double
from .stretches cimport Stretch, is_fixed, is_variable, set_risk
from .sweep cimport Layer

from fastmines.solver._kernels.errors import no_layout


cdef enum:
    MOST_SHARING_TERMS = 200  # with more than this in the circuit, the tree is faster
    FEW_CLUES = 32  # up to here, a count is quicker without a search for pairs first


@cython.final
cdef class Analysis:
    def __cinit__(self, int32_t rows, int32_t cols, topology, int64_t max_work):
        self.knowledge = Knowledge(rows, cols, topology)
        self.circuit = Circuit(max_work)
        self.frontier = Frontier(self.knowledge, self.circuit)
        self.sweep = Sweep(self.circuit)
        self.stretches = Stretches(self.frontier, self.sweep)
        self.tree = Convolution(self.stretches)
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

    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Start from a view, and mark what needs no count; return False on a contradiction.

        Pairs of clues can settle a position that is far too wide to sweep, such as a puzzle.
        """
        if not self.knowledge.load(view, mines, trust_flags):
            return False
        self.knowledge.drop_finished_clues()
        return self.knowledge.clue_count <= FEW_CLUES or propagate_pairs(self.knowledge)

    cdef int try_start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Load a view and count its layouts; return whether any fits. `mines` may be NO_TOTAL."""
        self.clues_agree = self.load(view, mines, trust_flags)
        self.circuit.unpolled += self.knowledge.size
        if not self.clues_agree:
            return False
        return self.count_without_total() if mines == NO_TOTAL else self.count()

    cdef int start(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Load a view and count its layouts, of which there must be some."""
        if not self.try_start(view, mines, trust_flags):
            with gil:
                raise no_layout(self.clues_agree, mines, trust_flags)
        return 0

    cdef int count(self) except -1 nogil:
        """Set `layouts`; return whether there are any.

        After a savepoint, only the stretches that have changed since the count before it are
        counted again. The boxes that they had are left in the frontier, with a size of 0.
        """
        cdef const Stretch* stretch
        cdef ScaledFloat fixed = scaled_float(1, 0)  # the layouts of the fixed stretches
        cdef int32_t mines = self.knowledge.mines_left, inland_size = self.knowledge.unknown
        cdef int32_t fewest = 0, most = 0  # mines in the variable stretches
        cdef Py_ssize_t s, terms = 0  # which it would take to convolve them in the circuit
        self.layouts = scaled_float(0, 0)
        self.clues_agree = self.stretches.update()
        if not self.clues_agree:
            return False
        for s in range(self.stretches.count):
            stretch = self.stretches.items + s
            if not stretch.is_stale:
                inland_size -= stretch.end.members - stretch.start.members
            if is_fixed(stretch):
                mines -= stretch.fewest
                fixed = scaled_mul(fixed, self.circuit.nodes[stretch.totals.first].forward)
            elif is_variable(stretch):
                terms += (most - fewest + 1) * <Py_ssize_t>stretch.totals.count if most else 0
                fewest += stretch.fewest
                most += stretch.most
        # The mines that the frontier does not hold lie anywhere among the other cells.
        self.frontier.add_box(inland_size)
        if not fewest <= mines <= most + inland_size:
            return False
        extend_factorials(self, inland_size)
        if terms > MOST_SHARING_TERMS and self.tree.convolve(mines, inland_size):
            self.sharing = IN_TREE
            fixed = scaled_mul(fixed, choose(self, inland_size, self.tree.inland_mode))
            self.layouts = rounded(scaled_mul(fixed, self.tree.factor))
        else:
            self.sharing = IN_CIRCUIT
            share_in_circuit(self, mines)
            self.layouts = scaled_mul(fixed, self.circuit.nodes[self.root].forward)
        return self.layouts.value != 0

    cdef int count_without_total(self) except -1 nogil:
        """Prepare for `compute_risks` as if any total would do; return whether a layout fits."""
        self.sharing = NOT_SHARED
        self.clues_agree = self.stretches.count_all(False)
        self.frontier.add_box(self.knowledge.unknown - self.frontier.member_count)
        return self.clues_agree

    cdef int32_t mark_certain_near(self, int32_t start) except -1 nogil:
        """Mark what is certain, whatever the total, beside the trail from `start`; return how many.

        This counts only the stretches there. The knowledge must have a layout.
        """
        cdef const int32_t* around
        cdef int32_t k, n, cell
        self.stretches.clear(False)
        for k in range(start, self.knowledge.trail_size):
            around = around_of(self.knowledge, self.knowledge.trail[k])
            for n in range(9):
                cell = self.knowledge.trail[k] + (around[n] if n < 8 else 0)
                if self.knowledge.cells[cell].kind == OPEN and is_untraced(self.frontier, cell):
                    self.stretches.add(cell)
        self.stretches.compute_risks(scaled_float(1, 0))
        return mark_boxes(self)

    cdef void compute_risks(self) noexcept nogil:
        """Once after `count`, set each box's risk. It is exactly 0 or 1 only if it is certain."""
        cdef Box* inland = self.frontier.boxes + self.frontier.box_count - 1
        cdef ScaledFloat total = scaled_float(1, 0)
        self.stretches.clear_backward()
        if self.sharing == IN_CIRCUIT:
            total = self.circuit.nodes[self.root].forward
            self.circuit.nodes[self.root].backward = scaled_float(1, 0)
            self.circuit.backward_pass(self.sharing_start, self.circuit.term_count)
            set_risk(inland, self.circuit, total)
        elif self.sharing == IN_TREE:
            total = self.tree.backward_pass()
            inland.risk = self.tree.inland_risk()
        else:
            inland.risk = 0.5
        self.stretches.compute_risks(total)

    cdef int32_t mark_certain(self) except -1 nogil:
        """After `compute_risks`, mark the cells that are certain; return how many."""
        if is_certain(self.frontier.boxes + self.frontier.box_count - 1):
            self.frontier.list_inland()
        cdef int32_t marked = mark_boxes(self)
        self.knowledge.propagated = self.knowledge.trail_size  # nothing more can follow
        return marked

    cdef int recount(self) except -1 nogil:
        """After `mark_certain`, count and compute again, as the boxes still hold what it marked."""
        self.count()
        self.compute_risks()
        return 0

    cdef int write_risks(self) except -1 nogil:
        """After `compute_risks`, fill `risks` with the risk of each cell."""
        cdef const Box* box = self.frontier.boxes + self.frontier.box_count - 1
        # Every unknown cell first gets the inland's risk, and the frontier is then overwritten.
        cdef double[5] of_kind = [0, box.risk, 1, 0, 0]
        cdef Py_ssize_t b, k, first = self.knowledge.stride + 1, end = self.knowledge.size - first
        while first < end:  # the rest is wall
            for k in range(first, min(first + POLL_MARKS, end)):
                self.risks[k] = of_kind[self.knowledge.cells[k].kind]
            first += POLL_MARKS
            poll_if_large(self.knowledge)
        for b in range(1, self.frontier.box_count - 1):
            box = self.frontier.boxes + b
            for k in range(box.first, box.first + box.size):
                self.risks[self.frontier.members[k]] = box.risk
        return 0

    cdef int write_layout(self, double fraction, Stream* stream) except -1 nogil:
        """After `count` and `list_inland`, write 1 or 0 at each unknown cell of `mined`.

        With a stream the layout is uniformly random. Without, it is the one that lies
        `fraction` of the way through them all, which is exact when they are few.
        """
        cdef Chooser chooser = Chooser(fraction, stream, &self.mined[0])
        cdef const Box* inland = self.frontier.boxes + self.frontier.box_count - 1
        cdef Py_ssize_t k
        cdef int32_t node
        if self.sharing == IN_CIRCUIT:
            walk(self.frontier, self.root, &chooser)
        else:
            spread(self.frontier, inland, self.tree.draw(&chooser), &chooser)
            for k in range(self.tree.leaves):
                node = self.stretches.items[self.tree.parts[k].stretch].totals.first
                while self.circuit.nodes[node].mines != self.tree.parts[k].drawn:
                    node += 1
                walk(self.frontier, node, &chooser)
        for k in range(self.stretches.count):
            if is_fixed(self.stretches.items + k):
                walk(self.frontier, self.stretches.items[k].totals.first, &chooser)
        return 0


cdef int share_in_circuit(Analysis analysis, int32_t mines) except -1 nogil:
    """Make `root`, of the ways to put these mines in the variable stretches and the inland."""
    cdef Layer whole = Layer(EMPTY, 1)  # the stretches so far, a node for each total of mines
    cdef int32_t last_box = <int32_t>analysis.frontier.box_count - 1
    cdef Box* inland = analysis.frontier.boxes + last_box
    cdef const Stretch* stretch
    cdef int32_t k, rest
    analysis.sharing_start = analysis.circuit.term_count
    for k in range(analysis.stretches.count):
        stretch = analysis.stretches.items + k
        if not is_variable(stretch):
            continue
        if whole.first == EMPTY:  # the first has nothing to be combined with
            whole = stretch.totals
        else:
            analysis.sweep.combine(whole, stretch.totals, mines)
            whole = analysis.sweep.layer
    analysis.root = add_node(analysis.circuit, mines, scaled_float(0, 0), NO_TERM)
    inland.first_leaf = analysis.root + 1
    for k in range(whole.first, whole.first + whole.count):
        rest = mines - analysis.circuit.nodes[k].mines
        if 0 <= rest <= inland.size:
            add_node(analysis.circuit, rest, choose(analysis, inland.size, rest), ~last_box)
            add_term(analysis.circuit, analysis.root, k, inland.first_leaf + inland.leaves)
            inland.leaves += 1
    return add_work(analysis.circuit, whole.count)


cdef inline bint is_certain(const Box* box) noexcept nogil:
    return box.size and (box.risk == 0 or box.risk == 1)


cdef int32_t mark_boxes(Analysis analysis) except -1 nogil:
    """Mark the cells of the boxes that are certain; return how many."""
    cdef const Box* box
    cdef Py_ssize_t b
    cdef int32_t k, before = analysis.knowledge.trail_size
    for b in range(1, analysis.frontier.box_count):
        box = analysis.frontier.boxes + b
        if is_certain(box):
            for k in range(box.first, box.first + box.size):
                analysis.knowledge.mark(analysis.frontier.members[k], MINED if box.risk else CLEAR)
                poll_at(analysis.knowledge, k)
    return analysis.knowledge.trail_size - before


cdef inline ScaledFloat rounded(ScaledFloat layouts) noexcept nogil:
    """Make a small count a whole number, as its users take it to be."""
    cdef double plain = to_double(layouts.value, layouts.scale)
    # Below 2**40, the tree's error is far less than one layout.
    return scaled_float(rint(plain), 0) if plain < 2.0**40 else layouts


cdef int extend_factorials(Analysis analysis, int32_t most) except -1 nogil:
    """Fill `factorials` up to that of `most`."""
    cdef Py_ssize_t n
    grow(&analysis.factorials, &analysis.factorial_capacity, most + 1, sizeof(ScaledFloat))
    cdef ScaledFloat* factorials = analysis.factorials
    for n in range(analysis.factorial_count, most + 1):
        if n == 0:
            factorials[n] = scaled_float(1, 0)
        else:
            factorials[n] = scaled_mul(factorials[n - 1], scaled_float(n, 0))
        poll_at(analysis.knowledge, n)
    analysis.factorial_count = max(analysis.factorial_count, most + 1)
    return 0


cdef ScaledFloat choose(Analysis analysis, int32_t cells, int32_t mines) noexcept nogil:
    """After `extend_factorials`, return the binomial coefficient.

    Rounding errors in the factorials cancel between the near neighbours that are compared.
    """
    cdef const ScaledFloat* factorials = analysis.factorials
    return scaled_div(factorials[cells], scaled_mul(factorials[mines], factorials[cells - mines]))
