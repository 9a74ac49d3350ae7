# Playing a flat board by logic: single clues and pairs on bitboards, and a count of what they leave.
#
# Many games need no count, so the `Knowledge` is loaded only for the first. After that each tells
# the other what it has settled, and the `Knowledge` propagates nothing.

from fastmines._kernels.cython.common.cpu cimport lowest_bit
from fastmines._kernels.cython.common.interrupt cimport never_interrupt, poll_after
from fastmines._kernels.cython.common.runtime cimport check_interrupt


cdef bint play_on_bitboards(Analysis analysis, int32_t mines, int logic) except -1 nogil:
    """After `load_bitboards`, do as `play_by_logic` does, but leave the view to `write_view`.

    The caller may mark cells between calls, once a level above PAIR has been stuck.
    """
    cdef Bitboards* bits = &analysis.knowledge.bitboards
    cdef Poll poll = never_interrupt if analysis.knowledge.quiet else check_interrupt
    cdef Py_ssize_t unpolled = 0
    cdef int32_t start
    cdef bint is_first
    while True:
        is_first = not bits.is_told
        start = 0 if is_first else tell_bitboards(analysis.knowledge)
        settle_bitboards(bits, min(logic, PAIR), poll)
        if is_cleared(bits):
            return True
        if logic <= PAIR:
            return False
        if is_first:
            load_knowledge(analysis.knowledge, mines)
        tell_knowledge(analysis.knowledge, poll)
        if analysis.knowledge.clue_count > MOST_CLUES_TO_SCAN and not is_first:
            if analysis.mark_certain_near(start):
                continue
        analysis.knowledge.drop_finished_clues()
        poll_after(&unpolled, analysis.knowledge.clue_count, poll)  # each is visited
        if not mark_settled(analysis, logic):
            return False


cdef int load_knowledge(Knowledge knowledge, int32_t mines) except -1 nogil:
    """Start the knowledge from the open cells. The mines that are settled are still to be told."""
    cdef Bitboards* bits = &knowledge.bitboards
    cdef Py_ssize_t w
    write_view(bits)
    read_view(knowledge, bits.view, mines, False)
    for w in range(bits.strips * bits.height):
        bits.untold[w] = bits.unknown[w] | bits.mines[w]
    bits.is_told = True
    return 0


cdef int tell_knowledge(Knowledge knowledge, Poll poll) except -1 nogil:
    """Mark each cell that the bitboards have settled, and list the new clues."""
    cdef Bitboards* bits = &knowledge.bitboards
    cdef Py_ssize_t strip, band, row, col, w, unpolled = 0
    cdef int32_t index
    cdef uint64_t news
    while bits.changed.first:
        index = dequeue(&bits.changed) - 1
        strip, band = index // <int32_t>bits.bands, index % <int32_t>bits.bands
        for row in range(band * BAND_STEP, (band * BAND_STEP) + WINDOW_ROWS):
            w = word_at(bits, strip, row)
            news = bits.untold[w] ^ bits.unknown[w]
            bits.untold[w] = bits.unknown[w]
            if strip + 1 < bits.strips:
                news &= UINT64_MAX >> OVERLAP  # the next strip has the rest
            while news:
                col = (strip * STRIP_STEP) + lowest_bit(news)
                news &= news - 1
                tell_cell(knowledge, row, col)
        poll_after(&unpolled, WINDOW_COST, poll)
    knowledge.propagated = bits.told_trail = knowledge.trail_size
    return 0


cdef inline void tell_cell(Knowledge knowledge, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    cdef int32_t cell = <int32_t>(((row + 1) * knowledge.stride) + col + 1)
    cdef uint8_t number = knowledge.bitboards.board[(row * knowledge.cols) + col]
    cdef bint is_mine = number == MINE
    if knowledge.cells[cell].kind == UNKNOWN:  # or else a count or a guess has marked it
        knowledge.mark(cell, MINED if is_mine else CLEAR)
    knowledge.cells[cell].kind = MINED if is_mine else OPEN
    knowledge.cells[cell].number = number
    knowledge.clues[knowledge.clue_count] = cell
    knowledge.clue_count += not is_mine


cdef int32_t tell_bitboards(Knowledge knowledge) noexcept nogil:
    """Settle the cells that a count or a guess has marked; return where they start on the trail."""
    cdef Bitboards* bits = &knowledge.bitboards
    cdef int32_t k, cell
    for k in range(bits.told_trail, knowledge.trail_size):
        cell = knowledge.trail[k]
        settle_cell(bits, (cell // knowledge.stride) - 1, (cell % knowledge.stride) - 1)
    return bits.told_trail
