# The frontier's components, each counted alone, and counted again only if it has changed.
#
# This is component caching, as in a #SAT solver. A look-ahead counts hundreds of positions that
# differ in a component or two from the one before its savepoint, the base. So the base's boxes and
# circuit stay in place. A recount gives the boxes of each changed component a size of 0, and
# appends the components that replace it:
#
#                   the base         the recount
#     components  [ A   B   C ]    [ B1   B2 ]         An assumption has cut B in two.
#                     stale


cdef struct Extent:  # how much is in use of the arrays that a count appends to
    int32_t boxes, members  # of the frontier
    int32_t nodes, terms  # of the circuit

cdef struct Component:  # a connected component of the frontier, and its part of the circuit
    Extent start, end  # its range of each array
    Layer totals  # its last nodes: one for each number of mines that it can hold, in no order
    int32_t fewest, most  # of those numbers
    bint is_stale  # whether an assumption has changed it, so that later components replace it
    bint has_risks  # whether its backward pass has been run

cdef enum:
    # A recount may append as much as the work limit allows, and indices must still fit in 32 bits.
    MOST_BASE_WORK = 1 << 27


@cython.final
cdef class Components:
    cdef Knowledge knowledge  # what is counted
    cdef Frontier frontier  # where the boxes go
    cdef Circuit circuit  # where the nodes and terms go
    cdef Sweep sweep  # makes the one from the other
    cdef Component* items  # a dynamic array: those of the base, then those of the last recount
    cdef Py_ssize_t count, capacity  # in use, and allocated
    cdef Py_ssize_t base_count  # how many belong to the base
    cdef Extent base  # where the base ends
    # By walled index: 1 + the base's component that a cell or a clue belongs to, or 0 for none.
    cdef int32_t* owners
    cdef int32_t* owned  # the cells that have an owner
    cdef int32_t owned_count  # how much of `owned` is in use; 0 until a recount needs the owners

    def __cinit__(self, Frontier frontier not None, Sweep sweep not None):
        self.knowledge = frontier.knowledge
        self.frontier = frontier
        self.circuit = frontier.circuit
        self.sweep = sweep

    def __dealloc__(self):
        self.release()

    cdef int resize(self, Py_ssize_t size) except -1 nogil:
        self.owned_count = 0
        renew(&self.owners, size, sizeof(int32_t))
        return renew(&self.owned, size, sizeof(int32_t))

    cdef void release(self) noexcept nogil:
        discard(&self.items, &self.capacity)
        discard(&self.owners, NULL)
        discard(&self.owned, NULL)

    cdef int clear(self, bint by_mines) except -1 nogil:
        """Forget every component. Those that follow are counted by their mines, or as a whole."""
        cdef int32_t k
        for k in range(self.owned_count):
            self.owners[self.owned[k]] = 0
        self.owned_count = self.count = self.base_count = 0
        self.knowledge.base.trail_size = NO_BASE
        self.sweep.by_mines = by_mines
        self.circuit.clear()
        return self.frontier.clear()

    cdef bint add(self, int32_t clue) except -1 nogil:
        """Count the component of a clue that `is_untraced`; return whether it has a layout."""
        cdef int32_t k
        grow(&self.items, &self.capacity, self.count + 1, sizeof(Component))
        cdef Component* component = self.items + self.count
        component.start = extent(self)
        self.frontier.trace(clue)
        self.sweep.count_component(
            self.frontier.boxes, component.start.boxes, self.frontier.box_count,
            self.frontier.slot_count,
        )
        component.end = extent(self)
        component.totals = self.sweep.layer
        component.fewest = self.knowledge.size
        component.most = 0
        for k in range(component.totals.first, component.end.nodes):
            component.fewest = min(component.fewest, self.circuit.nodes[k].mines)
            component.most = max(component.most, self.circuit.nodes[k].mines)
        component.is_stale = component.has_risks = False
        self.count += 1
        return component.totals.count > 0

    cdef bint count_all(self, bint by_mines) except -1 nogil:
        """Count every component afresh; return whether each has a layout."""
        cdef int32_t k
        self.clear(by_mines)
        for k in range(self.knowledge.clue_count):
            if is_untraced(self.frontier, self.knowledge.clues[k]):
                if not self.add(self.knowledge.clues[k]):
                    return False
        return True

    cdef bint update(self) except -1 nogil:
        """Have every component counted by its mines; return whether each has a layout."""
        if self.knowledge.is_assuming and self.knowledge.base.trail_size != NO_BASE:
            return recount_changed(self)
        if not self.count_all(True):
            return False
        if self.circuit.work <= MOST_BASE_WORK:
            self.base = extent(self)
            self.base_count = self.count
            self.knowledge.base = Savepoint(self.knowledge.trail_size, self.knowledge.clue_count)
        return True

    cdef bint have_no_gaps(self, int32_t interior_size) noexcept nogil:
        """Return whether, beside any one component, the rest can hold every total in their range.

        A component may skip some totals, but the interior and the components that skip none fill in
        for it: {0, 3} + {0, 1, 2} = {0, 1, 2, 3, 4, 5}.
        """
        cdef const Component* component
        cdef int32_t span, most_skipped = 0, gapless_span = 0, longest_span = 0
        cdef Py_ssize_t s
        for s in range(self.count):
            component = self.items + s
            if is_variable(component):
                span = component.most - component.fewest
                most_skipped = max(most_skipped, span + 1 - component.totals.count)
                if component.totals.count == span + 1:
                    gapless_span += span
                    longest_span = max(longest_span, span)
        return interior_size > most_skipped or gapless_span - longest_span >= most_skipped

    cdef void clear_backward(self) noexcept nogil:
        """Wipe what an earlier backward pass left in the variable components."""
        cdef const Component* component
        cdef Py_ssize_t s, k
        for s in range(self.base_count):
            component = self.items + s
            if component.has_risks & is_variable(component):
                for k in range(component.start.nodes, component.end.nodes):
                    self.circuit.nodes[k].backward = scaled_float(0, 0)

    cdef void compute_risks(self, ScaledFloat total) noexcept nogil:
        """Set the risks of the boxes.

        The `totals` of each variable component must have their `backward`, with which they add up
        to `total`. A fixed component needs no such weights, so its risks last as long as it does.
        """
        cdef Component* component
        cdef Node* last
        cdef ScaledFloat whole
        cdef Py_ssize_t s, b
        for s in range(self.count):
            component = self.items + s
            if is_variable(component):
                whole = total
            elif is_fixed(component) and not component.has_risks:
                last = self.circuit.nodes + component.totals.first
                last.backward = scaled_float(1, 0)
                whole = last.forward
            else:
                continue
            self.circuit.backward_pass(component.start.terms, component.end.terms)
            for b in range(component.start.boxes, component.end.boxes):
                set_risk(self.frontier.boxes + b, self.circuit, whole)
            component.has_risks = True


