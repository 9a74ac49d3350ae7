"""The frontier's stretches, each counted alone, and counted again only if it has changed.

This is component caching, as in a #SAT solver. A look-ahead counts hundreds of positions that
differ in a stretch or two from the one before its savepoint, the base. So the base's boxes and
circuit stay in place. A recount gives the boxes of each changed stretch a size of 0, and appends
the stretches that replace it:

                  the base         the recount
    stretches   [ A   B   C ]    [ B1   B2 ]         An assumption has cut B in two.
                    stale
"""

cimport cython
from libc.stdlib cimport free

from .buffer cimport zeros
from .circuit cimport Node
from .frontier cimport is_untraced, uncertain
from .knowledge cimport NO_BASE, UNKNOWN, Savepoint, around_of
from .memory cimport grow
from .scaled_float cimport scaled_float, scaled_mul, scaled_ratio


cdef enum:
    # A recount may append as much as the work limit allows, and indices must still fit in 32 bits.
    MOST_BASE_WORK = 1 << 27


@cython.final
cdef class Stretches:
    def __cinit__(self, Frontier frontier not None, Sweep sweep not None):
        self.knowledge = frontier.knowledge
        self.frontier = frontier
        self.circuit = frontier.circuit
        self.sweep = sweep
        self.owners = zeros(self.knowledge.size, sizeof(int32_t), "i")
        self.owned = zeros(self.knowledge.size, sizeof(int32_t), "i")

    def __dealloc__(self):
        free(self.items)

    cdef int clear(self, bint by_mines) except -1 nogil:
        """Forget every stretch. Those that follow are counted by their mines, or as a whole."""
        cdef int32_t k
        for k in range(self.owned_count):
            self.owners[self.owned[k]] = 0
        self.owned_count = self.count = self.base_count = 0
        self.knowledge.base.trail_size = NO_BASE
        self.sweep.by_mines = by_mines
        self.circuit.clear()
        return self.frontier.clear()

    cdef bint add(self, int32_t clue) except -1 nogil:
        """Count the stretch of a clue that `is_untraced`; return whether it has a layout."""
        cdef int32_t k
        grow(&self.items, &self.capacity, self.count + 1, sizeof(Stretch))
        cdef Stretch* stretch = self.items + self.count
        stretch.start = extent(self)
        self.frontier.trace(clue)
        self.sweep.count_stretch(
            self.frontier.boxes, stretch.start.boxes, self.frontier.box_count,
            self.frontier.slot_count,
        )
        stretch.end = extent(self)
        stretch.totals = self.sweep.layer
        stretch.fewest = self.knowledge.size
        stretch.most = 0
        for k in range(stretch.totals.first, stretch.end.nodes):
            stretch.fewest = min(stretch.fewest, self.circuit.nodes[k].mines)
            stretch.most = max(stretch.most, self.circuit.nodes[k].mines)
        stretch.is_stale = stretch.has_risks = False
        self.count += 1
        return stretch.totals.count > 0

    cdef bint count_all(self, bint by_mines) except -1 nogil:
        """Count every stretch afresh; return whether each has a layout."""
        cdef int32_t k
        self.clear(by_mines)
        for k in range(self.knowledge.clue_count):
            if is_untraced(self.frontier, self.knowledge.clues[k]):
                if not self.add(self.knowledge.clues[k]):
                    return False
        return True

    cdef bint update(self) except -1 nogil:
        """Have every stretch counted by its mines; return whether each has a layout."""
        if self.knowledge.is_assuming and self.knowledge.base.trail_size != NO_BASE:
            return recount(self)
        if not self.count_all(True):
            return False
        if self.circuit.work <= MOST_BASE_WORK:
            self.base = extent(self)
            self.base_count = self.count
            self.knowledge.base = Savepoint(self.knowledge.trail_size, self.knowledge.clue_count)
        return True

    cdef bint have_no_gaps(self, int32_t inland_size) noexcept nogil:
        """Return whether, beside any one stretch, the rest can hold every total in their range.

        A stretch may skip some totals, but the inland and the stretches that skip none fill in
        for it: {0, 3} + {0, 1, 2} = {0, 1, 2, 3, 4, 5}.
        """
        cdef const Stretch* stretch
        cdef int32_t span, most_skipped = 0, gapless_span = 0, longest_span = 0
        cdef Py_ssize_t s
        for s in range(self.count):
            stretch = self.items + s
            if is_variable(stretch):
                span = stretch.most - stretch.fewest
                most_skipped = max(most_skipped, span + 1 - stretch.totals.count)
                if stretch.totals.count == span + 1:
                    gapless_span += span
                    longest_span = max(longest_span, span)
        return inland_size > most_skipped or gapless_span - longest_span >= most_skipped

    cdef void clear_backward(self) noexcept nogil:
        """Wipe what an earlier backward pass left in the variable stretches."""
        cdef const Stretch* stretch
        cdef Py_ssize_t s, k
        for s in range(self.base_count):
            stretch = self.items + s
            if stretch.has_risks & is_variable(stretch):
                for k in range(stretch.start.nodes, stretch.end.nodes):
                    self.circuit.nodes[k].backward = scaled_float(0, 0)

    cdef void compute_risks(self, ScaledFloat total) noexcept nogil:
        """Set the risks of the boxes.

        The `totals` of each variable stretch must have their `backward`, with which they add up
        to `total`. A fixed stretch needs no such weights, so its risks last as long as it does.
        """
        cdef Stretch* stretch
        cdef Node* last
        cdef ScaledFloat whole
        cdef Py_ssize_t s, b
        for s in range(self.count):
            stretch = self.items + s
            if is_variable(stretch):
                whole = total
            elif is_fixed(stretch) and not stretch.has_risks:
                last = self.circuit.nodes + stretch.totals.first
                last.backward = scaled_float(1, 0)
                whole = last.forward
            else:
                continue
            self.circuit.backward_pass(stretch.start.terms, stretch.end.terms)
            for b in range(stretch.start.boxes, stretch.end.boxes):
                set_risk(self.frontier.boxes + b, self.circuit, whole)
            stretch.has_risks = True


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


