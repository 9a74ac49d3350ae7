# The moves that a game has had, each as `4 * cell + action`.

from libc.stdint cimport uint64_t
from libc.stdlib cimport realloc
from libc.string cimport memcpy


cdef enum:  # the actions, in the order of records.ACTIONS
    REVEAL, FLAG_MOVE, CHORD

cdef struct Record:
    uint64_t* moves  # NULL until there is one
    Py_ssize_t count  # how many they are
    Py_ssize_t room  # how many fit


cdef inline int make_room(Record* record, Py_ssize_t count) except -1 nogil:
    """Make room for so many moves in all. `free(record.moves)` releases it."""
    cdef uint64_t* moves
    if count > record.room:
        count = max(2 * count, 32)
        moves = <uint64_t*>realloc(record.moves, count * sizeof(uint64_t))
        if moves == NULL:
            raise MemoryError("no memory to record the move")
        record.moves, record.room = moves, count
    return 0


cdef inline void add_move(Record* record, int action, Py_ssize_t cell) noexcept nogil:
    """There must be room for it."""
    record.moves[record.count] = (4 * <uint64_t>cell) + action
    record.count += 1


cdef inline int set_moves(Record* record, const void* moves, Py_ssize_t count) except -1 nogil:
    if count:
        make_room(record, count)
        memcpy(record.moves, moves, count * sizeof(uint64_t))
    record.count = count
    return 0
