# The exact count of a position's layouts, and the risks that follow from it.
#
# This is model counting by components. The components of the frontier share no clue, so each is
# counted alone, by its number of mines. Those counts are convolved, and each total is weighted by
# the ways to put the other mines in the interior. solver/README.md has an example.


cdef enum:
    NO_TOTAL = -1  # in place of a number of mines, as in records.py

cdef enum Sharing:  # how a count shared the mines among the variable components and the interior
    IN_CIRCUIT  # by nodes that follow those of the components
    IN_TREE  # by the Convolution
    NOT_SHARED  # there is no total

cdef enum:
    MOST_SHARING_TERMS = 200  # with more than this in the circuit, the tree is faster
    MOST_CLUES_WITHOUT_PAIRS = 32  # up to here, a count is quicker without a search for pairs first


@cython.final
cdef class Analysis:
    cdef Knowledge knowledge  # what is counted; callers change it between counts
    cdef Frontier frontier  # its boxes, of which the last is the interior
    cdef Sweep sweep  # builds the circuit from the boxes
    cdef Circuit circuit  # of the last count
    cdef Components components  # the parts of the frontier and of the circuit
    cdef Convolution tree  # for when many components are variable
    cdef Sharing sharing  # of the last count
    cdef int32_t root  # IN_CIRCUIT: the node of the variable components and the interior together
    cdef Py_ssize_t sharing_start  # IN_CIRCUIT: the first term that is of no component
    cdef ScaledFloat layouts  # how many there are
    cdef bint clues_agree  # whether some layout fits the clues, whatever the total of mines
    cdef double* risks  # by walled index, as of the last `write_risks`
    cdef uint8_t* mined  # by walled index; `write_layout` sets the unknown cells only
    cdef int32_t by_single_clues  # how much of the trail `load` marked before it tried pairs
    cdef ScaledFloat* factorials  # a dynamic array of n!, filled as it is needed
    cdef Py_ssize_t factorial_count, factorial_capacity  # filled, and allocated
    cdef object endgames  # None, or the table of known_endgames.pxi

    def __cinit__(self, int32_t rows, int32_t cols, topology, int64_t max_work):
        self.knowledge = Knowledge(rows, cols, topology)
        self.circuit = Circuit(max_work)
        self.frontier = Frontier(self.knowledge, self.circuit)
        self.sweep = Sweep(self.circuit)
        self.components = Components(self.frontier, self.sweep)
        self.tree = Convolution(self.components)
        self.resize(rows, cols)

    def __dealloc__(self):
        free(self.risks)
        free(self.mined)
        free(self.factorials)

    cdef int resize(self, int32_t rows, int32_t cols) except -1 nogil:
        """Allocate the arrays that go by cell. Only a flat board's size can change later."""
        self.knowledge.resize(rows, cols)
        self.frontier.resize(self.knowledge.size)
        self.components.resize(self.knowledge.size)
        renew(&self.risks, self.knowledge.size, sizeof(double))
        return renew(&self.mined, self.knowledge.size, sizeof(uint8_t))

    cdef void release(self) noexcept nogil:
        """Free every array. It can be used again after a `resize`."""
        self.knowledge.release()
        self.circuit.release()
        self.frontier.release()
        self.sweep.release()
        self.components.release()
        self.tree.release()
        discard(&self.risks, NULL)
        discard(&self.mined, NULL)
        discard(&self.factorials, &self.factorial_capacity)
        self.factorial_count = 0

    cdef bint load(self, const int8_t* view, int32_t mines, bint trust_flags) except -1 nogil:
        """Start from a view, and mark what needs no count; return False on a contradiction.

        Pairs of clues can settle a position that is far too wide to sweep, such as a puzzle.
        """
        if not load_view(self.knowledge, view, mines, trust_flags):
            return False
        self.by_single_clues = self.knowledge.trail_size
        self.knowledge.drop_finished_clues()
        if self.knowledge.clue_count <= MOST_CLUES_WITHOUT_PAIRS:
            return True
        return propagate_pairs(self.knowledge)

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

        After a savepoint, only the components that have changed since the count before it are
        counted again. The boxes that they had are left in the frontier, with a size of 0.
        """
        cdef const Component* component
        cdef ScaledFloat fixed = scaled_float(1, 0)  # the layouts of the fixed components
        cdef int32_t mines = self.knowledge.mines_left, interior_size = self.knowledge.unknown
        cdef int32_t fewest = 0, most = 0  # mines in the variable components
        cdef Py_ssize_t s, terms = 0  # which it would take to convolve them in the circuit
        self.layouts = scaled_float(0, 0)
        self.clues_agree = self.components.update()
        if not self.clues_agree:
            return False
        for s in range(self.components.count):
            component = self.components.items + s
            if not component.is_stale:
                interior_size -= component.end.members - component.start.members
            if is_fixed(component):
                mines -= component.fewest
                fixed = scaled_mul(fixed, self.circuit.nodes[component.totals.first].forward)
            elif is_variable(component):
                terms += (most - fewest + 1) * <Py_ssize_t>component.totals.count if most else 0
                fewest += component.fewest
                most += component.most
        # The mines that the frontier does not hold lie anywhere among the other cells.
        self.frontier.add_box(interior_size)
        if not fewest <= mines <= most + interior_size:
            return False
        extend_factorials(self, interior_size)
        if terms > MOST_SHARING_TERMS and self.tree.convolve(mines, interior_size):
            self.sharing = IN_TREE
            fixed = scaled_mul(fixed, binomial(self, interior_size, self.tree.interior_mode))
            self.layouts = rounded(scaled_mul(fixed, self.tree.factor))
        else:
            self.sharing = IN_CIRCUIT
            share_in_circuit(self, mines)
            self.layouts = scaled_mul(fixed, self.circuit.nodes[self.root].forward)
        return self.layouts.value != 0

    cdef int count_without_total(self) except -1 nogil:
        """Prepare for `compute_risks` as if any total would do; return whether a layout fits."""
        self.sharing = NOT_SHARED
        self.clues_agree = self.components.count_all(False)
        self.frontier.add_box(self.knowledge.unknown - self.frontier.member_count)
        return self.clues_agree

    cdef int32_t mark_certain_near(self, int32_t start) except -1 nogil:
        """Mark what is certain, whatever the total, beside the trail from `start`; return how many.

        This counts only the components there. The knowledge must have a layout.
        """
        cdef const int32_t* around
        cdef int32_t k, n, cell
        self.components.clear(False)
        for k in range(start, self.knowledge.trail_size):
            around = around_of(self.knowledge, self.knowledge.trail[k])
            for n in range(9):
                cell = self.knowledge.trail[k] + (around[n] if n < 8 else 0)
                if self.knowledge.cells[cell].kind == OPEN and is_untraced(self.frontier, cell):
                    self.components.add(cell)
        self.components.compute_risks(scaled_float(1, 0))
        return mark_boxes(self)

    cdef void compute_risks(self) noexcept nogil:
        """Once after `count`, set each box's risk. It is exactly 0 or 1 only if it is certain."""
        cdef Box* interior = interior_of(self.frontier)
        cdef ScaledFloat total = scaled_float(1, 0)
        self.components.clear_backward()
        if self.sharing == IN_CIRCUIT:
            total = self.circuit.nodes[self.root].forward
            self.circuit.nodes[self.root].backward = scaled_float(1, 0)
            self.circuit.backward_pass(self.sharing_start, self.circuit.term_count)
            set_risk(interior, self.circuit, total)
        elif self.sharing == IN_TREE:
            total = self.tree.backward_pass()
            interior.risk = self.tree.interior_risk()
        else:
            interior.risk = 0.5
        self.components.compute_risks(total)

    cdef int32_t mark_certain(self) except -1 nogil:
        """After `compute_risks`, mark the cells that are certain; return how many."""
        if is_certain(interior_of(self.frontier)):
            self.frontier.list_interior()
        cdef int32_t marked = mark_boxes(self)
        self.knowledge.propagated = self.knowledge.trail_size  # nothing more can follow
        return marked

    cdef int32_t mark_by_count(self, bint with_total) except -1 nogil:
        """Count, and mark the cells that are certain; return how many. Some layout must fit."""
        if with_total:
            self.count()
        else:
            self.count_without_total()
        self.compute_risks()
        return self.mark_certain()

    cdef int recount(self) except -1 nogil:
        """After `mark_certain`, count and compute again, as the boxes still hold what it marked."""
        self.count()
        self.compute_risks()
        return 0

    cdef int write_risks(self) except -1 nogil:
        """After `compute_risks`, fill `risks` with the risk of each cell."""
        cdef const Box* box = interior_of(self.frontier)
        # Every unknown cell first gets the interior's risk, and the frontier is then overwritten.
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


