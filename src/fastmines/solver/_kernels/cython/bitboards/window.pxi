# What one clue or two settle in a window of 16 x 64 cells, when the layout is known.
#
# No number is read. A clue settles its unknown neighbours just when they are all mines or all safe,
# and the layout says at once whether they are. So each rule is a few shifts and masks for a row of
# cells, in loops that the compiler vectorises. The diagrams put bit 0 on the left, as the board
# does, so `<<` moves cells to the right.

from fastmines._kernels.cython.common.bitmap cimport whole_runs


cdef enum:
    WINDOW_ROWS = 16
    WINDOW_COLS = 64
    MARGIN = 2  # empty rows above and below, as the clues of a pair may be so far apart
    WINDOW_END = MARGIN + WINDOW_ROWS
    PADDED_ROWS = WINDOW_END + MARGIN
    OFFSETS = 5  # from one clue of a pair to the other along an axis, -2 to 2, stored from 0

# A clue's own cells, which its partner does not touch, are up to two rows and two columns of its
# 3x3. Which rows depends only on how far down the partner is, and which columns on how far right:
#
#     r r r . .      B is 1 down and 2 right of A, and they share the cells s. A's own cells are
#     c A s . .      its *own rows*, here the top one (r), together with its *own columns*, here
#     c c s B .      the two on the left (c, and the r above them).
#
# So a test of the own cells is a test of the rows and a test of the columns, and 5 + 5 sets of
# clues serve for all 5 x 5 offsets. An offset k is k - 2 cells, and its opposite is 4 - k.

cdef struct Sides:  # the clues that pass some test, for each offset to a partner
    uint64_t[OFFSETS][PADDED_ROWS] down  # those whose own rows pass, by how far down it is
    uint64_t[OFFSETS][PADDED_ROWS] right  # those whose own columns pass, by how far right

cdef struct Window:  # a word for each row; it must start zeroed, for the margins
    uint64_t[PADDED_ROWS] mines  # the unknown cells that are mines
    uint64_t[PADDED_ROWS] safe  # and those that are not
    uint64_t[PADDED_ROWS] clues  # the safe cells, open or not, whose neighbours are all in it
    # The rest is scratch for `apply_pairs`.
    uint64_t[PADDED_ROWS] unfinished  # the open clues that have an unknown safe neighbour
    Sides mined  # those whose unknown cells on a side are all mines
    Sides clear  # or are all safe
    Sides paired  # those to which the rule applies, with a partner at that offset


cdef inline uint64_t widen(uint64_t cells) noexcept nogil:
    """Add the cells to the left and the right: ..x...x. becomes .xxx.xxx"""
    return (cells << 1) | cells | (cells >> 1)


cdef inline uint64_t three_rows(const uint64_t* rows, Py_ssize_t row) noexcept nogil:
    return rows[row - 1] | rows[row] | rows[row + 1]


cdef inline uint64_t settle_in_window(
    Window* window, Py_ssize_t row, uint64_t cells
) noexcept nogil:
    """Open the safe ones and flag the mines; return those that were unknown."""
    cdef uint64_t unknown = window.mines[row] | window.safe[row]
    window.mines[row] &= ~cells
    window.safe[row] &= ~cells
    return unknown & cells


cdef inline void settle_window(Window* window, int logic) noexcept nogil:
    """Settle all that SINGLE or PAIR does. Pairs cost more, so they wait for singles."""
    while apply_singles(window) or (logic == PAIR and apply_pairs(window)):
        pass


cdef inline bint apply_singles(Window* window) noexcept nogil:
    """Settle the cells round each clue that does not touch both kinds; return whether any were."""
    cdef uint64_t[PADDED_ROWS] decisive  # the open clues that touch only mines, or only safe cells
    cdef uint64_t mixed, settled = 0
    cdef Py_ssize_t row
    decisive[MARGIN - 1] = decisive[WINDOW_END] = 0
    for row in range(MARGIN, WINDOW_END):
        mixed = widen(three_rows(window.mines, row)) & widen(three_rows(window.safe, row))
        decisive[row] = window.clues[row] & ~(window.safe[row] | mixed)
    for row in range(MARGIN, WINDOW_END):
        settled |= settle_in_window(window, row, widen(three_rows(decisive, row)))
    return settled != 0