cdef inline bint is_variable(const Component* component) noexcept nogil:
    """Return whether a component is current, and the total of mines bears on it."""
    return (component.totals.count > 1) & (not component.is_stale)


cdef inline bint is_fixed(const Component* component) noexcept nogil:
    """Return whether a component is current, and independent of the rest of the board."""
    return (component.totals.count == 1) & (not component.is_stale)


cdef void set_risk(Box* box, Circuit circuit, ScaledFloat total) noexcept nogil:
    """Set a box's risk from its leaves. It is exactly 0 or 1 only if it is certain."""
    cdef const Node* leaf
    cdef double mines = 0  # the expected number
    cdef bint may_be_mined = False, may_be_clear = False
    cdef Py_ssize_t k
    for k in range(box.leaves):
        leaf = circuit.nodes + box.first_leaf + k
        mines += leaf.mines * scaled_ratio(scaled_mul(leaf.forward, leaf.backward), total)
        may_be_mined |= (leaf.backward.value != 0) & (leaf.mines > 0)
        may_be_clear |= (leaf.backward.value != 0) & (leaf.mines < box.size)
    box.risk = may_be_mined
    if may_be_mined and may_be_clear:
        box.risk = uncertain(mines / box.size)


cdef inline Extent extent(Components components) noexcept nogil:
    return Extent(
        <int32_t>components.frontier.box_count,
        components.frontier.member_count,
        <int32_t>components.circuit.node_count,
        <int32_t>components.circuit.term_count,
    )


cdef bint recount_changed(Components components) except -1 nogil:
    """Replace the base's components that have changed; return whether each has a layout."""
    cdef const int32_t* around
    cdef Savepoint base = components.knowledge.base
    cdef int32_t k, n, clue, owner
    if components.owned_count == 0:
        find_owners(components)
    for k in range(components.base_count):
        set_stale(components, k, False)
    components.count = components.base_count
    components.frontier.rewind(components.base.boxes, components.base.members)
    components.circuit.unpolled += components.base.boxes  # for the passes over what is kept
    components.circuit.rewind(components.base.nodes, components.base.terms)

    # A component has changed if one of its cells has become known, or touches a new clue.
    for k in range(base.trail_size, components.knowledge.trail_size):
        owner = components.owners[components.knowledge.trail[k]]
        if owner:
            set_stale(components, owner - 1, True)
    for k in range(base.clue_count, components.knowledge.clue_count):
        clue = components.knowledge.clues[k]
        around = around_of(components.knowledge, clue)
        for n in range(8):
            owner = components.owners[clue + around[n]]
            if owner and components.knowledge.cells[clue + around[n]].kind == UNKNOWN:
                set_stale(components, owner - 1, True)

    for k in range(components.knowledge.clue_count):
        clue = components.knowledge.clues[k]
        owner = components.owners[clue]
        if owner == 0 or components.items[owner - 1].is_stale:
            if is_untraced(components.frontier, clue) and not components.add(clue):
                return False
    return True


cdef inline void set_stale(Components components, int32_t index, bint is_stale) noexcept nogil:
    """Empty the boxes of one of the base's components, or restore them."""
    cdef Component* component = components.items + index
    cdef Box* boxes = components.frontier.boxes
    cdef int32_t b
    if component.is_stale != is_stale:
        component.is_stale = is_stale
        for b in range(component.start.boxes, component.end.boxes):
            boxes[b].size = 0 if is_stale else boxes[b].leaves - 1  # a leaf for 0 to `size` mines


cdef void find_owners(Components components) noexcept nogil:
    """Fill `owners`, before the first recount. Most bases are never counted again."""
    cdef const Component* component
    cdef const int32_t* around
    cdef int32_t s, k, n, cell, clue
    for s in range(components.base_count):
        component = components.items + s
        for k in range(component.start.members, component.end.members):
            set_owner(components, components.frontier.members[k], s + 1)
    # Only the base's unknown cells have an owner so far, and all of a clue's have the same one.
    cdef int32_t members = components.owned_count
    for k in range(components.knowledge.base.clue_count):
        clue = components.knowledge.clues[k]
        around, s = around_of(components.knowledge, clue), 0
        for n in range(8):
            s = max(s, components.owners[clue + around[n]])
        set_owner(components, clue, -s)  # negative for now, so that the next clue passes over it
    for k in range(members, components.owned_count):
        cell = components.owned[k]
        components.owners[cell] = -components.owners[cell]


cdef inline void set_owner(Components components, int32_t cell, int32_t owner) noexcept nogil:
    components.owners[cell] = owner
    components.owned[components.owned_count] = cell
    components.owned_count += 1