cdef int share_in_circuit(Analysis analysis, int32_t mines) except -1 nogil:
    """Make `root`, of the ways to put these mines in the variable components and the interior."""
    cdef Layer whole = Layer(EMPTY, 1)  # the components so far, a node for each total of mines
    cdef int32_t last_box = <int32_t>analysis.frontier.box_count - 1
    cdef Box* interior = analysis.frontier.boxes + last_box
    cdef const Component* component
    cdef int32_t k, rest
    analysis.sharing_start = analysis.circuit.term_count
    for k in range(analysis.components.count):
        component = analysis.components.items + k
        if not is_variable(component):
            continue
        if whole.first == EMPTY:  # the first has nothing to be combined with
            whole = component.totals
        else:
            analysis.sweep.combine(whole, component.totals, mines)
            whole = analysis.sweep.layer
    analysis.root = add_node(analysis.circuit, mines, scaled_float(0, 0), NO_TERM)
    interior.first_leaf = analysis.root + 1
    for k in range(whole.first, whole.first + whole.count):
        rest = mines - analysis.circuit.nodes[k].mines
        if 0 <= rest <= interior.size:
            add_node(analysis.circuit, rest, binomial(analysis, interior.size, rest), ~last_box)
            add_term(analysis.circuit, analysis.root, k, interior.first_leaf + interior.leaves)
            interior.leaves += 1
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


cdef ScaledFloat binomial(Analysis analysis, int32_t cells, int32_t mines) noexcept nogil:
    """After `extend_factorials`, return the binomial coefficient.

    Rounding errors in the factorials cancel between the near neighbours that are compared.
    """
    cdef const ScaledFloat* factorials = analysis.factorials
    return scaled_div(factorials[cells], scaled_mul(factorials[mines], factorials[cells - mines]))
