# Every layout of a position, in groups of which at most one member can be won.
#
# Two layouts are *indistinguishable* if every cell that is safe in both shows the same number in
# both. A player then makes the same clicks in each until one is lost. The groups are a greedy cover
# of that relation by cliques.
#
# A layout is a row of bytes, so the loops over a block of cells compile to vector instructions.


cdef enum:
    LANES = 32  # cells in a block, which the loops over a set take at once
    CODES = 10  # a cell of a row holds 0 for a mine, and otherwise its number plus 1


@cython.final
cdef class Layouts:
    cdef int32_t count  # of layouts
    cdef int32_t cells  # in each
    cdef int32_t blocks  # in a row, whose end is padded with mines
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef uint8_t* rows  # one for each layout, with a code for each cell
    cdef int32_t* order  # the layouts, group after group; every set keeps to this order
    cdef int32_t* group_of  # by layout
    cdef int32_t* by_mines  # the layouts, as `sort` leaves them for `group`
    cdef uint64_t* bitsets  # for `group`
    cdef Py_ssize_t row_capacity, order_capacity, group_capacity, sorted_capacity, bitset_capacity

    def __dealloc__(self):
        free(self.rows)
        free(self.order)
        free(self.group_of)
        free(self.by_mines)
        free(self.bitsets)

    cdef int load(
        self, Analysis analysis, int32_t count, const int32_t* cells, int32_t cell_count
    ) except -1 nogil:
        """After `Analysis.count`, list the layouts. The cells must include every unknown one."""
        self.count, self.cells = count, cell_count
        self.blocks = max(1, (cell_count + LANES - 1) // LANES)
        grow(&self.rows, &self.row_capacity, <Py_ssize_t>count * self.blocks, LANES)
        grow(&self.order, &self.order_capacity, count, sizeof(int32_t))
        grow(&self.group_of, &self.group_capacity, count, sizeof(int32_t))
        grow(&self.by_mines, &self.sorted_capacity, count, sizeof(int32_t))
        self.read_rows(analysis, cells)
        self.sort()
        return self.group()

    cdef int read_rows(self, Analysis analysis, const int32_t* cells) except -1 nogil:
        """Fill `rows`. Known mines add the same to a number in every layout, so are left out."""
        cdef Py_ssize_t k, n, count = self.cells
        cdef uint8_t* mined = &analysis.mined[0]
        cdef const int32_t* around
        cdef const uint8_t* cell
        cdef uint8_t* row
        cdef uint8_t number
        cdef int32_t layout
        memset(mined, 0, analysis.knowledge.size)
        analysis.frontier.list_interior()
        for layout in range(self.count):  # Each has an equal share of 0 to 1. Take its middle.
            write_layout(analysis, (layout + 0.5) / self.count, NULL)
            row = row_of(self, layout)
            memset(row + (self.blocks - 1) * LANES, 0, LANES)
            for k in range(count):
                cell = mined + cells[k]
                around, number = around_of(analysis.knowledge, cells[k]), 0
                for n in range(8):
                    number += cell[around[n]]
                row[k] = (number + 1) * (1 - cell[0])
            poll_after(&self.unpolled, 8 * count, check_interrupt)
        return 0

    cdef int sort(self) except -1 nogil:
        """Fill `by_mines`, in an order that does not depend on how the layouts were counted.

        This is a radix sort: from the last cell to the first, those with a mine go to the back.
        """
        cdef int32_t* front = self.by_mines
        cdef int32_t* back = self.order  # which is not yet in use
        cdef int32_t k, cell, layout, safe, count = self.count
        cdef Py_ssize_t width = self.blocks * LANES
        for k in range(count):
            front[k] = k
        for cell in range(self.cells - 1, -1, -1):
            safe = 0
            for k in range(count):
                layout = front[k]
                front[safe] = back[k - safe] = layout  # without a branch; only one is kept
                safe += self.rows[layout * width + cell] != 0
            memcpy(front + safe, back, (count - safe) * sizeof(int32_t))
            poll_after(&self.unpolled, count, check_interrupt)
        return 0

    cdef int group(self) except -1 nogil:
        """Make each group of the first layout left, and then of every later one that still fits."""
        # Bit k of a bitset stands for by_mines[k]. There is one for each code of each cell.
        cdef Py_ssize_t k, cell, code, word, start = 0, words = (self.count + 63) // 64
        cdef Py_ssize_t size = (<Py_ssize_t>self.cells * CODES + 2) * words
        grow(&self.bitsets, &self.bitset_capacity, size, sizeof(uint64_t))
        set_bytes(self.bitsets, 0, size * sizeof(uint64_t), check_interrupt)
        cdef uint64_t* left = self.bitsets  # the layouts that are in no group yet
        cdef uint64_t* fitting = left + words  # those of them that fit the group in hand
        cdef uint64_t* showing = fitting + words  # by cell and code, the layouts that have it
        cdef uint64_t* fits
        cdef const uint8_t* row
        cdef const uint8_t* previous
        cdef int32_t layout, placed = 0, group = 0
        cdef uint64_t bit
        for k in range(self.count):
            row, bit = row_of(self, self.by_mines[k]), 1ULL << (k % 64)
            left[k // 64] |= bit
            for cell in range(self.cells):
                showing[(cell * CODES + row[cell]) * words + (k // 64)] |= bit
            poll_after(&self.unpolled, self.cells, check_interrupt)
        for cell in range(self.cells):  # a mine fits with any number
            fits = showing + cell * CODES * words
            for code in range(1, CODES):
                for k in range(words):
                    fits[code * words + k] |= fits[k]

        while placed < self.count:
            while not left[start]:
                start += 1
            memcpy(fitting + start, left + start, (words - start) * sizeof(uint64_t))
            previous = NULL
            for word in range(start, words):
                while fitting[word]:
                    layout = self.by_mines[64 * word + lowest_bit(fitting[word])]
                    bit = 1ULL << lowest_bit(fitting[word])
                    left[word] -= bit
                    fitting[word] -= bit
                    self.order[placed], self.group_of[layout] = layout, group
                    placed += 1
                    row = row_of(self, layout)
                    # Keep those that show the same in this one's safe cells. A cell that was safe
                    # in the previous member too has had its turn.
                    for cell in range(self.cells):
                        if row[cell] and not (previous and previous[cell]):
                            fits = showing + (cell * CODES + row[cell]) * words
                            for k in range(word, words):
                                fitting[k] &= fits[k]
                    previous = row
                    poll_after(&self.unpolled, self.cells * words, check_interrupt)
            group += 1
        return 0

    cdef int32_t free_cell(
        self, const int32_t* members, int32_t size, uint32_t* safe
    ) noexcept nogil:
        """Return the first cell that is safe in a set and can show two numbers, or -1.

        If there is none, `safe` has a word for each block, with a bit for each safe cell.
        """
        cdef uint8_t[LANES] codes, least, most
        cdef uint8_t[64] flags  # LANES of "is free", and then LANES of "is safe"
        cdef Py_ssize_t block, k, lane
        cdef uint64_t bits
        for block in range(self.blocks):
            memset(least, 255, LANES)
            memset(most, 0, LANES)
            for k in range(size):
                # Without this copy GCC would fuse two rounds of the loop, and not vectorise them.
                memcpy(codes, row_of(self, members[k]) + block * LANES, LANES)
                for lane in range(LANES):
                    least[lane] = min(least[lane], codes[lane])
                    most[lane] = max(most[lane], codes[lane])
            for lane in range(LANES):
                flags[lane] = (least[lane] != 0) & (least[lane] != most[lane])
                flags[LANES + lane] = least[lane] != 0
            bits = pack(flags)
            if <uint32_t>bits:
                return <int32_t>block * LANES + lowest_bit(bits)
            safe[block] = bits >> LANES
        return -1

    cdef int32_t count_survivors(
        self, const int32_t* members, int32_t size, int32_t* survivors, uint8_t* is_live
    ) noexcept nogil:
        """Return how many groups a set has, and fill two arrays by cell, padding included.

        They are the groups that have a layout in which the cell is safe, and whether it can show
        two numbers.
        """
        cdef uint8_t[LANES] codes, least, most, alive, counts
        cdef uint8_t same_group, is_safe, counted, number
        cdef Py_ssize_t block, first, k, lane
        cdef int32_t group, groups = 0
        memset(survivors, 0, self.blocks * LANES * sizeof(int32_t))
        for block in range(self.blocks):
            memset(least, 255, LANES)
            memset(most, 0, LANES)
            memset(alive, 0, LANES)  # whether the group in hand has been counted
            group, groups = -1, 0
            for first in range(0, size, 255):  # as many as a byte can count
                memset(counts, 0, LANES)
                for k in range(first, min(first + 255, size)):
                    memcpy(codes, row_of(self, members[k]) + block * LANES, LANES)
                    same_group = self.group_of[members[k]] == group
                    group = self.group_of[members[k]]
                    groups += 1 - same_group
                    for lane in range(LANES):
                        number = codes[lane] - 1  # a mine wraps round to 255
                        least[lane] = min(least[lane], number)
                        most[lane] = max(most[lane], codes[lane])
                        is_safe = codes[lane] != 0
                        counted = alive[lane] & same_group
                        alive[lane] = counted | is_safe
                        counts[lane] += alive[lane] - counted
                for lane in range(LANES):
                    survivors[block * LANES + lane] += counts[lane]
            for lane in range(LANES):  # `least` is a number, and `most` is a code, which is 1 more.
                is_live[block * LANES + lane] = least[lane] + 1 < most[lane]
        return groups


cdef inline uint8_t* row_of(Layouts layouts, Py_ssize_t layout) noexcept nogil:
    return layouts.rows + layout * layouts.blocks * LANES
