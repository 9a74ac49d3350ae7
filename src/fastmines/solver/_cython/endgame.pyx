"""Exact play, by searching the game over every layout that is still possible."""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastmines._cython.rng cimport splitmix64

from .memory cimport allocate, zeroed


cdef enum:
    MINE = 255
    LANES = 16  # cells that are compared at once

cdef struct Search:
    uint8_t* numbers  # for each layout, what each unknown cell would show
    int32_t width  # of those rows
    uint64_t* solved  # a hash table: 48 bits of a set's hash, and 16 of its wins
    uint64_t mask
    int32_t budget, move


cdef int32_t best_endgame_move(
    Analysis analysis, const int32_t* cells, int32_t count, int32_t budget
) except -1 nogil:
    """Return the best of the unknown cells; 0 if any will do, or the budget runs out.

    There must be fewer than 2**16 layouts.
    """
    cdef int32_t layout, k, n, layouts = <int32_t>(analysis.layouts.value + 0.5)
    cdef Search search = Search(NULL, (count + LANES - 1) // LANES * LANES, NULL, 63, budget, -1)
    cdef uint8_t* mines = NULL
    cdef uint16_t* stack = NULL
    cdef uint8_t* row
    while search.mask < 2 * <uint64_t>min(budget, 1 << min(layouts, 30)):
        search.mask = 2 * search.mask + 1
    try:
        mines = <uint8_t*>zeroed(analysis.position.size, 1)
        search.numbers = <uint8_t*>zeroed(layouts, search.width)
        search.solved = <uint64_t*>zeroed(search.mask + 1, sizeof(uint64_t))
        # Each level of the search clicks another cell, and keeps its layouts and survivals.
        stack = <uint16_t*>allocate((count + 2) * (layouts + search.width), sizeof(uint16_t))
        analysis.frontier.list_inland()
        for layout in range(layouts):
            analysis.write_layout((layout + 0.5) / layouts, NULL, mines)
            stack[layout], row = layout, search.numbers + layout * search.width
            for k in range(count):
                for n in range(8):  # known mines add the same to every layout, so can be left out
                    row[k] += mines[cells[k] + analysis.position.around[n]]
                row[k] |= -mines[cells[k]]
        solve(&search, stack, layouts)
    finally:
        free(mines)
        free(search.numbers)
        free(search.solved)
        free(stack)
    return cells[search.move] if search.budget >= 0 and search.move >= 0 else 0


cdef int32_t solve(Search* search, uint16_t* layouts, int32_t count) noexcept nogil:
    """Return how many of the layouts the best play wins, and set `move` to its first."""
    cdef uint16_t* survivals = layouts + count
    cdef uint16_t most
    cdef uint64_t at, key = 0
    cdef int32_t k, cell, wins, best = 1, move = -1
    if search.budget < 0:
        return 1
    for k in range(count):
        key += splitmix64(layouts[k])
    at = key & search.mask
    while search.solved[at]:
        if search.solved[at] >> 16 == key >> 16:
            return search.solved[at] & 0xFFFF
        at = (at + 1) & search.mask
    search.solved[at] = key | 0xFFFF  # reserved: no set is among its own parts
    search.budget -= 1

    count_survivals(search, layouts, count, survivals)
    while True:
        most, cell = 0, 0
        for k in range(search.width):
            most = max(most, survivals[k])
        if most <= best:
            break
        while survivals[cell] != most:
            cell += 1
        survivals[cell] = 0
        wins = wins_after(search, cell, layouts, count, best)
        if wins > best:
            best, move = wins, cell
        if most == count:  # it costs nothing, so no move is better
            break
    search.solved[at], search.move = key >> 16 << 16 | best, move
    return best


cdef inline int32_t wins_after(
    Search* search, int32_t cell, uint16_t* layouts, int32_t count, int32_t to_beat
) noexcept nogil:
    """Return the wins after a click, or any figure up to `to_beat` if they are no more."""
    cdef const uint8_t* shown = search.numbers + cell
    cdef uint16_t* part = layouts + count + search.width
    cdef int32_t[10] sizes
    cdef int32_t k, number, found, possible, width = search.width
    memset(sizes, 0, sizeof(sizes))
    for k in range(count):
        sizes[min(shown[layouts[k] * width], 9)] += 1
    possible = count - sizes[9]
    for number in range(9):
        if sizes[number] > 1:
            found = 0
            for k in range(count):
                part[found] = layouts[k]
                found += shown[layouts[k] * width] == number
            possible -= found - solve(search, part, found)
            if possible <= to_beat:
                break
    return possible


cdef inline void count_survivals(
    const Search* search, const uint16_t* layouts, int32_t count, uint16_t* out
) noexcept nogil:
    """Count the layouts in which each cell is safe; 0 if it can show only one number."""
    cdef uint8_t[LANES] lowest
    cdef uint8_t[LANES] above_highest
    cdef uint16_t[LANES] safe
    cdef const uint8_t* row
    cdef uint8_t number, next_up
    cdef int32_t group, n, k
    for group in range(search.width // LANES):
        for k in range(LANES):
            lowest[k], above_highest[k], safe[k] = MINE, 0, 0
        for n in range(count):
            row = search.numbers + layouts[n] * search.width + group * LANES
            for k in range(LANES):
                number, next_up = row[k], row[k] + 1  # which takes a mine to the bottom
                lowest[k], above_highest[k] = min(lowest[k], number), max(above_highest[k], next_up)
                safe[k] += number != MINE
        for k in range(LANES):
            out[group * LANES + k] = safe[k] & -(above_highest[k] > lowest[k] + 1)
