# Starting the knowledge from a view, whose `rows * cols` cells are copied once.

from fastmines._kernels.cython.count.padded cimport count_in_bands


cdef bint load_view(
    Knowledge knowledge, const int8_t* view, int32_t mines, bint trust_flags
) except -1 nogil:
    """Start from a view, and propagate; return False on a contradiction."""
    read_view(knowledge, view, mines, trust_flags)
    return knowledge.apply_clues()


cdef int read_view(
    Knowledge knowledge, const int8_t* view, int32_t mines, bint trust_flags
) except -1 nogil:
    """Start from a view, and deduce nothing.

    A cell that shows HOLE or `records.NO_CLUE`, which is INT8_MAX, becomes part of the wall.
    """
    cdef Py_ssize_t row, cell
    cdef int8_t* shown
    if knowledge.shown[0] != INT8_MAX:  # The wall is built only now, as many games load no view.
        memset(&knowledge.shown[0], INT8_MAX, knowledge.size)
    for row in range(knowledge.rows):
        shown = &knowledge.shown[((row + 1) * knowledge.stride) + 1]
        memcpy(shown, &view[row * knowledge.cols], knowledge.cols)
    poll_if_large(knowledge)
    reset_cells(knowledge)
    if not knowledge.is_flat:
        count_on_topology(knowledge)
    poll_if_large(knowledge)
    knowledge.list_clues()
    knowledge.mines = knowledge.mines_left = mines
    knowledge.trail_size = 0
    forget_savepoints(knowledge)

    if trust_flags:
        for cell in range(knowledge.size):
            poll_at(knowledge, cell)
            if knowledge.shown[cell] == FLAG:
                knowledge.mark(<int32_t>cell, MINED)
    return 0


cdef void reset_cells(Knowledge knowledge) noexcept nogil:
    """Set `cells` and `unknown` from `shown`, as if the board were flat.

    One loop without a branch runs through all the rows, and the wall between them, so that it
    is vectorised even if they are short. That needs local pointers too: in C a byte may alias
    anything, so the compiler would read the members again after each store.
    """
    cdef Py_ssize_t cell, stride = knowledge.stride, end = knowledge.size - stride - 1
    cdef const int8_t* shown = &knowledge.shown[0]
    cdef CellState* cells = &knowledge.cells[0]
    cdef int8_t number
    cdef uint8_t is_hidden, is_open, kind, near
    cdef uint32_t state
    cdef int32_t unknown = 0
    for cell in range(stride + 1, end):
        number = shown[cell]
        is_hidden = hides(number)
        is_open = (number >= 0) & (number != INT8_MAX)
        near = (
            hidden_of_three(&shown[cell - stride - 1])
            + hides(shown[cell - 1])
            + hides(shown[cell + 1])
            + hidden_of_three(&shown[cell + stride - 1])
        )
        kind = (is_hidden * UNKNOWN) + (is_open * OPEN)  # and otherwise WALL, which is 0
        # This is CellState(kind, near, 0, number) as a little-endian word, since GCC would store
        # the fields a byte at a time. An open 2 beside three hidden cells is 0x02000304.
        state = kind | (<uint32_t>near << 8) | (<uint32_t><uint8_t>number << 24)
        memcpy(&cells[cell], &state, sizeof(CellState))
        unknown += is_hidden
    knowledge.unknown = unknown


cdef inline uint8_t hides(int8_t shown) noexcept nogil:
    """Return whether a cell is flagged or hidden. As bytes, those are the two greatest values."""
    return <uint8_t>shown >= <uint8_t>FLAG


cdef inline uint8_t hidden_of_three(const int8_t* shown) noexcept nogil:
    """Count the hidden cells among three in a row."""
    return hides(shown[0]) + hides(shown[1]) + hides(shown[2])


cdef int count_on_topology(Knowledge knowledge) except -1 nogil:
    """After `reset_cells`, count each cell's unknown neighbours again, by the board's topology."""
    cdef uint8_t* hidden = &knowledge.table.hidden[0]
    cdef uint8_t* counts = &knowledge.table.counts[0]
    cdef const int8_t* shown
    cdef CellState* cells
    cdef Py_ssize_t row, col, cols = knowledge.cols
    for row in range(knowledge.rows):
        shown = &knowledge.shown[((row + 1) * knowledge.stride) + 1]
        for col in range(cols):
            hidden[(row * cols) + col] = hides(shown[col])
    count_in_bands(&knowledge.table.counter, hidden, counts, check_interrupt)
    for row in range(knowledge.rows):
        cells = &knowledge.cells[((row + 1) * knowledge.stride) + 1]
        for col in range(cols):
            cells[col].unknown = counts[(row * cols) + col]
    return 0
