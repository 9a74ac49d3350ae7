# The moves that the endgame search has found on a small board, where the same positions come again.
#
# This is memoisation. The key holds all that the search depends on, so it changes no move, and has
# no twin. The table stays with the Analysis, so that a series of calls shares it through the pool.


cdef enum:
    MOST_REMEMBERED_CELLS = 64  # on a larger board a position seldom repeats
    MOST_KEY_WORDS = 2 + (MOST_REMEMBERED_CELLS // 8)
    MOST_REMEMBERED_WORDS = 1 << 16  # in all the keys; then the table starts again


cdef int32_t* remembered_move(
    TranspositionTable table, Knowledge knowledge, int32_t budget
) except NULL nogil:
    """Return where this position's move is kept. It is -1 if the position is new.

    The key has the budget, the mines left, and a hexadecimal digit for each cell: 1 if it is
    unknown, 2 more than the need of an unfinished clue, and otherwise 0.
    """
    cdef uint32_t[MOST_KEY_WORDS] key
    cdef Py_ssize_t row, col, at = 0, words = 2 + ((knowledge.rows * knowledge.cols + 7) // 8)
    cdef CellState cell
    cdef uint32_t digit
    memset(key, 0, sizeof(key))
    key[0], key[1] = budget, knowledge.mines_left
    for row in range(knowledge.rows):
        for col in range(knowledge.cols):
            cell = knowledge.cells[((row + 1) * knowledge.stride) + col + 1]
            digit = cell.kind == UNKNOWN
            if cell.kind == OPEN and cell.unknown:
                digit = 2 + cell.number - cell.mined
            key[2 + (at // 8)] |= digit << (4 * (at % 8))
            at += 1
    if table.words == 0 or table.count * words >= MOST_REMEMBERED_WORDS:
        table.clear(words)
    cdef int32_t entry = table.find(key)
    return &table.entries[entry].losses  # which this table uses for the move
