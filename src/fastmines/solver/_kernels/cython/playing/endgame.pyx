"""Exact play, by searching the game over every layout that is still possible."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastmines._kernels.cython.cells cimport MINE
from fastmines._kernels.cython.cpu cimport lowest_bit, pack
from fastmines._kernels.cython.rng cimport splitmix64

from ..counting.memory cimport allocate, zeroed


cdef enum:
    CELLS = 64  # the most that may be unknown, so that a word has a bit for each

cdef struct Layout:
    uint8_t[CELLS] shows  # what each unknown cell would show
    uint64_t[4] bits  # the same, a binary digit at a time
    uint64_t safe, hash

cdef struct Search:
    Layout* layouts
    uint64_t* solved  # a hash table: 48 bits of a set's hash, and 16 of its wins
    uint64_t mask
    int32_t budget, move


cdef int32_t best_endgame_move(
    Analysis analysis, const int32_t* cells, int32_t count, int32_t budget
) except -1 nogil:
    """Return the best of the unknown cells; 0 if any will do, or the budget runs out.

    There must be at most 64 of them, none safe, and fewer than 2**16 layouts.
    """
    cdef int32_t k, total = <int32_t>(analysis.layouts.value + 0.5)
    cdef Search search = Search(NULL, NULL, 63, budget, -1)
    cdef uint8_t* mines = NULL
    cdef uint16_t* stack = NULL  # of sets of layouts: each level clicks another cell
    while search.mask < 2 * <uint64_t>min(budget, 1 << min(total, 30)):
        search.mask = 2 * search.mask + 1
    try:
        mines = <uint8_t*>zeroed(analysis.position.size, 1)
        search.layouts = <Layout*>zeroed(total, sizeof(Layout))
        search.solved = <uint64_t*>zeroed(search.mask + 1, sizeof(uint64_t))
        stack = <uint16_t*>allocate((count + 2) * total, sizeof(uint16_t))
        analysis.frontier.list_inland()
        for k in range(total):
            analysis.write_layout((k + 0.5) / total, NULL, mines)
            describe(search.layouts + k, mines, cells, count, analysis.position.around)
            stack[k], search.layouts[k].hash = k, splitmix64(k)
        solve(&search, stack, total)
    finally:
        free(mines)
        free(search.layouts)
        free(search.solved)
        free(stack)
    return cells[search.move] if search.budget >= 0 and search.move >= 0 else 0


cdef inline void describe(
    Layout* layout, const uint8_t* mines, const int32_t* cells, int32_t count, const int32_t* around
) noexcept nogil:
    cdef uint8_t[CELLS] digits
    cdef uint8_t number
    cdef int k, n
    for k in range(count):
        number = 0
        for n in range(8):  # known mines add the same to every layout, so are left out
            number += mines[cells[k] + around[n]]
        layout.shows[k] = MINE if mines[cells[k]] else number
        layout.safe |= <uint64_t>(1 - mines[cells[k]]) << k
    for n in range(4):
        for k in range(CELLS):
            digits[k] = layout.shows[k] >> n & 1
        layout.bits[n] = pack(digits)


cdef int32_t solve(Search* search, uint16_t* chosen, int32_t count) noexcept nogil:
    """Return how many of the chosen layouts the best play wins."""
    cdef const Layout* layout
    cdef uint64_t[4] ones = [0, 0, 0, 0], zeros = [0, 0, 0, 0]
    cdef uint64_t at, free_moves, key = 0, always_safe = ~0ULL, telling = 0
    cdef int32_t k, n, wins
    for k in range(count):
        layout = search.layouts + chosen[k]
        key += layout.hash
        always_safe &= layout.safe
        for n in range(4):
            ones[n] |= layout.bits[n] & layout.safe
            zeros[n] |= ~layout.bits[n] & layout.safe
    for n in range(4):  # a cell that can show only one number is never worth a click
        telling |= ones[n] & zeros[n]
    free_moves = telling & always_safe
    if free_moves:
        return 2 if count == 2 else wins_after(search, lowest_bit(free_moves), chosen, count, 0)
    if not telling or search.budget < 0:
        return 1

    at = key & search.mask
    while search.solved[at]:
        if search.solved[at] >> 16 == key >> 16:
            return search.solved[at] & 0xFFFF
        at = (at + 1) & search.mask
    search.solved[at] = key | 0xFFFF  # to hold the place: no set is among its own parts
    search.budget -= 1
    wins = best_guess(search, chosen, count, telling)
    search.solved[at] = key >> 16 << 16 | wins
    return wins


cdef int32_t best_guess(
    Search* search, uint16_t* chosen, int32_t count, uint64_t cells
) noexcept nogil:
    """Try these cells, safest first; return the most wins, and set `move` to their cell."""
    cdef int32_t[CELLS] ranks  # the layouts survived, and then the earlier cell
    cdef int32_t k, n, cell, top, wins, options = 0, best = 1, move = -1
    while cells:
        cell, n = lowest_bit(cells), 0
        cells &= cells - 1
        for k in range(count):
            n += search.layouts[chosen[k]].shows[cell] != MINE
        ranks[options] = n * CELLS + CELLS - 1 - cell
        options += 1
    top = (count + 1) * CELLS
    while True:
        n = 0
        for k in range(options):
            n = max(n, ranks[k] if ranks[k] < top else 0)
        top, cell = n, CELLS - 1 - n % CELLS
        if top // CELLS <= best:
            search.move = move
            return best
        wins = wins_after(search, cell, chosen, count, best)
        if wins > best:
            best, move = wins, cell


cdef int32_t wins_after(
    Search* search, int32_t cell, uint16_t* chosen, int32_t count, int32_t to_beat
) noexcept nogil:
    """Return the wins after a click, or any figure up to `to_beat` if they are no more."""
    cdef uint16_t* part = chosen + count
    cdef int32_t[MINE + 1] sizes
    cdef int32_t k, number, found, possible
    memset(sizes, 0, sizeof(sizes))
    for k in range(count):
        sizes[search.layouts[chosen[k]].shows[cell]] += 1
    possible = count - sizes[MINE]
    for number in range(MINE):
        if sizes[number] > 1:
            found = 0
            for k in range(count):
                part[found] = chosen[k]
                found += search.layouts[chosen[k]].shows[cell] == number
            possible -= found - solve(search, part, found)
            if possible <= to_beat:
                break
    return possible
