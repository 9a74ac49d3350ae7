# Counting the layouts of a component, by dynamic programming over a path decomposition.
#
# The sweep takes one box at a time. Partial layouts that have the same number of mines, and leave
# the same need at each unfinished clue, can be completed in the same ways, so they share a node.
#
# A node's key packs that state into hexadecimal digits: eight for the mines, and then one for the
# need in each slot, running on into further words if there are over eight slots. One addition then
# updates every field. Here a box gets one mine. It touches the clue in slot 0, which needs 2, and
# is the first to touch a clue that needs 3, in slot 1:
#
#                        slot 1   slot 0    mines
#       key                 0        2     00000005
#     + entering            3        0     00000000
#     - 1 * per_mine        1        1           -1
#     = new key             2        1     00000006
#
# No need goes below 0, so no digit borrows. A finished clue needs 0, which clears its slot.


cdef struct Layer:  # the states between one box and the next
    int32_t first, count  # a range of the circuit's nodes

cdef enum:
    FIRST_SLOT = 8  # the digit of slot 0

cdef double[9] FACTORIALS = [1, 1, 2, 6, 24, 120, 720, 5040, 40320]


cdef inline int word_of(int slot) noexcept nogil:
    """Return which word of a key holds a slot's digit."""
    return (FIRST_SLOT + slot) >> 4


cdef inline int shift_of(int slot) noexcept nogil:
    """Return the lowest bit of a slot's digit, within its word."""
    return 4 * ((FIRST_SLOT + slot) & 15)


cdef inline int32_t node_for_key(Sweep sweep, Py_ssize_t words) except -1 nogil:
    """Find or add the node of the key that lies just past the new layer's keys."""
    cdef const uint64_t* key = sweep.new_keys + sweep.layer.count * words
    cdef uint64_t at = 0, differs
    cdef int64_t k
    cdef Py_ssize_t w
    # This is Fibonacci hashing, with linear probing. A product carries bits only upwards,
    # so the slots are first folded into the low half.
    for w in range(words):
        at = (at ^ key[w] ^ (key[w] >> 29)) * 0x9E3779B97F4A7C15ULL
    at >>= 32
    while sweep.table[at & sweep.mask] >= sweep.epoch:
        k = sweep.table[at & sweep.mask] - sweep.epoch
        differs = 0
        for w in range(words):
            differs |= key[w] ^ sweep.new_keys[k * words + w]
        if not differs:
            return sweep.layer.first + <int32_t>k
        at += 1
    sweep.table[at & sweep.mask] = sweep.epoch + sweep.layer.count
    sweep.layer.count += 1
    return add_node(sweep.circuit, <int32_t>key[0], scaled_float(0, 0), NO_TERM)


cdef inline int add_transitions(
    Sweep sweep, Layer layer, const Box* box, Py_ssize_t words
) except -1 nogil:
    """Add a term for each node of a layer and each count of mines that the box may then hold."""
    cdef const uint64_t* entering = sweep.deltas
    cdef const uint64_t* per_mine = sweep.deltas + words
    cdef const uint64_t* key
    cdef uint64_t* new_key
    cdef Link link
    cdef int32_t node, after
    cdef Py_ssize_t w
    cdef int k, need, mines, fewest, most
    for node in range(layer.count):
        key = sweep.keys + node * words
        # No clue may get more mines than it needs, or be left needing more than it has cells.
        fewest = 0
        most = box.size
        for k in range(box.link_count):
            link = box.links[k]
            w = 0 if words == 1 else word_of(link.slot)
            need = ((key[w] >> shift_of(link.slot)) & 15) + link.initial_need
            fewest = max(fewest, need - link.cells_left)
            most = min(most, need)
        for mines in range(fewest, most + 1):
            new_key = sweep.new_keys + sweep.layer.count * words
            for w in range(words):
                new_key[w] = key[w] + entering[w] - mines * per_mine[w]
            after = node_for_key(sweep, words)
            add_term(sweep.circuit, after, layer.first + node, box.first_leaf + mines)
            add_work(sweep.circuit, words)
    return 0


