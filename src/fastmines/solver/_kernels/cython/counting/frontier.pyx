"""The unknown cells that touch a clue, merged into boxes and put in order for the sweep."""

cimport cython
from libc.stdlib cimport free, qsort
from libc.string cimport memset

from .circuit cimport spend
from .memory cimport grow, zeroed
from .position cimport OPEN, UNKNOWN, Cell


cdef enum:
    NARROW = 10  # with no more slots than this, looking for a better order would not pay

# Where each neighbour lies in a 5x5 window of bits, from the corner of its 3x3.
cdef int[8] WINDOW = [0, 1, 2, 5, 7, 10, 11, 12]


cdef int by_rank(const void* a, const void* b) noexcept nogil:
    return (<const Box*>a).rank - (<const Box*>b).rank


@cython.final
cdef class Frontier:
    def __cinit__(self, Position position not None, Circuit circuit not None):
        self.position, self.circuit = position, circuit
        self.notes = <Note*>zeroed(position.size, sizeof(Note))
        self.members = <int32_t*>zeroed(2 * position.size, sizeof(int32_t))
        self.slots = self.members + position.size

    def __dealloc__(self):
        free(self.boxes)
        free(self.notes)
        free(self.members)

    cdef int clear(self) except -1 nogil:
        self.visit += 1
        if self.visit == 0:
            memset(self.notes, 0, self.position.size * sizeof(Note))
            self.visit = 1
        self.box_count = self.member_count = 0
        self.add_box(0)  # for the circuit's EMPTY
        return 0

    cdef Box* add_box(self, int32_t size) except NULL nogil:
        grow(&self.boxes, &self.box_room, self.box_count + 1, sizeof(Box))
        cdef Box* box = self.boxes + self.box_count
        self.box_count += 1
        box.first, box.size, box.leaves, box.touch_count = self.member_count, size, 0, 0
        return box

    cdef int trace(self, int32_t clue) except -1 nogil:
        """Add the boxes of the connected stretch of frontier that has this clue.

        The sweep's cost grows with the clues begun but not finished, so the one to finish
        next is the one that has the fewest cells left.
        """
        cdef Py_ssize_t first = self.box_count
        cdef int32_t k, other, least
        self.slot_count = 0
        while clue:
            self.box_neighbours(clue)
            clue, least = 0, 9
            for k in range(self.slot_count):
                other = self.slots[k]
                if other and self.notes[other].room < least:
                    clue, least = other, self.notes[other].room
        return self.rearrange(first) if self.slot_count > NARROW else 0

    cdef int rearrange(self, Py_ssize_t first) except -1 nogil:
        """Keep the narrowest order of a stretch: as traced, by rows, or by columns.

        Tracing can run the long way along a band of clues, and leave all beside it unfinished.
        """
        cdef int32_t cell, stride = self.position.stride, narrowest = self.slot_count
        cdef int k, turn, order, best = 0
        cdef Py_ssize_t b
        for turn in range(1, 4):
            order = turn if turn < 3 else best
            for b in range(first, self.box_count):
                cell = self.members[self.boxes[b].first]
                self.boxes[b].rank = (
                    self.boxes[b].first if order == 0
                    else cell if order == 1
                    else cell % stride * (self.position.rows + 2) + cell // stride
                )
                for k in range(8):
                    if self.position.cells[cell + self.position.around[k]].kind == OPEN:
                        self.notes[cell + self.position.around[k]].visit = 0
            qsort(self.boxes + first, self.box_count - first, sizeof(Box), by_rank)
            self.slot_count = 0
            for b in range(first, self.box_count):
                self.touch_clues(self.boxes + b)
            if self.slot_count < narrowest:
                best, narrowest = order, self.slot_count
        return 0

    cdef int box_neighbours(self, int32_t clue) except -1 nogil:
        cdef const Cell* cells = self.position.cells
        cdef const int32_t* around = self.position.around
        cdef int32_t[8] found
        cdef uint32_t[8] clue_sets
        cdef uint32_t clue_set
        cdef int32_t cell
        cdef int k, n, count = 0
        cdef Box* box
        for k in range(8):
            cell = clue + around[k]
            if (cells[cell].kind == UNKNOWN) & (self.notes[cell].visit != self.visit):
                self.notes[cell].visit, clue_set = self.visit, 0
                for n in range(8):
                    clue_set |= <uint32_t>(cells[cell + around[n]].kind == OPEN) << WINDOW[n]
                found[count], clue_sets[count] = cell, clue_set << WINDOW[k]
                count += 1
        for k in range(count):
            clue_set = clue_sets[k]
            if clue_set:
                box = self.add_box(0)
                for n in range(k, count):
                    if clue_sets[n] == clue_set:
                        self.members[self.member_count + box.size], clue_sets[n] = found[n], 0
                        box.size += 1
                self.member_count += box.size
                self.touch_clues(box)
        return 0

    cdef int touch_clues(self, Box* box) except -1 nogil:
        cdef const Cell* cells = self.position.cells
        cdef int32_t[9] clues
        cdef int32_t clue, slot = 0
        cdef int k, enters, count = 0
        cdef Note* note
        for k in range(8):
            clues[count] = self.members[box.first] + self.position.around[k]
            count += cells[clues[count]].kind == OPEN
        for k in range(count):
            clue = clues[k]
            note, enters = self.notes + clue, 0
            if note.visit != self.visit:
                while slot < self.slot_count and self.slots[slot]:
                    slot += 1
                self.slots[slot], self.slot_count = clue, max(self.slot_count, slot + 1)
                note.visit, note.slot, note.room = self.visit, slot, cells[clue].unknown
                enters = cells[clue].number - cells[clue].mined
            note.room -= box.size
            box.touches[k] = Touch(note.slot, enters, note.room)
        box.touch_count = count
        for k in range(count):
            if box.touches[k].room == 0:
                self.slots[box.touches[k].slot] = 0
        return spend(self.circuit, 1 + self.slot_count // 4)

    cdef void list_inland(self) noexcept nogil:
        """List the cells of the last box, which touch no clue. Most counts do without."""
        cdef int32_t cell, count = self.member_count
        for cell in range(self.position.size):
            self.members[count] = cell
            count += (
                (self.position.cells[cell].kind == UNKNOWN) & (self.notes[cell].visit != self.visit)
            )
