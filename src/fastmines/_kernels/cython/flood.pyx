"""The flood fill, on an explicit stack whose entries are 64-cell words of a bitboard.

It is the twin's fill, a word at a time in place of a cell at a time: pop a word, spread through
its zeros with a few shifts, mark the neighbouring cells, and push each word in which that marks
a new zero. bitmap.pxd shows the planes of bits. As there, diagrams have bit 0 on the left.

No word is on the stack twice, so the stack has a known bound and never grows: a fill that
has its scratch space cannot run out of memory half way. The stack is worked off in rounds,
each pushing to a fresh one. That way a word gathers seeds from all sides before it is popped,
and the work moves through memory as a front: twice as fast as always taking the newest word.

`fill_mask` fills a fresh grid, and `fill_view` a game in progress. The functions that they share
take `game` as a constant, so that the compiler makes a version of the loop for each. If a fresh
grid's opening proves large, `fill_mask` has raster.pyx do the bulk of it. On a board that is
not flat, flood_steps.pyx does the spreading.
"""

from libc.stdint cimport int32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from .bitmap cimport find_distant, nth_plane, pack_grid, release_planes, reserve_planes, whole_runs
from .cells cimport HIDDEN
from .cpu cimport pack, popcount, unpack, use_avx2
from .fill cimport overhang, reach
from .flood_steps cimport scan_by_steps, spread_by_steps
from .interrupt cimport POLL_WORDS, check_interrupt
from .raster cimport raster_scan, suits_raster


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(spread) FM_ALSO_AVX2(open_reached)"""
    int spread_avx2(void* job)
    int open_reached_avx2(void* job)


cdef inline void reach_row(
    Fill* fill, Py_ssize_t start, uint64_t cells, uint64_t before, uint64_t after, bint game
) noexcept nogil:
    """Mark some of the 66 cells from `start - 1` on, which straddle two or three words.

    `cells` has the 64 in the middle. `before` and `after`, each 0 or 1, are the two at the ends.
    """
    cdef Py_ssize_t w = start >> 6
    cdef int shift = start & 63
    if shift == 0:
        reach(fill, w - 1, before << 63, game)
        reach(fill, w, cells, game)
        reach(fill, w + 1, after, game)
    else:
        reach(fill, w, (cells << shift) | (before << (shift - 1)), game)
        reach(fill, w + 1, (cells >> (64 - shift)) | (after << shift), game)


cdef inline uint64_t whole_columns(uint64_t cells, uint64_t zeros, Py_ssize_t cols) noexcept nogil:
    """Extend cells up and down through the zeros of a word that holds several rows.

    This is the Kogge-Stone fill again, in steps of 1, 2, 4 and more rows.
    """
    cdef uint64_t up = zeros, down = zeros
    cdef Py_ssize_t step = cols
    while step < 64:
        cells |= ((cells >> step) & up) | ((cells << step) & down)
        up &= up >> step
        down &= down << step
        step *= 2
    return cells


cdef inline void spread_word(Fill* fill, Py_ssize_t w, bint game) noexcept nogil:
    """Spread from the reached zeros of word w: through the word, then to those around it."""
    cdef Py_ssize_t cols = fill.planes.cols
    cdef uint64_t zeros = fill.zeros[w], seeds = fill.reached[w] & zeros
    cdef uint64_t has_left = ~fill.planes.row_starts[w]
    cdef uint64_t has_right = (has_left >> 1) | ((~fill.planes.row_starts[w + 1]) << 63)
    cdef uint64_t runs  # the zeros of this word that are connected to a seed
    cdef uint64_t wide  # those, and the cells on their left and right
    cdef uint64_t vertical  # the columns that they reach in the rows above and below
    cdef uint64_t before, after  # whether they reach the cell before the word, and the one after
    while True:
        runs = whole_runs(seeds, zeros & (zeros << 1) & has_left)
        wide = runs | ((runs & has_left) >> 1) | ((runs & has_right) << 1)
        vertical = wide if fill.diagonal else runs
        if cols >= 64:
            break
        # On a narrow board the word holds other rows too. Go on until nothing is added.
        seeds = runs | (((vertical << cols) | (vertical >> cols)) & zeros)
        if seeds == runs:
            break
        seeds = whole_columns(seeds, zeros, cols)
    fill.zeros[w] = zeros & ~runs
    fill.reached[w] |= wide

    before, after = runs & has_left & 1, (runs & has_right) >> 63
    reach(fill, w - 1, before << 63, game)
    reach(fill, w + 1, after, game)
    before, after = before & fill.diagonal, after & fill.diagonal
    reach_row(fill, 64 * w - cols, vertical, before, after, game)
    reach_row(fill, 64 * w + cols, vertical, before, after, game)


cdef inline int spread "spread"(void* job) noexcept nogil:
    """Work off the stack until the budget is spent; return whether any of it is left."""
    cdef Fill fill = (<Fill*>job)[0]  # a copy, which the compiler can keep in registers
    cdef Py_ssize_t height, budget = fill.budget
    while fill.top != fill.stack and budget > 0:
        height = fill.top - fill.stack
        budget -= height
        fill.stack, fill.round = fill.round, fill.stack
        fill.top = fill.stack
        while height:
            height -= 1
            if fill.view == NULL:
                spread_word(&fill, fill.round[height], False)
            else:
                spread_word(&fill, fill.round[height], True)
    (<Fill*>job)[0] = fill
    return fill.top != fill.stack


cdef inline bint spread_for(Fill* fill, Py_ssize_t words) noexcept nogil:
    """Spread from about so many words; return whether any are left."""
    fill.budget = words
    if fill.adjacency != NULL:
        return spread_by_steps(fill)
    return spread_avx2(fill) if use_avx2 else spread(fill)


cdef int spread_again(Fill* fill, Poll poll) except -1 nogil:
    """Stack every word that has a reached zero to spread from, and finish the fill."""
    cdef int32_t* top = fill.stack
    cdef Py_ssize_t w
    for w in range(fill.planes.words):
        top[0] = <int32_t>w
        top += (fill.reached[w] & fill.zeros[w]) != 0
    fill.top = top
    while spread_for(fill, POLL_WORDS):
        poll()
    return 0


cdef int flood(Fill* fill, Py_ssize_t cell, Poll poll) except -1 nogil:
    """Mark in `reached` all that a click on the cell opens."""
    cdef bint game = fill.view != NULL
    fill.top = fill.stack
    reach(fill, cell >> 6, 1ULL << (cell & 63), game)
    # A scan passes over the whole board, so first see that the opening is a fair share of it.
    if not game and suits_raster(&fill.planes) and spread_for(fill, fill.planes.words // 128):
        if fill.adjacency == NULL:
            raster_scan(&fill.planes, fill.zeros, fill.reached, fill.diagonal, poll)
        else:
            scan_by_steps(fill, poll)
        return spread_again(fill, poll)
    while spread_for(fill, POLL_WORDS):
        poll()
    return 0


cdef int unpack_reached(const Fill* fill, uint8_t* mask, Poll poll) except -1 nogil:
    cdef uint8_t[64] tail
    cdef Py_ssize_t w, whole = fill.planes.cells >> 6
    for w in range(whole):
        if w % POLL_WORDS == POLL_WORDS - 1:
            poll()
        unpack(fill.reached[w], mask + 64 * w)
    unpack(fill.reached[whole], tail)
    memcpy(mask + 64 * whole, tail, fill.planes.cells & 63)
    return 0


cdef int fill_mask(
    Fill* fill, const uint8_t* grid, Py_ssize_t cell, uint8_t* mask, Poll poll
) except -1 nogil:
    """Mark what a click on a fresh game opens; return whether the grid was all 0 or 1."""
    if not pack_grid(&fill.planes, grid, fill.zeros, poll):
        return False
    find_distant(&fill.planes, fill.zeros, fill.reached, fill.zeros, poll)
    memset(fill.reached, 0, fill.planes.words * sizeof(uint64_t))
    flood(fill, cell, poll)
    unpack_reached(fill, mask, poll)
    return True


cdef inline uint64_t open_cells(
    Fill* fill, Py_ssize_t start, Py_ssize_t cells, uint64_t chosen
) noexcept nogil:
    """Open the chosen cells that are hidden, of up to 64 from `start` on, and return them."""
    cdef uint8_t[64] reached, opens
    cdef const uint8_t* board = fill.board + start
    cdef int8_t* view = fill.view + start
    cdef Py_ssize_t k
    unpack(chosen, reached)
    memset(opens, 0, 64)
    for k in range(cells):
        opens[k] = reached[k] & (view[k] == HIDDEN)
        view[k] ^= (view[k] ^ board[k]) & -opens[k]  # board[k] if it opens, with no branch
    return pack(opens)


cdef inline int open_reached "open_reached"(void* job) noexcept nogil:
    """Open the hidden cells that the fill reached; return how many, and keep only those marked."""
    cdef Fill* fill = <Fill*>job
    cdef Py_ssize_t n, w
    cdef int back, opened = 0
    for n in range(fill.visits):
        w = fill.visited[n]
        back = overhang(fill, w)
        if fill.planes.cells < 64:
            fill.reached[w] = open_cells(fill, 0, fill.planes.cells, fill.reached[w])
        else:
            fill.reached[w] = open_cells(fill, 64 * w - back, 64, fill.reached[w] << back) >> back
        opened += popcount(fill.reached[w])
    return opened


cdef Py_ssize_t fill_view(
    Fill* fill, const uint8_t* board, int8_t* view, Py_ssize_t cell, Poll poll
) except -1 nogil:
    """Open a game's view from a hidden zero; return how many cells opened.

    It costs what it opens, and an interruption comes before the view has changed. Until the next
    fill, the `visited` words of `reached` mark the cells that opened.
    """
    cdef Py_ssize_t n
    for n in range(fill.visits):  # wipe only what the last fill marked
        fill.reached[fill.visited[n]] = 0
    fill.board, fill.view, fill.visits = board, view, 0
    flood(fill, cell, poll)
    return open_reached_avx2(fill) if use_avx2 else open_reached(fill)


cdef bint reserve_fill(
    Fill* fill, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) noexcept nogil:
    """Allocate scratch space, 0.6 bytes a cell; return whether there was memory."""
    cdef size_t list_size
    memset(fill, 0, sizeof(Fill))
    if reserve_planes(&fill.planes, rows, cols, 2):
        list_size = (fill.planes.words + 1) * sizeof(int32_t)  # `reach` writes past the top
        fill.stack = <int32_t*>malloc(list_size)
        fill.round = <int32_t*>malloc(list_size)
        fill.visited = <int32_t*>malloc(list_size)
    if fill.stack == NULL or fill.round == NULL or fill.visited == NULL:
        release_fill(fill)
        return False
    fill.diagonal = connectivity == 8
    fill.zeros, fill.reached = nth_plane(&fill.planes, 0), nth_plane(&fill.planes, 1)
    return True


cdef void release_fill(Fill* fill) noexcept nogil:
    release_planes(&fill.planes)
    free(fill.stack)
    free(fill.round)
    free(fill.visited)
    fill.stack = fill.round = fill.visited = NULL


cdef int fill_grid(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t cell, int connectivity,
    uint8_t* mask,
) except -1 nogil:
    """Run `fill_mask` with scratch space of its own."""
    cdef Fill fill
    if not reserve_fill(&fill, rows, cols, connectivity):
        raise MemoryError("no memory for the flood fill")
    try:
        return fill_mask(&fill, grid, cell, mask, check_interrupt)
    finally:
        release_fill(&fill)


def flood_fill(
    const uint8_t[:, ::1] grid not None,
    uint8_t[:, ::1] mask not None,
    Py_ssize_t cell,
    int connectivity,
):
    """Write what one click opens to `mask`; return whether the grid was all 0 or 1."""
    cdef Py_ssize_t rows = grid.shape[0], cols = grid.shape[1]
    cdef bint binary
    with nogil:
        binary = fill_grid(&grid[0, 0], rows, cols, cell, connectivity, &mask[0, 0])
    return binary
