"""ZiNi, the greedy estimate of Zimmermann and Nikolaus, with premiums that are updated locally.

A number's premium is the clicks that chording it saves: the unopened 3BV units in its 3x3 block,
less its unflagged mines, the chord, and the reveal if it is hidden. The player takes the highest
until all are negative. None can rise after that, so ZiNi is the 3BV less the premiums taken.

Ties go to the first cell in row order, so the board is laid out and played in each of its eight
symmetries. A premium is a byte, and a chord updates a row of them with one addition (SWAR).
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ..common.cells cimport MINE
from ..common.interrupt cimport poll_after, set_bytes
from ..common.runtime cimport check_interrupt, use_avx2
from .symmetry cimport TRANSPOSED, Symmetry, index_of, nth_symmetry, place_at, reflect, transpose
from .tournament cimport (
    Tournament, first_largest, note_all_changed, note_change, release_tournament,
    reserve_tournament,
)
from .units cimport (
    Place, Units, find_units, is_lone_number, is_number, release_units, reserve_units, walled,
    walled_size,
)


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(least_zini)"""
    int least_zini_avx2(void* job) except -1

cdef enum:  # a cell's state is a sum of these
    HIDDEN_NUMBER = 1
    LONE_NUMBER = 2  # and hidden, so that it is an unopened unit
    UNFLAGGED_MINE = 4
    UNOPENED_OPENING = 8  # for each one that the number borders

cdef enum:
    BREAK_EVEN = 128  # the byte for a premium of 0
    NO_NUMBER = 64  # where other cells start: updates move a byte by less than 16
    THREE_CELLS = 0x010101  # the lowest bit of three bytes
    PIECE = 4096  # cells that a vectorised loop takes at a time, with a poll between
    CHORD_CELLS = 1024  # a chord takes about as long as other kernels take for so many cells

cdef struct Player:  # scratch for playing any number of grids of one shape
    Units units  # the board
    uint8_t* first_states  # before any click, laid out as `units` is, or transposed
    uint8_t* first_premiums  # likewise
    Symmetry symmetry  # the layout of the next two
    uint8_t* states  # in the game in hand
    Tournament premiums  # likewise
    uint8_t* is_open  # by label: whether that opening is
    Py_ssize_t unpolled  # the work since the last poll
    int64_t clicks  # the result


cdef inline int add_work(Player* player, Py_ssize_t cells) except -1 nogil:
    return poll_after(&player.unpolled, cells, check_interrupt)


