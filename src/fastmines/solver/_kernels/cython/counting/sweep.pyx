"""Counting the layouts of a stretch of frontier, a box at a time.

Partial layouts that have the same number of mines, and leave the same need at each
unfinished clue, can be completed in the same ways: they share a node. Its key holds the
mines in 32 bits, and then 4 bits for each slot.
"""

cimport cython
from libc.stdlib cimport free
from libc.string cimport memset

from .circuit cimport EMPTY, NO_TERM, add_node, add_term, spend
from .frontier cimport Touch
from .memory cimport grow
from .scaled_float cimport wide


cdef enum:
    FIRST_SLOT = 8

cdef double[9] FACTORIALS = [1, 1, 2, 6, 24, 120, 720, 5040, 40320]


cdef inline int32_t node_for_key(Sweep sweep, Py_ssize_t words) except -1 nogil:
    """Find or add the node of the key that lies just past the new layer's keys."""
    cdef const uint64_t* key = sweep.new_keys + sweep.layer.count * words
    cdef uint64_t at = 0, differs
    cdef int64_t k
    cdef Py_ssize_t w
    for w in range(words):
        at = (at ^ key[w] ^ key[w] >> 29) * 0x9E3779B97F4A7C15ULL
    at >>= 32
    while sweep.table[at & sweep.mask] >= sweep.epoch:
        k, differs = sweep.table[at & sweep.mask] - sweep.epoch, 0
        for w in range(words):
            differs |= key[w] ^ sweep.new_keys[k * words + w]
        if not differs:
            return sweep.layer.first + <int32_t>k
        at += 1
    sweep.table[at & sweep.mask] = sweep.epoch + sweep.layer.count
    sweep.layer.count += 1
    return add_node(sweep.circuit, <int32_t>key[0], wide(0, 0), NO_TERM)


cdef inline int cross_box(
    Sweep sweep, Layer layer, const Box* box, Py_ssize_t words
) except -1 nogil:
    cdef const uint64_t* key
    cdef uint64_t* new_key
    cdef Touch touch
    cdef int32_t node, after
    cdef Py_ssize_t w
    cdef int k, slot, need, mines, fewest, most
    for node in range(layer.count):
        key, fewest, most = sweep.keys + node * words, 0, box.size
        for k in range(box.touch_count):
            touch = box.touches[k]
            slot = touch.slot + FIRST_SLOT
            need = (key[slot >> 4] >> 4 * (slot & 15) & 15) + touch.enters
            fewest, most = max(fewest, need - touch.room), min(most, need)
        for mines in range(fewest, most + 1):
            new_key = sweep.new_keys + sweep.layer.count * words
            for w in range(words):
                new_key[w] = key[w] + sweep.keys[(layer.count + 1) * words + w]
                new_key[w] -= mines * sweep.keys[layer.count * words + w]
            after = node_for_key(sweep, words)
            add_term(sweep.circuit, after, layer.first + node, box.first_leaf + mines)
            spend(sweep.circuit, words)
    return 0


@cython.final
cdef class Sweep:
    def __cinit__(self, Circuit circuit not None):
        self.circuit, self.epoch = circuit, 1

    def __dealloc__(self):
        free(self.keys)
        free(self.new_keys)
        free(self.table)

    cdef int stretch(self, Box* boxes, Py_ssize_t first, Py_ssize_t end, int slots) except -1 nogil:
        """Make a node for each number of mines that these boxes can hold together."""
        cdef Layer layer = Layer(EMPTY, 1)
        cdef Py_ssize_t b
        cdef int mines, size
        cdef double ways
        self.words = (FIRST_SLOT + slots + 15) // 16
        grow(&self.keys, &self.key_room, 3 * self.words, sizeof(uint64_t))
        memset(self.keys, 0, self.words * sizeof(uint64_t))
        for b in range(first, end):
            size = boxes[b].size
            boxes[b].first_leaf, boxes[b].leaves = <int32_t>self.circuit.node_count, size + 1
            for mines in range(size + 1):
                ways = FACTORIALS[size] / (FACTORIALS[mines] * FACTORIALS[size - mines])
                add_node(self.circuit, mines, wide(ways, 0), ~<int32_t>b)
            self.cross(layer, boxes + b)
            layer = self.layer
            self.keys, self.new_keys = self.new_keys, self.keys
            self.key_room, self.new_key_room = self.new_key_room, self.key_room
        return 0

    cdef int cross(self, Layer layer, const Box* box) except -1 nogil:
        """Make the next layer, from every count of mines in a box that its clues allow."""
        # What one mine takes from a key and what the new clues add, kept after the keys.
        cdef uint64_t* per_mine = self.keys + layer.count * self.words
        cdef uint64_t* entering = per_mine + self.words
        cdef Py_ssize_t w
        cdef int k, slot
        for w in range(self.words):
            per_mine[w] = entering[w] = 0
        per_mine[0] -= 1
        for k in range(box.touch_count):
            slot = box.touches[k].slot + FIRST_SLOT
            per_mine[slot >> 4] += 1ULL << 4 * (slot & 15)
            entering[slot >> 4] += <uint64_t>box.touches[k].enters << 4 * (slot & 15)
        self.begin_layer(<Py_ssize_t>layer.count * (box.size + 1))
        if self.words == 1:  # nearly always, so it is worth a copy without the loops over words
            return cross_box(self, layer, box, 1)
        return cross_box(self, layer, box, self.words)

    cdef int combine(self, Layer first, Layer second, int32_t most) except -1 nogil:
        """Join two parts that share no clue: a node for each total up to `most` mines."""
        cdef int32_t a, b, mines
        self.words = 1
        self.begin_layer(min(<Py_ssize_t>first.count * second.count, max(most, 0) + 1))
        for a in range(first.first, first.first + first.count):
            spend(self.circuit, second.count)
            for b in range(second.first, second.first + second.count):
                mines = self.circuit.nodes[a].mines + self.circuit.nodes[b].mines
                if mines <= most:
                    self.new_keys[self.layer.count] = mines
                    add_term(self.circuit, node_for_key(self, 1), a, b)
        return 0

    cdef int begin_layer(self, Py_ssize_t most) except -1 nogil:
        """Make room for up to `most` nodes, or as many as the work limit leaves."""
        cdef Py_ssize_t size = 64, room = self.table_room
        most = min(most, (self.circuit.max_work - self.circuit.work) // self.words + 1)
        while size < 2 * most:
            size *= 2
        grow(&self.new_keys, &self.new_key_room, (most + 2) * self.words, sizeof(uint64_t))
        grow(&self.table, &self.table_room, size, sizeof(int64_t))
        if self.table_room > room:
            memset(self.table + room, 0, (self.table_room - room) * sizeof(int64_t))
        self.epoch += self.layer.count
        self.mask, self.layer = size - 1, Layer(<int32_t>self.circuit.node_count, 0)
        return 0
