# The unknown cells that touch a clue, merged into boxes and put in order for the sweep.
#
# The order is a path decomposition, found greedily. A clue holds a slot from its first box to its
# last, much as a variable holds a register, and the sweep's cost is exponential in the slots.


cdef struct Link:  # from a box to one of the clues that it touches
    int32_t slot  # where the sweep keeps the number of mines that the clue still needs
    int8_t initial_need  # that number if this is the clue's first box, and otherwise 0
    int8_t cells_left  # how many of the clue's cells lie in later boxes

cdef struct Box:  # unknown cells that touch the same clues, and so have the same risk
    int32_t first, size  # its cells, as a range of `Frontier.members`; skip a box with none
    int32_t first_leaf, leaves  # its nodes in the circuit, one for each count of its mines
    double risk  # the chance of a mine in each of its cells
    int32_t sort_key  # its place in the order that `reorder` is trying
    int link_count  # how many clues it touches
    Link[8] links  # one for each of them

cdef struct Traced:  # what tracing has recorded of a cell
    uint32_t epoch  # the frontier's epoch if this count has reached it; if not, the rest is stale
    int32_t slot  # of a clue
    int32_t cells_left  # of a clue: its unknown neighbours that are in no box yet

cdef enum:
    NARROW = 10  # with no more slots than this, looking for a better order would not pay

cdef enum:  # the orders that `reorder` tries
    AS_TRACED = 0
    BY_ROWS = 1
    BY_COLUMNS = 2
    ORDERS = 3

# On a flat board, the clues that touch the neighbours of a clue C lie in the 5x5 window around C,
# so a set of them fits in 25 bits. WINDOW gives each neighbour's bit in the 3x3 at the top left.
#
#      0  1  2  3  4      A cell's clues are first gathered as if it lay at 6. A shift by
#      5  6  7  8  9      WINDOW[k] then moves them to where neighbour k of C really lies.
#     10 11  C 13 14      The cell to the right of C has k = 4. It sees C on its left, at
#     15 16 17 18 19      bit 5, and 5 + WINDOW[4] = 12, which is C. So cells that touch the
#     20 21 22 23 24      same clues get the same word.
cdef int[8] WINDOW = [0, 1, 2, 5, 7, 10, 11, 12]


cdef int compare_boxes(const void* a, const void* b) noexcept nogil:
    return (<const Box*>a).sort_key - (<const Box*>b).sort_key


