# The lowest level of logic that settles a cell of a view.
#
# The risks say which cells are certain. Each level then marks what it settles, so the trail is in
# order of level. A level is tried only if a certain cell is still unmarked, which is seldom.


cdef struct Levels:
    int reached  # the highest level that has marked all that it settles, up to CLUES
    int32_t single_end, pair_end  # where the cells of those levels end on the trail


def find_batch_levels(
    const int8_t[:, :, ::1] views not None,
    topology,
    const int32_t[::1] mines not None,
    int64_t max_work,
    double[:, :, ::1] risks not None,
    int8_t[:, :, ::1] levels not None,
):
    """Write the risk and the level of each cell of each view. The twin has the details."""
    cdef Analysis analysis = acquire_analysis(views.shape[1], views.shape[2], topology, max_work)
    cdef Py_ssize_t cell, k = 0, unpolled = 0, cells = views.shape[1] * views.shape[2]
    try:
        with nogil:
            for k in range(views.shape[0]):
                if memchr(&views[k, 0, 0], MINE, cells):
                    memset(&levels[k, 0, 0], 0, cells)
                    for cell in range(cells):
                        (&risks[k, 0, 0])[cell] = NAN
                else:
                    analysis.start(&views[k, 0, 0], mines[k], False)
                    copy_risks(analysis, &risks[k, 0, 0])
                    copy_levels(analysis, &levels[k, 0, 0])
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    release_analysis(analysis)


cdef int copy_levels(Analysis analysis, int8_t* out) except -1 nogil:
    """After `write_risks`, write the level of each of the board's own cells, or 0 for none.

    A certain cell is taken to need TOTAL, and is put right if a lower level marks it.
    """
    cdef Levels levels = first_levels(analysis)
    cdef Py_ssize_t row, col, cols = analysis.knowledge.cols
    cdef int32_t k, cell, certain = analysis.knowledge.trail_size  # how many cells are, in all
    for row in range(analysis.knowledge.rows):
        cell = to_walled(analysis.knowledge, row * cols)
        for col in range(cols):
            out[(row * cols) + col] = 0
            if analysis.knowledge.cells[cell + col].kind == UNKNOWN:
                out[(row * cols) + col] = GUESS if 0 < analysis.risks[cell + col] < 1 else TOTAL
                certain += out[(row * cols) + col] == TOTAL
    while analysis.knowledge.trail_size < certain and levels.reached < CLUES:
        mark_next_level(analysis, &levels)
    for k in range(analysis.knowledge.trail_size):
        out[from_walled(analysis.knowledge, analysis.knowledge.trail[k])] = level_at(levels, k)
        poll_at(analysis.knowledge, k)
    return 0


cdef int level_of(Analysis analysis, Levels* levels, int32_t cell) except -1 nogil:
    """After `write_risks`, return the level of one hidden cell."""
    cdef int32_t k = 0
    if 0 < analysis.risks[cell] < 1:
        return GUESS
    while analysis.knowledge.cells[cell].kind == UNKNOWN:
        if levels.reached == CLUES:
            return TOTAL
        mark_next_level(analysis, levels)
    while analysis.knowledge.trail[k] != cell:
        k += 1
    return level_at(levels[0], k)


cdef inline Levels first_levels(Analysis analysis) noexcept nogil:
    """Return the levels after `start`, which may have marked some cells by pairs."""
    return Levels(SINGLE, analysis.by_single_clues, analysis.knowledge.trail_size)


cdef int mark_next_level(Analysis analysis, Levels* levels) except -1 nogil:
    """Mark all that one more level settles. The boxes' risks are lost, but not `risks`."""
    levels.reached += 1
    if levels.reached == PAIR:
        propagate_pairs(analysis.knowledge)
        levels.pair_end = analysis.knowledge.trail_size
    else:
        analysis.mark_by_count(with_total=False)
    return 0


cdef inline int level_at(Levels levels, int32_t place) noexcept nogil:
    """Return the level of the cell at a place on the trail."""
    return SINGLE + (place >= levels.single_end) + (place >= levels.pair_end)