@cython.final
cdef class Sweep:
    cdef Circuit circuit  # where the nodes and terms go
    cdef Layer layer  # the one being made, and the result of `count_component` and `combine`
    cdef bint by_mines  # whether states differ by their mines; if not, all count as having 0
    cdef Py_ssize_t words  # in a key
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef uint64_t* keys  # of the nodes of the previous layer, in order
    cdef uint64_t* new_keys  # of the nodes of `layer`
    cdef Py_ssize_t key_capacity, new_key_capacity
    cdef uint64_t* deltas  # two keys: what a box's new clues add, and what each mine takes
    cdef Py_ssize_t delta_capacity
    cdef int64_t* table  # a hash table of `epoch + k`, for each node k of `layer`
    cdef Py_ssize_t table_capacity
    cdef int64_t epoch  # entries below it are of earlier layers, so the table needs no clearing
    cdef uint64_t mask  # the size of the table in use, a power of two, less 1

    def __cinit__(self, Circuit circuit not None):
        self.circuit = circuit
        self.epoch = 1

    def __dealloc__(self):
        self.release()

    cdef void release(self) noexcept nogil:
        discard(&self.keys, &self.key_capacity)
        discard(&self.new_keys, &self.new_key_capacity)
        discard(&self.deltas, &self.delta_capacity)
        discard(&self.table, &self.table_capacity)

    cdef int count_component(
        self, Box* boxes, Py_ssize_t first, Py_ssize_t end, int slots
    ) except -1 nogil:
        """Make a node for each number of mines that these boxes can hold together."""
        cdef Layer layer = Layer(EMPTY, 1)
        cdef Py_ssize_t b
        cdef int mines, size
        cdef double ways
        self.words = (FIRST_SLOT + slots + 15) // 16
        grow(&self.keys, &self.key_capacity, self.words, sizeof(uint64_t))
        grow(&self.deltas, &self.delta_capacity, 2 * self.words, sizeof(uint64_t))
        memset(self.keys, 0, self.words * sizeof(uint64_t))
        for b in range(first, end):
            size = boxes[b].size
            boxes[b].first_leaf = <int32_t>self.circuit.node_count
            boxes[b].leaves = size + 1
            for mines in range(size + 1):
                ways = FACTORIALS[size] / (FACTORIALS[mines] * FACTORIALS[size - mines])
                add_node(self.circuit, mines, scaled_float(ways, 0), ~<int32_t>b)
            self.advance(layer, boxes + b)
            layer = self.layer
            self.keys, self.new_keys = self.new_keys, self.keys
            self.key_capacity, self.new_key_capacity = self.new_key_capacity, self.key_capacity
        return 0

    cdef int advance(self, Layer layer, const Box* box) except -1 nogil:
        """Make the next layer, from every count of mines in a box that its clues allow."""
        cdef uint64_t* entering = self.deltas
        cdef uint64_t* per_mine = self.deltas + self.words
        cdef Py_ssize_t w
        cdef int k, slot
        for w in range(self.words):
            per_mine[w] = entering[w] = 0
        per_mine[0] -= self.by_mines  # it is subtracted, so this adds to the mines
        for k in range(box.link_count):
            slot = box.links[k].slot
            per_mine[word_of(slot)] += 1ULL << shift_of(slot)
            entering[word_of(slot)] += (<uint64_t>box.links[k].initial_need) << shift_of(slot)
        self.begin_layer(<Py_ssize_t>layer.count * (box.size + 1))
        if self.words == 1:  # nearly always, so it is worth a copy without the loops over words
            return add_transitions(self, layer, box, 1)
        return add_transitions(self, layer, box, self.words)

    cdef int combine(self, Layer first, Layer second, int32_t most) except -1 nogil:
        """Convolve two parts that share no clue: a node for each total up to `most` mines."""
        cdef int32_t a, b, mines
        self.words = 1
        self.begin_layer(min(<Py_ssize_t>first.count * second.count, max(most, 0) + 1))
        for a in range(first.first, first.first + first.count):
            add_work(self.circuit, second.count)
            for b in range(second.first, second.first + second.count):
                mines = self.circuit.nodes[a].mines + self.circuit.nodes[b].mines
                if mines <= most:
                    self.new_keys[self.layer.count] = mines
                    add_term(self.circuit, node_for_key(self, 1), a, b)
        return 0

    cdef int begin_layer(self, Py_ssize_t most) except -1 nogil:
        """Allocate for up to `most` nodes, or as many as the work limit leaves."""
        cdef Py_ssize_t size = 64, old_capacity = self.table_capacity
        most = min(most, (self.circuit.max_work - self.circuit.work) // self.words + 1)
        while size < 2 * most:
            size *= 2
        # A key is written past the last one before it is looked up, hence the spare.
        grow(&self.new_keys, &self.new_key_capacity, (most + 1) * self.words, sizeof(uint64_t))
        grow(&self.table, &self.table_capacity, size, sizeof(int64_t))
        if self.table_capacity > old_capacity:
            memset(
                self.table + old_capacity, 0, (self.table_capacity - old_capacity) * sizeof(int64_t)
            )
        self.epoch += self.layer.count
        self.mask = size - 1
        self.layer = Layer(<int32_t>self.circuit.node_count, 0)
        return 0