cdef inline Extent extent(Stretches stretches) noexcept nogil:
    return Extent(
        <int32_t>stretches.frontier.box_count,
        stretches.frontier.member_count,
        <int32_t>stretches.circuit.node_count,
        <int32_t>stretches.circuit.term_count,
    )


cdef bint recount(Stretches stretches) except -1 nogil:
    """Replace the base's stretches that have changed; return whether each has a layout."""
    cdef const int32_t* around
    cdef Savepoint base = stretches.knowledge.base
    cdef int32_t k, n, clue, owner
    if stretches.owned_count == 0:
        find_owners(stretches)
    for k in range(stretches.base_count):
        set_stale(stretches, k, False)
    stretches.count = stretches.base_count
    stretches.frontier.rewind(stretches.base.boxes, stretches.base.members)
    stretches.circuit.unpolled += stretches.base.boxes  # for the passes over what is kept
    stretches.circuit.rewind(stretches.base.nodes, stretches.base.terms)

    # A stretch has changed if one of its cells has become known, or touches a new clue.
    for k in range(base.trail_size, stretches.knowledge.trail_size):
        owner = stretches.owners[stretches.knowledge.trail[k]]
        if owner:
            set_stale(stretches, owner - 1, True)
    for k in range(base.clue_count, stretches.knowledge.clue_count):
        clue = stretches.knowledge.clues[k]
        around = around_of(stretches.knowledge, clue)
        for n in range(8):
            owner = stretches.owners[clue + around[n]]
            if owner and stretches.knowledge.cells[clue + around[n]].kind == UNKNOWN:
                set_stale(stretches, owner - 1, True)

    for k in range(stretches.knowledge.clue_count):
        clue = stretches.knowledge.clues[k]
        owner = stretches.owners[clue]
        if owner == 0 or stretches.items[owner - 1].is_stale:
            if is_untraced(stretches.frontier, clue) and not stretches.add(clue):
                return False
    return True


cdef inline void set_stale(Stretches stretches, int32_t index, bint is_stale) noexcept nogil:
    """Empty the boxes of one of the base's stretches, or restore them."""
    cdef Stretch* stretch = stretches.items + index
    cdef Box* boxes = stretches.frontier.boxes
    cdef int32_t b
    if stretch.is_stale != is_stale:
        stretch.is_stale = is_stale
        for b in range(stretch.start.boxes, stretch.end.boxes):
            boxes[b].size = 0 if is_stale else boxes[b].leaves - 1  # a leaf for 0 to `size` mines


cdef void find_owners(Stretches stretches) noexcept nogil:
    """Fill `owners`, before the first recount. Most bases are never counted again."""
    cdef const Stretch* stretch
    cdef const int32_t* around
    cdef int32_t s, k, n, cell, clue
    for s in range(stretches.base_count):
        stretch = stretches.items + s
        for k in range(stretch.start.members, stretch.end.members):
            own(stretches, stretches.frontier.members[k], s + 1)
    # Only the base's unknown cells have an owner so far, and all of a clue's have the same one.
    cdef int32_t members = stretches.owned_count
    for k in range(stretches.knowledge.base.clue_count):
        clue = stretches.knowledge.clues[k]
        around, s = around_of(stretches.knowledge, clue), 0
        for n in range(8):
            s = max(s, stretches.owners[clue + around[n]])
        own(stretches, clue, -s)  # negative for now, so that the next clue passes over it
    for k in range(members, stretches.owned_count):
        cell = stretches.owned[k]
        stretches.owners[cell] = -stretches.owners[cell]


cdef inline void own(Stretches stretches, int32_t cell, int32_t owner) noexcept nogil:
    stretches.owners[cell] = owner
    stretches.owned[stretches.owned_count] = cell
    stretches.owned_count += 1
