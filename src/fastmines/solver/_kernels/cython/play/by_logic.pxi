# Playing on by logic alone: unit propagation, then pairs of clues, then an exact count.
#
# A number is passed on only when its cell is opened. Opening a safe cell never makes another
# unsafe, so the order in which they are opened does not change where logic ends.


cdef enum:
    MOST_CLUES_TO_SCAN = 400  # beyond this, it is quicker to find those that changed


cdef bint play_by_logic(
    Analysis analysis, const uint8_t* board, int8_t* view, int32_t trail_start, int logic
) except -1 nogil:
    """Open every cell that a level of logic shows to be safe; return whether that wins the game.

    `board` holds the numbers, and `view` gets each that is opened; both go by `row * cols + col`.
    The knowledge must be true of the board. No cell before `trail_start` on its trail may be
    CLEAR: pass 0 after a `load`, and otherwise the trail's size from before the caller's changes.

    If the game is not won, the level settles no unknown cell. At TOTAL, `count` and
    `compute_risks` have then been run on the position as it stands. This voids every savepoint.
    """
    cdef Py_ssize_t unpolled = 0
    while True:
        if analysis.knowledge.clue_count > MOST_CLUES_TO_SCAN:
            follow_changes(analysis, board, view, trail_start, logic)
        else:
            open_clear_cells(analysis.knowledge, board, view, trail_start)
        if analysis.knowledge.unknown == analysis.knowledge.mines_left:
            return True
        if logic == SINGLE:
            return False
        trail_start = analysis.knowledge.trail_size
        analysis.knowledge.drop_finished_clues()
        poll_after(&unpolled, analysis.knowledge.clue_count, poll_of(analysis.knowledge))
        if analysis.knowledge.is_flat and mark_by_adjacent_pairs(analysis.knowledge):
            continue
        if not mark_settled(analysis, logic):
            return False


cdef bint mark_settled(Analysis analysis, int logic) except -1 nogil:
    """Mark cells by all of the evidence of a level above SINGLE; return whether it settles any."""
    if logic == PAIR:
        return mark_by_pairs(analysis.knowledge)
    return analysis.mark_by_count(with_total=logic == TOTAL) > 0


cdef int follow_changes(
    Analysis analysis, const uint8_t* board, int8_t* view, int32_t start, int logic
) except -1 nogil:
    """Play on from `start` of the trail, reasoning only where something has changed.

    The trail is the work list of each kind of reasoning, and a dearer kind runs only when the
    cheaper have caught up. What needs the total of mines is left to the caller.
    """
    cdef int32_t opened = start, paired = start, counted = start  # how far each kind has come
    cdef int32_t end
    while True:
        open_clear_cells(analysis.knowledge, board, view, opened)
        opened = analysis.knowledge.trail_size
        if logic == SINGLE:
            return 0
        if paired < opened and analysis.knowledge.is_flat:
            end = min(opened, paired + POLL_MARKS)
            mark_by_adjacent_pairs_near(analysis.knowledge, paired, end)
            if paired // POLL_MARKS != end // POLL_MARKS and not analysis.knowledge.quiet:
                check_interrupt()
            paired = end
        elif counted < opened:
            if logic >= CLUES:
                analysis.mark_certain_near(counted)
            else:
                mark_by_pairs_near(analysis.knowledge, counted, opened)
            counted = opened
        else:
            return 0


cdef int open_clear_cells(
    Knowledge knowledge, const uint8_t* board, int8_t* view, int32_t start
) except -1 nogil:
    """Open every CLEAR cell from `start` of the trail on, and all that this shows to be safe."""
    cdef int32_t cell, at
    cdef uint8_t number
    while start < knowledge.trail_size:
        while start < knowledge.trail_size:
            cell = knowledge.trail[start]
            start += 1
            poll_at(knowledge, start)
            if knowledge.cells[cell].kind == CLEAR:
                at = from_walled(knowledge, cell)
                number = board[at]
                view[at] = number
                knowledge.add_clue(cell, number)
        knowledge.propagate()
    return 0
