# The search's transposition table: a hash table with linear probing, which compares whole keys.
#
# It starts small and doubles, so a short search has little to clear. An entry keeps its index.


cdef struct TableEntry:  # what is known of a set of layouts in which the player must guess
    int32_t losses  # with the best play there are at least these; -1 in a new entry
    bint exact  # whether there are no more


@cython.final
cdef class TranspositionTable:
    cdef Py_ssize_t words  # in a key
    cdef Py_ssize_t count  # of entries
    cdef Py_ssize_t mask  # how many slots are in use, a power of two, less 1
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef TableEntry* entries  # in the order in which they were added
    cdef uint32_t* keys  # of the entries, in the same order
    cdef int32_t* slots  # the index of an entry, or -1
    cdef Py_ssize_t entry_capacity, key_capacity, slot_capacity

    def __dealloc__(self):
        free(self.entries)
        free(self.keys)
        free(self.slots)

    cdef int clear(self, Py_ssize_t words) except -1 nogil:
        """Forget every entry, and take keys of this many words."""
        self.words, self.count = words, 0
        return self.resize(256)

    cdef int32_t find(self, const uint32_t* key) except -1 nogil:
        """Return the index of a key's entry, which is added if there is none."""
        if 2 * self.count > self.mask:
            self.resize(2 * (self.mask + 1))
        cdef int32_t* slot = probe_table(self, key)
        if slot[0] < 0:
            grow(&self.entries, &self.entry_capacity, self.count + 1, sizeof(TableEntry))
            grow(&self.keys, &self.key_capacity, (self.count + 1) * self.words, sizeof(uint32_t))
            self.entries[self.count] = TableEntry(-1, False)
            memcpy(self.keys + self.count * self.words, key, self.words * sizeof(uint32_t))
            slot[0] = <int32_t>self.count
            self.count += 1
        return slot[0]

    cdef int resize(self, Py_ssize_t size) except -1 nogil:
        cdef Py_ssize_t k
        grow(&self.slots, &self.slot_capacity, size, sizeof(int32_t))
        set_bytes(self.slots, -1, size * sizeof(int32_t), check_interrupt)
        self.mask = size - 1
        for k in range(self.count):
            probe_table(self, self.keys + k * self.words)[0] = <int32_t>k
            poll_after(&self.unpolled, self.words, check_interrupt)
        return 0


cdef inline int32_t* probe_table(TranspositionTable table, const uint32_t* key) noexcept nogil:
    """Return the slot that has this key, or else the empty one where it belongs."""
    cdef uint64_t mixed = 0
    cdef Py_ssize_t k, at
    for k in range(table.words):  # Fibonacci hashing: the factor is 2**64 over the golden ratio
        mixed = (mixed ^ (mixed >> 32) ^ key[k]) * 0x9E3779B97F4A7C15ULL
    at = (mixed >> 32) & table.mask
    while table.slots[at] >= 0 and memcmp(
        table.keys + table.slots[at] * table.words, key, table.words * sizeof(uint32_t)
    ):
        at = (at + 1) & table.mask
    return table.slots + at