cdef inline bint apply_pairs(Window* window) noexcept nogil:
    """Apply the subset rule of logic/pairs.pxi to every two clues; return whether it settles any.

    It holds just when one clue's own cells are all mines, and the other's are all safe. Single
    clues must be stuck, so that each clue with an unknown neighbour has both kinds.
    """
    cdef uint64_t* unfinished = window.unfinished
    cdef uint64_t near, paired, in_row, partnered = 0, settled = 0
    cdef Py_ssize_t row, down, right, other
    for row in range(MARGIN, WINDOW_END):
        near = widen(three_rows(window.safe, row))
        unfinished[row] = window.clues[row] & ~window.safe[row] & near
    for row in range(MARGIN, WINDOW_END):  # Look for two such clues that are close enough to pair.
        near = widen(widen(unfinished[row + 1] | unfinished[row + 2]))
        partnered |= unfinished[row] & (near | (unfinished[row] << 1) | (unfinished[row] << 2))
    if not partnered:  # as is common early in a game
        return False
    for row in range(MARGIN, WINDOW_END):
        find_sides_without(window.safe, row, unfinished[row], &window.mined)
        find_sides_without(window.mines, row, unfinished[row], &window.clear)
        for right in range(OFFSETS):
            window.paired.right[right][row] = 0
    for down in range(OFFSETS):  # Each pair is met from both ends, which finds both its clues.
        for row in range(MARGIN, WINDOW_END):
            in_row, other = 0, row + down - 2
            for right in range(OFFSETS):
                paired = (
                    qualified(&window.mined, row, down, right)
                    & from_partner(qualified(&window.clear, other, 4 - down, 4 - right), right)
                ) | (
                    qualified(&window.clear, row, down, right)
                    & from_partner(qualified(&window.mined, other, 4 - down, 4 - right), right)
                )
                window.paired.right[right][row] |= paired
                in_row |= paired
            window.paired.down[down][row] = in_row
    for row in range(MARGIN, WINDOW_END):
        settled |= settle_in_window(window, row, own_cells(&window.paired, row))
    return settled != 0


cdef inline void find_sides_without(
    const uint64_t* cells, Py_ssize_t row, uint64_t clues, Sides* out
) noexcept nogil:
    """For each offset, keep the clues whose own rows, or own columns, hold none of `cells`.

    A partner two rows up (offset 0) leaves a clue its middle and bottom rows, and one in the same
    row (offset 2) leaves it none.
    """
    cdef uint64_t above = widen(cells[row - 1]), below = widen(cells[row + 1])
    cdef uint64_t middle = widen(cells[row]), column = three_rows(cells, row)
    out.down[0][row] = clues & ~(below | middle)
    out.down[1][row] = clues & ~below
    out.down[2][row] = out.right[2][row] = clues
    out.down[3][row] = clues & ~above
    out.down[4][row] = clues & ~(above | middle)
    out.right[0][row] = clues & ~((column >> 1) | column)
    out.right[1][row] = clues & ~(column >> 1)
    out.right[3][row] = clues & ~(column << 1)
    out.right[4][row] = clues & ~((column << 1) | column)


cdef inline uint64_t qualified(
    const Sides* sides, Py_ssize_t row, Py_ssize_t down, Py_ssize_t right
) noexcept nogil:
    """Return the clues of a row whose own rows and own columns both qualify."""
    return sides.down[down][row] & sides.right[right][row]


cdef inline uint64_t from_partner(uint64_t partners, Py_ssize_t right) noexcept nogil:
    """Move each partner back to the column of its clue."""
    return partners >> (right - 2) if right >= 2 else partners << (2 - right)


cdef inline uint64_t own_cells(const Sides* found, Py_ssize_t row) noexcept nogil:
    """Return the cells of a row that lie in the own rows or the own columns of the clues found.

    This is `find_sides_without` in reverse, from each clue to its cells. `far_left` marks the
    columns of the clues whose partner is two to the left, which own that column and the next.
    """
    cdef uint64_t far_left = three_rows(found.right[0], row)
    cdef uint64_t far_right = three_rows(found.right[4], row)
    cdef uint64_t in_rows = (
        (found.down[0][row - 1] | found.down[1][row - 1])
        | (found.down[0][row] | found.down[4][row])
        | (found.down[3][row + 1] | found.down[4][row + 1])
    )
    return (
        widen(in_rows)
        | ((far_left | three_rows(found.right[1], row)) << 1)
        | (far_left | far_right)
        | ((far_right | three_rows(found.right[3], row)) >> 1)
    )


cdef inline void flood_window(Window* window) noexcept nogil:
    """Open much of what touches no unknown mine, in one scan down and one up.

    `apply_singles` would do the same, but takes a pass for each step across a large opening.
    """
    cdef uint64_t zeros, reached, last = 0  # the cells that touch a zero reached in the row before
    cdef Py_ssize_t turn, row
    for turn in range(2 * WINDOW_ROWS):
        row = MARGIN + min(turn, (2 * WINDOW_ROWS) - 1 - turn)
        zeros = window.clues[row] & ~widen(three_rows(window.mines, row))
        reached = zeros & (last | ~window.safe[row])  # A zero that is not unknown is open.
        if zeros & window.safe[row] & widen(reached):  # It can spread along the row.
            reached = whole_runs(reached, zeros & (zeros << 1))
        window.safe[row] &= ~reached
        last = widen(reached)