@cython.final
cdef class Frontier:
    cdef Knowledge knowledge  # whose frontier this is
    cdef Circuit circuit  # which is charged for the work
    cdef Box* boxes  # a dynamic array, in sweep order; box 0 is empty
    cdef Py_ssize_t box_count, box_capacity  # in use, and allocated
    cdef int32_t* members  # the cells of the boxes, box after box
    cdef int32_t member_count  # how much of `members` is in use, not counting the interior
    cdef Traced* traced  # by walled index
    cdef uint32_t epoch  # goes up with each count, so that `traced` needs no clearing
    cdef int32_t* slots  # the clue in each slot, or 0 if it is free
    cdef int32_t slot_count  # the most slots that this component has needed at once: its width

    def __cinit__(self, Knowledge knowledge not None, Circuit circuit not None):
        self.knowledge = knowledge
        self.circuit = circuit

    def __dealloc__(self):
        self.release()

    cdef int resize(self, Py_ssize_t size) except -1 nogil:
        renew(&self.traced, size, sizeof(Traced))
        renew(&self.members, 2 * size, sizeof(int32_t))  # a base and a recount
        return renew(&self.slots, size, sizeof(int32_t))

    cdef void release(self) noexcept nogil:
        discard(&self.boxes, &self.box_capacity)
        discard(&self.traced, NULL)
        discard(&self.members, NULL)
        discard(&self.slots, NULL)

    cdef int clear(self) except -1 nogil:
        """Forget every box, for a new count."""
        self.rewind(0, 0)
        self.add_box(0)  # for the circuit's EMPTY
        return 0

    cdef void rewind(self, int32_t boxes, int32_t members) noexcept nogil:
        """Begin a new count, which keeps so many of the boxes and their members."""
        self.epoch += 1
        if self.epoch == 0:  # it has wrapped round, so old entries could pass for new
            memset(self.traced, 0, self.knowledge.size * sizeof(Traced))
            self.epoch = 1
        self.box_count = boxes
        self.member_count = members

    cdef Box* add_box(self, int32_t size) except NULL nogil:
        """Append a box. The pointer is valid until the next is added."""
        grow(&self.boxes, &self.box_capacity, self.box_count + 1, sizeof(Box))
        cdef Box* box = self.boxes + self.box_count
        self.box_count += 1
        box.first = self.member_count
        box.size = size
        box.leaves = box.link_count = 0
        return box

    cdef int trace(self, int32_t clue) except -1 nogil:
        """Add the boxes of the component of the frontier that has this clue.

        The sweep's cost grows with the clues begun but not finished, so the one to finish
        next is the one that has the fewest cells left.
        """
        cdef Py_ssize_t first = self.box_count
        cdef int32_t k, other, fewest
        self.slot_count = 0
        while clue:
            self.box_neighbors(clue)
            clue = 0
            fewest = 9  # more than any clue has
            for k in range(self.slot_count):
                other = self.slots[k]
                if other and self.traced[other].cells_left < fewest:
                    clue = other
                    fewest = self.traced[other].cells_left
        return self.reorder(first) if self.slot_count > NARROW else 0

    cdef int reorder(self, Py_ssize_t first) except -1 nogil:
        """Keep the narrowest order of a component: as traced, by rows, or by columns.

        Tracing can run the long way along a band of clues, and leave all beside it unfinished.
        """
        cdef int32_t cell, near, stride = self.knowledge.stride, narrowest = self.slot_count
        cdef int k, turn, order, best = AS_TRACED
        cdef Py_ssize_t b
        cdef Box* box
        for turn in range(BY_ROWS, ORDERS + 1):
            order = turn if turn < ORDERS else best  # the last turn restores the best
            for b in range(first, self.box_count):
                box = self.boxes + b
                cell = self.members[box.first]
                if order == AS_TRACED:
                    box.sort_key = box.first
                elif order == BY_ROWS:
                    box.sort_key = cell
                else:
                    box.sort_key = (cell % stride) * (self.knowledge.rows + 2) + (cell // stride)
                for k in range(8):  # its clues must be given slots afresh
                    near = cell + around_of(self.knowledge, cell)[k]
                    if self.knowledge.cells[near].kind == OPEN:
                        self.traced[near].epoch = 0
            qsort(self.boxes + first, self.box_count - first, sizeof(Box), compare_boxes)
            self.slot_count = 0
            for b in range(first, self.box_count):
                self.link_clues(self.boxes + b)
            if self.slot_count < narrowest:
                best = order
                narrowest = self.slot_count
        return 0

    cdef int box_neighbors(self, int32_t clue) except -1 nogil:
        """Group into boxes those of a clue's unknown neighbours that are in none yet."""
        cdef const int32_t* around = around_of(self.knowledge, clue)
        cdef int32_t[8] found, shifts
        cdef uint32_t[8] clue_sets  # equal for cells that touch the same clues; 0 once boxed
        cdef uint32_t clue_set
        cdef int32_t cell
        cdef int k, n, count = 0
        cdef Box* box
        for k in range(8):
            cell = clue + around[k]
            if is_unboxed(self, cell):
                self.traced[cell].epoch = self.epoch
                found[count], shifts[count] = cell, WINDOW[k]
                count += 1
        if self.knowledge.is_flat:
            for k in range(count):
                clue_sets[k] = clue_window(self.knowledge, found[k]) << shifts[k]
        else:
            number_clue_sets(self.knowledge, found, count, clue_sets)
        for k in range(count):
            clue_set = clue_sets[k]
            if clue_set:
                box = self.add_box(0)
                for n in range(k, count):
                    if clue_sets[n] == clue_set:
                        self.members[self.member_count + box.size] = found[n]
                        clue_sets[n] = 0
                        box.size += 1
                self.member_count += box.size
                self.link_clues(box)
        return 0

    cdef int link_clues(self, Box* box) except -1 nogil:
        """Link the next box to its clues. Give new clues a slot, and free those of the finished."""
        cdef int32_t[8] clues
        cdef int32_t clue, slot = 0
        cdef int k, initial_need, count = clues_of(self.knowledge, self.members[box.first], clues)
        cdef const CellState* state
        cdef Traced* traced
        for k in range(count):
            clue = clues[k]
            traced = &self.traced[clue]
            initial_need = 0
            if traced.epoch != self.epoch:
                while slot < self.slot_count and self.slots[slot]:
                    slot += 1
                self.slots[slot] = clue
                self.slot_count = max(self.slot_count, slot + 1)
                state = &self.knowledge.cells[clue]
                traced.epoch = self.epoch
                traced.slot = slot
                traced.cells_left = state.unknown
                initial_need = state.number - state.mined
            traced.cells_left -= box.size
            box.links[k] = Link(traced.slot, initial_need, traced.cells_left)
        box.link_count = count
        for k in range(count):
            if box.links[k].cells_left == 0:
                self.slots[box.links[k].slot] = 0
        return add_work(self.circuit, 1 + self.slot_count // 4)

    cdef int list_interior(self) except -1 nogil:
        """List the cells of the last box, which touch no clue. Most counts do without."""
        cdef int32_t k, cell, count = self.member_count
        cdef const Box* box
        for k in range(self.box_count - 1):  # a recount has not traced the boxes that it kept
            box = self.boxes + k
            for cell in range(box.first, box.first + box.size):
                self.traced[self.members[cell]].epoch = self.epoch
        for cell in range(self.knowledge.size):
            self.members[count] = cell
            count += is_unboxed(self, cell)
            poll_at(self.knowledge, cell)
        return 0


cdef inline Box* interior_of(Frontier frontier) noexcept nogil:
    """After a count, return the last box, which stands for all the cells that touch no clue.

    Box 0 is empty, so those of the frontier itself are `range(1, box_count - 1)`.
    """
    return frontier.boxes + frontier.box_count - 1


cdef inline bint is_untraced(Frontier frontier, int32_t clue) noexcept nogil:
    """Return whether an open cell has an unknown neighbour, and this count has not reached it."""
    cdef bint is_unfinished = frontier.knowledge.cells[clue].unknown != 0
    return is_unfinished and frontier.traced[clue].epoch != frontier.epoch


cdef inline double uncertain(double risk) noexcept nogil:
    """Keep rounding from making a risk look certain."""
    return max(DBL_MIN, min(risk, 1 - DBL_EPSILON))


cdef inline int clues_of(Knowledge knowledge, int32_t cell, int32_t* out) noexcept nogil:
    """Write the clues that a cell touches, in row order; return how many. `out` has eight items."""
    cdef const int32_t* around = around_of(knowledge, cell)
    cdef int k, count = 0
    for k in range(8):
        out[count] = cell + around[k]
        count += knowledge.cells[out[count]].kind == OPEN
    return count


cdef inline uint32_t clue_window(Knowledge knowledge, int32_t cell) noexcept nogil:
    """Return the clues that a cell of a flat board touches, as the bits of WINDOW."""
    cdef uint32_t is_clue, bits = 0
    cdef int k
    for k in range(8):
        is_clue = knowledge.cells[cell + knowledge.flat_around[k]].kind == OPEN
        bits |= is_clue << WINDOW[k]
    return bits


cdef void number_clue_sets(
    Knowledge knowledge, const int32_t* cells, int count, uint32_t* out
) noexcept nogil:
    """Give up to eight cells numbers from 1, which are equal if they touch the same clues."""
    cdef int32_t[8][8] clues
    cdef int[8] sizes
    cdef int k, n
    for k in range(count):
        sizes[k] = clues_of(knowledge, cells[k], clues[k])
        n = 0
        while n < k and (
            sizes[n] != sizes[k] or memcmp(clues[n], clues[k], sizes[k] * sizeof(int32_t))
        ):
            n += 1
        out[k] = n + 1


cdef inline bint is_unboxed(Frontier frontier, int32_t cell) noexcept nogil:
    """Return whether a cell is unknown, and tracing has put it in no box."""
    cdef bint unknown = frontier.knowledge.cells[cell].kind == UNKNOWN
    return unknown & (frontier.traced[cell].epoch != frontier.epoch)
