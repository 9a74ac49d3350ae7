"""Exact play, by searching the game over every layout that is still possible.

This is expectimax with branch and bound. A state is a set of layouts, held as the range `first`
to `end` of a stack, and a click splits it by the number that would show. A transposition table,
with Zobrist hashing, remembers the sets that have been solved.
"""

cimport cython
from libc.string cimport memset

from fastmines._kernels.cython.cells cimport MINE
from fastmines._kernels.cython.cpu cimport lowest_bit, pack
from fastmines._kernels.cython.rng cimport splitmix64

from ..counting.buffer cimport zeros


# An entry of the transposition table is one word, and 0 if it is empty:
#
#      63                               16 15        0
#     [ the top 48 bits of the set's hash |  its wins ]
cdef enum:
    WIN_BITS = 16
    WIN_MASK = 0xFFFF

cdef enum:
    CELLS = MOST_ENDGAME_CELLS

cdef const char* LAYOUT_FORMAT = "(64)B(4)QQQ"  # the fields of a Layout, for the buffer protocol


@cython.final
cdef class Endgame:
    def __cinit__(self, Analysis analysis not None):
        self.analysis = analysis
        self.layouts = zeros(0, sizeof(Layout), LAYOUT_FORMAT)
        self.stack = zeros(0, sizeof(uint16_t), "H")
        self.solved = zeros(0, sizeof(uint64_t), "Q")

    cdef int32_t best_move(
        self, const int32_t[::1] cells, int32_t count, int32_t budget
    ) except -1 nogil:
        """Return the best of the unknown cells; 0 if any will do, or the budget runs out.

        None of them may be safe, and they and the layouts must be within the limits in `settings`.
        """
        cdef int32_t k, total = <int32_t>(self.analysis.layouts.value + 0.5)
        self.budget = budget
        self.move = -1
        # The table stays half empty: each entry takes one of the budget, and is another subset.
        self.mask = 63
        while self.mask < 2 * <uint64_t>min(budget, 1 << min(total, 30)):
            self.mask = 2 * self.mask + 1
        # Each depth of the search clicks another cell, and pushes at most every layout.
        self.reserve(total, (count + 2) * total, self.mask + 1)
        memset(&self.solved[0], 0, (self.mask + 1) * sizeof(uint64_t))
        memset(&self.analysis.mined[0], 0, self.analysis.mined.shape[0])

        self.analysis.frontier.list_inland()
        for k in range(total):
            self.analysis.write_layout((k + 0.5) / total, NULL)
            self.read_layout(k, cells, count)
            self.stack[k] = k
        self.solve(0, total)
        return cells[self.move] if self.budget >= 0 and self.move >= 0 else 0

    cdef int reserve(self, Py_ssize_t layouts, Py_ssize_t stack, Py_ssize_t solved) except -1 nogil:
        """Ensure that the arrays are this long. They only grow, so the GIL is seldom taken."""
        if (
            layouts > self.layouts.shape[0]
            or stack > self.stack.shape[0]
            or solved > self.solved.shape[0]
        ):
            layouts = max(layouts, self.layouts.shape[0])
            stack = max(stack, self.stack.shape[0])
            with gil:
                self.layouts = zeros(layouts, sizeof(Layout), LAYOUT_FORMAT)
                self.stack = zeros(stack, sizeof(uint16_t), "H")
                if solved > self.solved.shape[0]:
                    self.solved = zeros(solved, sizeof(uint64_t), "Q")
        return 0

    cdef void read_layout(self, int32_t index, const int32_t[::1] cells, int count) noexcept nogil:
        """Fill one of `layouts` from the analysis's `mined`."""
        cdef const int32_t* around = self.analysis.knowledge.around
        cdef Layout* layout = &self.layouts[index]
        cdef uint8_t[CELLS] digits
        cdef uint8_t number, mined
        cdef int k, n
        memset(layout, 0, sizeof(Layout))
        layout.hash = splitmix64(index)
        for k in range(count):
            mined = self.analysis.mined[cells[k]]
            number = 0
            for n in range(8):  # known mines add the same to every layout, so are left out
                number += self.analysis.mined[cells[k] + around[n]]
            layout.numbers[k] = MINE if mined else number
            layout.safe |= (<uint64_t>(1 - mined)) << k
        for n in range(4):
            for k in range(CELLS):
                digits[k] = (layout.numbers[k] >> n) & 1
            layout.planes[n] = pack(digits)

    cdef int32_t solve(self, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
        """Return how many of a set's layouts the best play wins."""
        cdef const Layout* layout
        cdef uint64_t[4] seen_one = [0, 0, 0, 0], seen_zero = [0, 0, 0, 0]
        cdef uint64_t at, free_moves
        cdef uint64_t key = 0, always_safe = ~0ULL, informative = 0
        cdef Py_ssize_t k
        cdef int32_t n, wins
        # Only a cell that can show two different numbers is worth a click. Those numbers differ
        # in some bit, so the planes find all such cells at once. For two layouts:
        #
        #                      numbers     plane 0     plane 1     safe
        #     one layout       1 2 * 1     1 0 . 1     0 1 . 0     1 1 0 1
        #     the other        1 3 2 *     1 1 0 .     0 1 1 .     1 1 1 0
        #     seen 0 and 1                 0 1 0 0     0 0 0 0     (a mine's bits are ignored)
        for k in range(first, end):
            layout = &self.layouts[self.stack[k]]
            key += layout.hash
            always_safe &= layout.safe
            for n in range(4):
                seen_one[n] |= layout.planes[n] & layout.safe
                seen_zero[n] |= (~layout.planes[n]) & layout.safe
        for n in range(4):
            informative |= seen_one[n] & seen_zero[n]
        free_moves = informative & always_safe
        if free_moves:  # a safe click costs nothing, so no move is better
            return 2 if end - first == 2 else self.wins_after(lowest_bit(free_moves), first, end, 0)
        if not informative or self.budget < 0:
            return 1

        at = key & self.mask
        while self.solved[at]:
            if (self.solved[at] >> WIN_BITS) == (key >> WIN_BITS):
                return self.solved[at] & WIN_MASK
            at = (at + 1) & self.mask
        # This holds the place. The search below meets only smaller sets, so never reads it.
        self.solved[at] = key | WIN_MASK
        self.budget -= 1
        wins = self.best_guess(first, end, informative)
        self.solved[at] = ((key >> WIN_BITS) << WIN_BITS) | wins
        return wins

    cdef int32_t best_guess(self, Py_ssize_t first, Py_ssize_t end, uint64_t cells) noexcept nogil:
        """Try these cells, safest first; return the most wins, and set `move` to their cell."""
        # A rank is survivals * 64 + (63 - cell), so the largest is the safest cell, and of equals
        # the first. If cell 2 is safe in 5 layouts, its rank is 5 * 64 + 61.
        cdef int32_t[CELLS] ranks
        cdef int32_t cell, survivals, rank, last_rank, wins
        cdef int32_t options = 0, best = 1, move = -1
        cdef Py_ssize_t k
        while cells:
            cell = lowest_bit(cells)
            cells &= cells - 1  # clears that bit
            survivals = 0
            for k in range(first, end):
                survivals += self.layouts[self.stack[k]].numbers[cell] != MINE
            ranks[options] = survivals * CELLS + (CELLS - 1 - cell)
            options += 1

        # Few cells are tried before the bound ends the loop, so selection beats sorting.
        last_rank = <int32_t>(end - first + 1) * CELLS
        while True:
            rank = 0
            for k in range(options):
                rank = max(rank, ranks[k] if ranks[k] < last_rank else 0)
            if rank // CELLS <= best:  # a click wins no more layouts than it survives
                self.move = move
                return best
            last_rank = rank
            cell = CELLS - 1 - (rank % CELLS)
            wins = self.wins_after(cell, first, end, best)
            if wins > best:
                best, move = wins, cell

    cdef int32_t wins_after(
        self, int32_t cell, Py_ssize_t first, Py_ssize_t end, int32_t to_beat
    ) noexcept nogil:
        """Return the wins after a click, or any figure up to `to_beat` if they are no more."""
        cdef int32_t[MINE + 1] sizes  # how many layouts show each number
        cdef int32_t number, possible
        cdef Py_ssize_t k, top
        cdef uint16_t index
        memset(sizes, 0, sizeof(sizes))
        for k in range(first, end):
            sizes[self.layouts[self.stack[k]].numbers[cell]] += 1
        possible = <int32_t>(end - first) - sizes[MINE]
        for number in range(MINE):
            if sizes[number] > 1:  # a lone layout is always won
                top = end
                for k in range(first, end):
                    index = self.stack[k]
                    self.stack[top] = index
                    top += self.layouts[index].numbers[cell] == number
                possible -= sizes[number] - self.solve(end, top)
                if possible <= to_beat:
                    break
        return possible