cdef inline int64_t set_up(Player* player) except -1 nogil:
    """Write the first states and premiums; return the 3BV."""
    cdef Units units = player.units  # a copy, which no store to a byte can alias
    cdef uint8_t* states = player.first_states
    cdef uint8_t* premiums = player.first_premiums
    cdef Py_ssize_t k, cell, piece, first = walled(units.stride, 0, 0)
    cdef Py_ssize_t end = walled(units.stride, units.rows, 0)
    cdef int64_t bbbv = units.openings
    cdef uint8_t lone, premium
    for piece in range(units.size // PIECE + 1):
        for cell in range(piece * PIECE, min((piece + 1) * PIECE, units.size)):
            lone = is_lone_number(&units, cell)
            states[cell] = is_number(units.board[cell]) * HIDDEN_NUMBER + lone * LONE_NUMBER
            states[cell] += (units.board[cell] == MINE) * UNFLAGGED_MINE
            bbbv += lone
        add_work(player, PIECE)
    for piece in range(end // PIECE + 1):
        for cell in range(max(piece * PIECE, first), min((piece + 1) * PIECE, end)):
            lone = states[cell] & LONE_NUMBER
            for k in range(8):
                lone += states[cell + units.steps[k]] & LONE_NUMBER
            premium = BREAK_EVEN + lone // LONE_NUMBER - units.board[cell] - 2
            premiums[cell] = premium if is_number(units.board[cell]) else NO_NUMBER
        add_work(player, PIECE)
    for k in range(units.border_ends[units.openings]):
        cell = walled(units.stride, units.borders[k].row, units.borders[k].col)
        states[cell] += UNOPENED_OPENING
        premiums[cell] += 1
        add_work(player, 1)
    return bbbv


cdef inline int start_game(Player* player, int n) except -1 nogil:
    """The symmetries must come in order, as the first arrays are transposed once, halfway."""
    player.symmetry = nth_symmetry(n, player.units.rows, player.units.cols)
    if n == TRANSPOSED:  # `states` is spare until the game starts
        transpose(&player.symmetry, player.first_states, player.states, &player.unpolled)
        transpose(&player.symmetry, player.first_premiums, player.first_states, &player.unpolled)
        player.first_states, player.first_premiums, player.states = (
            player.states, player.first_states, player.first_premiums
        )
    set_bytes(player.states, 0, player.premiums.size, check_interrupt)
    set_bytes(player.premiums.values, NO_NUMBER, player.premiums.size, check_interrupt)
    reflect(&player.symmetry, player.first_states, player.states, &player.unpolled)
    reflect(&player.symmetry, player.first_premiums, player.premiums.values, &player.unpolled)
    note_all_changed(&player.premiums)
    return set_bytes(player.is_open, False, player.units.openings + 1, check_interrupt)


cdef inline uint64_t load(const uint8_t* cells) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, cells, 8)
    return word


cdef inline void add(uint8_t* cells, uint64_t change) noexcept nogil:
    """Add to eight bytes at once. No result leaves its byte, so the carries cancel out."""
    cdef uint64_t word = load(cells) + change
    memcpy(cells, &word, 8)


cdef inline void chord(Player* player, Py_ssize_t cell) noexcept nogil:
    """Flag the mines and open the numbers of a cell's block, and update the 5x5 premiums.

    A new flag adds 1 to the premiums of its own block, and a lone number that opens takes 1 off.
    Multiplying by THREE_CELLS spreads a row's changes sideways, the first byte being leftmost:

        flag, nothing, lone number      +1  0 -1    ->    +1 +1  0 -1 -1
    """
    cdef Py_ssize_t row, start, stride = player.symmetry.stride
    cdef uint8_t* states = player.states
    cdef uint8_t* premiums = player.premiums.values
    cdef uint64_t[5] changes = [0, 0, 0, 0, 0]
    cdef uint64_t[3] block
    cdef uint64_t flags, lone, spread
    for row in range(3):
        block[row] = load(states + cell + (row - 1) * stride - 1)
        block[row] &= THREE_CELLS * (HIDDEN_NUMBER | LONE_NUMBER | UNFLAGGED_MINE)
    for row in range(3):
        add(states + cell + (row - 1) * stride - 1, -block[row])
        flags = (block[row] // UNFLAGGED_MINE) & THREE_CELLS
        lone = (block[row] // LONE_NUMBER) & THREE_CELLS
        spread = (flags - lone) * THREE_CELLS
        changes[row] += spread
        changes[row + 1] += spread + ((block[row] & THREE_CELLS) << 8)  # these need no reveal now
        changes[row + 2] += spread
    for row in range(5):
        start = cell + (row - 2) * stride - 2
        add(premiums + start, changes[row])
        note_change(&player.premiums, start)
        note_change(&player.premiums, start + 4)


cdef inline int open_beside(Player* player, Py_ssize_t cell) except -1 nogil:
    """Open the openings that a number borders."""
    cdef const Units* units = &player.units
    cdef Place place = place_at(&player.symmetry, cell)
    cdef Py_ssize_t k, near
    for k in range(8):
        near = walled(units.stride, place.row, place.col) + units.steps[k]
        if units.board[near] == 0 and not player.is_open[units.labels[near]]:
            open_border(player, units.labels[near])
    return 0


cdef inline int open_border(Player* player, int32_t label) except -1 nogil:
    """Each number around an opening loses a unit. One that was hidden no longer needs a reveal."""
    cdef Symmetry symmetry = player.symmetry
    cdef const Place* borders = player.units.borders
    cdef uint8_t* states = player.states
    cdef uint8_t* premiums = player.premiums.values
    cdef Py_ssize_t k, cell, start = player.units.border_ends[label - 1]
    cdef Py_ssize_t end = player.units.border_ends[label]
    player.is_open[label] = True
    for k in range(start, end):
        cell = index_of(&symmetry, borders[k])
        premiums[cell] += (states[cell] & HIDDEN_NUMBER) - 1
        states[cell] = (states[cell] & ~HIDDEN_NUMBER) - UNOPENED_OPENING
        note_change(&player.premiums, cell)
    return add_work(player, 8 * (end - start))


cdef inline int least_zini "least_zini"(void* job) except -1 nogil:
    """Play the board in `units` in each symmetry, and keep the fewest clicks."""
    cdef Player* player = <Player*>job
    cdef int64_t clicks, bbbv = set_up(player)
    cdef Py_ssize_t cell
    cdef int n
    player.clicks = bbbv
    for n in range(8):
        start_game(player, n)
        clicks = bbbv
        while True:
            cell = first_largest(&player.premiums)
            if player.premiums.values[cell] < BREAK_EVEN:
                break
            clicks -= player.premiums.values[cell] - BREAK_EVEN
            if player.states[cell] >= UNOPENED_OPENING:
                open_beside(player, cell)
            chord(player, cell)
            add_work(player, CHORD_CELLS)
        player.clicks = min(player.clicks, clicks)
    return 0


def zini_grids(const uint8_t[:, :, ::1] grids not None, int64_t[::1] out not None):
    """Write each grid's least ZiNi over its symmetries; return whether all held only 0 and 1."""
    cdef Py_ssize_t k, rows = grids.shape[1], cols = grids.shape[2]
    cdef Py_ssize_t size = max(walled_size(rows, cols), walled_size(cols, rows))
    cdef Player player
    cdef bint reserved = reserve_tournament(&player.premiums, size)
    # These are four boards of one size. A symmetry swaps them about, so `memory` is what is freed.
    cdef uint8_t* memory = <uint8_t*>malloc(4 * size)
    try:
        reserve_units(&player.units, rows, cols)
        if not reserved or memory == NULL:
            raise MemoryError("no memory for ZiNi")
        player.first_states, player.first_premiums = memory, memory + size
        player.states, player.is_open, player.unpolled = memory + 2 * size, memory + 3 * size, 0
        with nogil:
            for k in range(grids.shape[0]):
                if not find_units(&player.units, &grids[k, 0, 0], check_interrupt):
                    with gil:
                        return False
                least_zini_avx2(&player) if use_avx2 else least_zini(&player)
                out[k] = player.clicks
    finally:
        free(memory)
        release_tournament(&player.premiums)
        release_units(&player.units)
    return True
