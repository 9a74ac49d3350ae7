"""The unknown cells that touch a clue, merged into boxes and put in order for the sweep.

The order is a path decomposition, found greedily. A clue holds a slot from its first box to its
last, much as a variable holds a register, and the sweep's cost is exponential in the slots.
"""

cimport cython
from libc.stdlib cimport free, qsort
from libc.string cimport memset

from .buffer cimport zeros
from .circuit cimport add_work
from .knowledge cimport OPEN, UNKNOWN, CellState, poll_at
from .memory cimport grow


cdef enum:
    NARROW = 10  # with no more slots than this, looking for a better order would not pay

cdef enum:  # the orders that `reorder` tries
    AS_TRACED = 0
    BY_ROWS = 1
    BY_COLUMNS = 2
    ORDERS = 3

# The clues that touch the neighbours of a clue C all lie in the 5x5 window around C, so a set
# of them fits in 25 bits. WINDOW gives the bit of each neighbour in the 3x3 at the top left.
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
    def __cinit__(self, Knowledge knowledge not None, Circuit circuit not None):
        self.knowledge = knowledge
        self.circuit = circuit
        self.traced = zeros(knowledge.size, sizeof(Traced), "Iii")
        self.members = zeros(2 * knowledge.size, sizeof(int32_t), "i")  # a base and a recount
        self.slots = zeros(knowledge.size, sizeof(int32_t), "i")

    def __dealloc__(self):
        free(self.boxes)

    cdef int clear(self) except -1 nogil:
        """Forget every box, for a new count."""
        self.rewind(0, 0)
        self.add_box(0)  # for the circuit's EMPTY
        return 0

    cdef void rewind(self, int32_t boxes, int32_t members) noexcept nogil:
        """Begin a new count, which keeps so many of the boxes and their members."""
        self.epoch += 1
        if self.epoch == 0:  # it has wrapped round, so old entries could pass for new
            memset(&self.traced[0], 0, self.traced.shape[0] * sizeof(Traced))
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
        """Add the boxes of the connected stretch of frontier that has this clue.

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
        """Keep the narrowest order of a stretch: as traced, by rows, or by columns.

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
                    near = cell + self.knowledge.around[k]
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
        cdef const int32_t* around = self.knowledge.around
        cdef int32_t[8] found
        cdef uint32_t[8] clue_sets  # of the cells found, as WINDOW describes; 0 once boxed
        cdef uint32_t clue_set, is_clue
        cdef int32_t cell
        cdef int k, n, count = 0
        cdef Box* box
        for k in range(8):
            cell = clue + around[k]
            if is_unboxed(self, cell):
                self.traced[cell].epoch = self.epoch
                clue_set = 0
                for n in range(8):
                    is_clue = self.knowledge.cells[cell + around[n]].kind == OPEN
                    clue_set |= is_clue << WINDOW[n]
                found[count] = cell
                clue_sets[count] = clue_set << WINDOW[k]
                count += 1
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
        cdef int32_t[9] clues  # with one to spare, for the append without a branch
        cdef int32_t clue, slot = 0, cell = self.members[box.first]
        cdef int k, initial_need, count = 0
        cdef const CellState* state
        cdef Traced* traced
        for k in range(8):
            clues[count] = cell + self.knowledge.around[k]
            count += self.knowledge.cells[clues[count]].kind == OPEN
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

    cdef int list_inland(self) except -1 nogil:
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


cdef inline bint is_unboxed(Frontier frontier, int32_t cell) noexcept nogil:
    """Return whether a cell is unknown, and tracing has put it in no box."""
    cdef bint unknown = frontier.knowledge.cells[cell].kind == UNKNOWN
    return unknown & (frontier.traced[cell].epoch != frontier.epoch)
