# Playing on by logic where the bitboards are stuck: a count, then the bitboards again, and so on.
#
# A count reads the `Knowledge`, so the game is held twice. The knowledge is loaded once. After
# that its trail tells the bitboards what a count or a guess has settled, and `tell_knowledge`
# passes back what they have settled. Only the bitboards reason from single clues and pairs.


cdef int load_from_bitboards(Knowledge knowledge, Bitboards* bits, int32_t mines) except -1 nogil:
    """Start the knowledge from all that the bitboards have settled."""
    cdef Py_ssize_t w
    write_view(bits, poll_of(knowledge))
    read_view(knowledge, bits.view, mines, False)
    for w in range(bits.strips * bits.height):
        bits.untold[w] = bits.unknown[w] | bits.mines[w]  # a view does not show the settled mines
    return tell_knowledge(knowledge, bits)


cdef bint play_with_bitboards(
    Analysis analysis, Bitboards* bits, int32_t trail_start, int logic
) except -1 nogil:
    """Do as `play_by_logic` does at a level above PAIR, but leave the view to `write_view`."""
    cdef Py_ssize_t unpolled = 0
    cdef int32_t k, cell, start, stride = analysis.knowledge.stride
    while True:
        for k in range(trail_start, analysis.knowledge.trail_size):
            cell = analysis.knowledge.trail[k]
            settle_cell(bits, (cell // stride) - 1, (cell % stride) - 1)
            poll_at(analysis.knowledge, k)
        settle_bitboards(bits, PAIR, poll_of(analysis.knowledge))
        if is_cleared(bits):
            return True
        tell_knowledge(analysis.knowledge, bits)
        # The bitboards have all of the trail so far. From `start` on, it is new since the last
        # count, so on a large board the components beside those cells are counted first.
        start, trail_start = trail_start, analysis.knowledge.trail_size
        if analysis.knowledge.clue_count > MOST_CLUES_TO_SCAN and analysis.mark_certain_near(start):
            continue
        analysis.knowledge.drop_finished_clues()
        poll_after(&unpolled, analysis.knowledge.clue_count, poll_of(analysis.knowledge))
        if not mark_settled(analysis, logic):
            return False


cdef int tell_knowledge(Knowledge knowledge, Bitboards* bits) except -1 nogil:
    """Mark each cell that the bitboards have newly settled, and list the new clues."""
    cdef Py_ssize_t strip, band, row, w, unpolled = 0
    cdef int32_t index
    cdef uint64_t cells
    while bits.changed.first:
        index = dequeue(&bits.changed) - 1
        strip, band = index // <int32_t>bits.bands, index % <int32_t>bits.bands
        for row in range(band * BAND_STEP, (band * BAND_STEP) + WINDOW_ROWS):
            w = word_at(bits, strip, row)
            cells = bits.untold[w] ^ bits.unknown[w]
            bits.untold[w] = bits.unknown[w]
            if strip + 1 < bits.strips:
                cells &= UINT64_MAX >> OVERLAP  # the next strip has the rest
            while cells:
                tell_cell(knowledge, bits.board, row, (strip * STRIP_STEP) + lowest_bit(cells))
                cells &= cells - 1
        poll_after(&unpolled, WINDOW_COST, poll_of(knowledge))
    knowledge.propagated = knowledge.trail_size  # Single clues have no more to give.
    return 0


cdef inline void tell_cell(
    Knowledge knowledge, const uint8_t* board, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    """Make a cell MINED or OPEN. No branch asks which, as it would often be mispredicted."""
    cdef int32_t cell = <int32_t>(((row + 1) * knowledge.stride) + col + 1)
    cdef uint8_t number = board[(row * knowledge.cols) + col]
    cdef bint is_mine = number == MINE
    if knowledge.cells[cell].kind == UNKNOWN:  # or else a count or a guess has marked it
        knowledge.mark(cell, MINED if is_mine else CLEAR)
    knowledge.cells[cell].kind = MINED if is_mine else OPEN
    knowledge.cells[cell].number = number
    knowledge.clues[knowledge.clue_count] = cell
    knowledge.clue_count += not is_mine
