# A game on a flat board of any size as bitboards, played by single clues and pairs.
#
# The board is cut into strips of 64 columns, each stored as a word for each row. A window is 16
# rows of a strip. Strips overlap by 4 columns and windows by 4 rows, as two clues and all that they
# touch span 5 cells at most. So every step of logic lies wholly within some window:
#
#     strip 0    columns 0 ......... 60 .. 63
#     strip 1                        60 .. 63 ......... 120 .. 123
#
# The windows at one height are a *band*. A window is settled as far as it goes, and those that
# share a changed cell are then queued.

from fastmines._kernels.cython.common.bitmap cimport first_cells


# FM_ALSO_AVX2(f) compiles `int f(void* job)` a second time, as f_avx2. The macro is C, so each
# such function is given its C name in quotes, and takes its struct as a `void*`.
cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(pack_game) FM_ALSO_AVX2(settle_next_window)"""
    int pack_game_avx2(void* job)
    int settle_next_window_avx2(void* job)

cdef enum:
    OVERLAP = 4
    BAND_STEP = WINDOW_ROWS - OVERLAP  # rows from one window to the next
    STRIP_STEP = WINDOW_COLS - OVERLAP  # and columns
    WINDOW_COST = 2048  # a window takes about as long as so many of the cells that a poll counts

cdef struct Bitboards:
    Py_ssize_t rows, cols  # of the board
    Py_ssize_t strips, bands  # how many windows lie across it, and down it
    Py_ssize_t height  # the words in a strip, with an empty one above the board and some below
    uint64_t* mines  # strip after strip; this owns the memory of all the arrays
    uint64_t* safe  # the other cells, but for the holes
    uint64_t* unknown  # the cells that are neither open nor settled as mines
    uint64_t* untold  # those that the `Knowledge` still takes to be unknown; see on_bitboards.pxi
    uint64_t* packed  # scratch: three bitmaps of the cells in row order
    Queue waiting  # the windows in which more may follow, as 1 + `strip * bands + band`
    Queue changed  # those in which `unknown` may differ from `untold`
    Window window  # a copy of the one that is being settled
    const uint8_t* board  # the game's numbers and mines
    int8_t* view  # the game's view, which only `write_view` brings up to date
    int logic  # the level at which the windows that are not waiting are stuck; 0 at first
    Py_ssize_t cleared  # so many words from the first are known to hide no safe cell


cdef bint reserve_bitboards(Bitboards* bits, Py_ssize_t rows, Py_ssize_t cols) noexcept nogil:
    """Prepare for any number of games of one size; return whether there was memory."""
    memset(bits, 0, sizeof(Bitboards))
    bits.rows, bits.cols = rows, cols
    bits.strips = max(cols - OVERLAP - 1, 0) // STRIP_STEP + 1
    bits.bands = max(rows - OVERLAP - 1, 0) // BAND_STEP + 1
    bits.height = (bits.bands * BAND_STEP) + OVERLAP + 3  # coin flips look one up and two down
    cdef Py_ssize_t words = bits.strips * bits.height, links = (bits.strips * bits.bands) + 1
    cdef Py_ssize_t packed = 3 * packed_words(bits)
    # A link has 32 bits, so `links` words hold both queues.
    bits.mines = <uint64_t*>calloc((4 * words) + packed + links, sizeof(uint64_t))
    if bits.mines == NULL:
        return False
    bits.safe = bits.mines + words
    bits.unknown = bits.safe + words
    bits.untold = bits.unknown + words
    bits.packed = bits.untold + words
    bits.waiting = Queue(<int32_t*>(bits.packed + packed), 0, 0)
    bits.changed = Queue(bits.waiting.following + links, 0, 0)
    return True


cdef inline void release_bitboards(Bitboards* bits) noexcept nogil:
    if bits != NULL:
        free(bits.mines)


cdef inline Py_ssize_t packed_words(const Bitboards* bits) noexcept nogil:
    return (bits.rows * bits.cols // 64) + 2  # `bits_from` may read one past the last


cdef inline Py_ssize_t word_at(
    const Bitboards* bits, Py_ssize_t strip, Py_ssize_t row
) noexcept nogil:
    return (strip * bits.height) + 1 + row


cdef inline uint64_t inner_columns(
    const Bitboards* bits, Py_ssize_t strip, int right
) noexcept nogil:
    """Return the columns of a strip in which it holds all the cells that a rule looks at.

    The rule looks one column to the left, and `right` columns to the right. A column is left out
    only if the board goes on beyond the strip on that side.
    """
    return (UINT64_MAX << (strip > 0)) & (UINT64_MAX >> (right if strip + 1 < bits.strips else 0))


cdef void load_bitboards(Bitboards* bits, const uint8_t* board, int8_t* view) noexcept nogil:
    """Start a game from a view that fits its board, and shows no flag and no mine."""
    bits.board, bits.view = board, view
    bits.logic = bits.cleared = 0
    if use_avx2:
        pack_game_avx2(bits)
    else:
        pack_game(bits)


cdef inline int pack_game "pack_game"(void* job) noexcept nogil:
    """Fill `mines`, `safe` and `unknown` from the board and the view.

    The cells are first packed end to end, which is quick however short the rows are. Each word of
    each strip is then cut from that.
    """
    cdef Bitboards* bits = <Bitboards*>job
    cdef Py_ssize_t w, strip, row, at, rows = bits.rows, cols = bits.cols
    cdef Py_ssize_t cells = rows * cols, words = packed_words(bits)
    cdef uint64_t* packed = bits.packed
    cdef uint8_t[64] board_tail
    cdef int8_t[64] view_tail
    cdef uint64_t columns, mines, hidden
    for w in range(cells // 64):
        pack_word(bits.board + (64 * w), bits.view + (64 * w), packed + w, words)
    w = cells // 64
    memset(board_tail, 0, 64)
    memset(view_tail, 0, 64)
    memcpy(board_tail, bits.board + (64 * w), cells % 64)
    memcpy(view_tail, bits.view + (64 * w), cells % 64)
    pack_word(board_tail, view_tail, packed + w, words)
    for strip in range(bits.strips):
        at, w = strip * STRIP_STEP, word_at(bits, strip, 0)
        columns = first_cells(UINT64_MAX, cols - at)
        for row in range(w, w + rows):
            mines, hidden = bits_from(packed, at), bits_from(packed + words, at)
            bits.mines[row] = mines & columns
            bits.unknown[row] = hidden & columns
            bits.safe[row] = (hidden | bits_from(packed + (2 * words), at)) & ~mines & columns
            at += cols
    return 0


cdef inline void pack_word(
    const uint8_t* board, const int8_t* view, uint64_t* out, Py_ssize_t words
) noexcept nogil:
    """Write which of 64 cells are mines, which are hidden and which are open, `words` apart."""
    cdef uint8_t[64] is_mine, is_hidden, is_open
    cdef int k
    for k in range(64):
        is_mine[k], is_hidden[k], is_open[k] = board[k] == MINE, view[k] == HIDDEN, view[k] >= 0
    out[0], out[words], out[2 * words] = pack(is_mine), pack(is_hidden), pack(is_open)


cdef inline uint64_t bits_from(const uint64_t* bitmap, size_t first) noexcept nogil:
    """Return 64 bits from `first` on. Two shifts stand for one by 64, which C leaves undefined."""
    cdef size_t w = first // 64, shift = first % 64
    return (bitmap[w] >> shift) | ((bitmap[w + 1] << 1) << (63 - shift))


cdef int write_view(const Bitboards* bits, Poll poll) except -1 nogil:
    """Show in the view every cell that has been opened."""
    cdef uint8_t[64] is_open
    cdef const uint8_t* board
    cdef int8_t* view
    cdef Py_ssize_t row, strip, col, k, w, unpolled = 0
    for row in range(bits.rows):
        poll_after(&unpolled, bits.cols, poll)
        for strip in range(bits.strips):
            w, col = word_at(bits, strip, row), strip * STRIP_STEP
            board, view = bits.board + (row * bits.cols) + col, bits.view + (row * bits.cols) + col
            if bits.safe[w] & ~bits.unknown[w]:
                unpack(bits.safe[w] & ~bits.unknown[w], is_open)
                for k in range(min(bits.cols - col, WINDOW_COLS)):
                    view[k] ^= (view[k] ^ board[k]) & -is_open[k]  # board[k] if it is open
    return 0


cdef bint is_cleared(Bitboards* bits) noexcept nogil:
    """Return whether every safe cell is open."""
    cdef Py_ssize_t w = bits.cleared, words = bits.strips * bits.height
    while w < words and not (bits.safe[w] & bits.unknown[w]):
        w += 1
    bits.cleared = w
    return w == words


cdef int settle_bitboards(Bitboards* bits, int logic, Poll poll) except -1 nogil:
    """Settle all that SINGLE or PAIR does."""
    cdef Py_ssize_t unpolled = 0
    cdef int32_t window
    if logic > bits.logic:
        bits.logic = logic
        for window in range(bits.strips * bits.bands):
            enqueue(&bits.waiting, window + 1)
    while bits.waiting.first:
        if use_avx2:
            settle_next_window_avx2(bits)
        else:
            settle_next_window(bits)
        poll_after(&unpolled, WINDOW_COST, poll)
    return 0


cdef inline int settle_next_window "settle_next_window"(void* job) noexcept nogil:
    """Copy the first window that is waiting, settle it, and write back what has changed.

    A cell that has a neighbour outside the window does not serve as a clue in it.
    """
    cdef Bitboards* bits = <Bitboards*>job
    cdef int32_t index = bits.waiting.first - 1
    cdef Py_ssize_t strip = index // <int32_t>bits.bands, band = index % <int32_t>bits.bands
    cdef Py_ssize_t row, top = band * BAND_STEP, w = word_at(bits, strip, top)
    cdef const uint64_t* mines = bits.mines + w
    cdef const uint64_t* safe = bits.safe + w
    cdef uint64_t* unknown = bits.unknown + w
    cdef uint64_t left, columns = inner_columns(bits, strip, 1)
    cdef Window* window = &bits.window
    for row in range(WINDOW_ROWS):
        window.mines[MARGIN + row] = mines[row] & unknown[row]
        window.safe[MARGIN + row] = safe[row] & unknown[row]
        window.clues[MARGIN + row] = safe[row] & columns
    if band > 0:
        window.clues[MARGIN] = 0
    if band + 1 < bits.bands:
        window.clues[WINDOW_END - 1] = 0
    if bits.strips * bits.bands == 1:  # No opening is large, and there is no other window to tell.
        settle_window(window, bits.logic)
        for row in range(WINDOW_ROWS):
            unknown[row] = window.mines[MARGIN + row] | window.safe[MARGIN + row]
        enqueue(&bits.changed, 1)
    else:
        flood_window(window)
        settle_window(window, bits.logic)
        for row in range(WINDOW_ROWS):
            left = window.mines[MARGIN + row] | window.safe[MARGIN + row]
            if left != unknown[row]:
                settle_in_row(bits, strip, top + row, unknown[row] ^ left)
    dequeue(&bits.waiting)  # only now, so that its own changes have not queued it again
    return 0


cdef inline void settle_in_row(
    Bitboards* bits, Py_ssize_t strip, Py_ssize_t row, uint64_t cells
) noexcept nogil:
    """Settle some cells of a strip, there and in the strips that overlap it.

    Its bits 0 to 3 are bits 60 to 63 of the strip on its left, so each shift keeps only those.
    """
    settle_in_word(bits, strip, row, cells)
    if strip > 0 and cells << STRIP_STEP:
        settle_in_word(bits, strip - 1, row, cells << STRIP_STEP)
    if strip + 1 < bits.strips and cells >> STRIP_STEP:
        settle_in_word(bits, strip + 1, row, cells >> STRIP_STEP)


cdef inline void settle_in_word(
    Bitboards* bits, Py_ssize_t strip, Py_ssize_t row, uint64_t cells
) noexcept nogil:
    """Settle some cells of one word, and queue the windows that have it."""
    cdef Py_ssize_t band = min(row // BAND_STEP, bits.bands - 1)
    cdef int32_t window = <int32_t>(1 + (strip * bits.bands) + band)
    bits.unknown[word_at(bits, strip, row)] &= ~cells
    enqueue(&bits.changed, window)
    enqueue(&bits.waiting, window)
    if band > 0 and row < (band * BAND_STEP) + OVERLAP:
        enqueue(&bits.waiting, window - 1)


cdef void settle_cell(Bitboards* bits, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    """Open a safe cell, or flag a mine, unless that has been done."""
    cdef Py_ssize_t strip = min(col // STRIP_STEP, bits.strips - 1)
    cdef uint64_t cell = 1ULL << (col - (strip * STRIP_STEP))
    if bits.unknown[word_at(bits, strip, row)] & cell:
        settle_in_row(bits, strip, row, cell)
