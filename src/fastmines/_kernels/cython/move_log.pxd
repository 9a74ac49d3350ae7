# Which cells a move opened. See move_log.pyx.

from libc.stdint cimport uint64_t


cdef enum:
    FIRST_ROOM = 8  # enough for a chord, or for a fill on an expert board

cdef struct Entry:  # some cells from one word of a plane, as bitmap.pxd lays it out
    Py_ssize_t word  # which one
    uint64_t cells  # bit k stands for cell 64 * word + k

cdef struct MoveLog:  # it may point into itself, so it must not be moved or copied
    Entry* entries  # in any order; a word may come several times, but a cell only once
    Py_ssize_t count  # how many they are
    Py_ssize_t room  # how many fit
    Entry[FIRST_ROOM] first  # their memory until they outgrow it, so most games allocate none


cdef int grow_log(MoveLog* log) except -1 nogil
cdef void release_log(MoveLog* log) noexcept nogil
cdef tuple copy_entries(const MoveLog* log)
cdef object list_cells(tuple entries, Py_ssize_t cols)


cdef inline void start_log(MoveLog* log) noexcept nogil:
    log.entries, log.count, log.room = log.first, 0, FIRST_ROOM


cdef inline int log_word(MoveLog* log, Py_ssize_t word, uint64_t cells) except -1 nogil:
    if log.count == log.room:
        grow_log(log)
    log.entries[log.count] = Entry(word, cells)
    log.count += 1
    return 0


cdef inline int log_cell(MoveLog* log, Py_ssize_t cell) except -1 nogil:
    return log_word(log, cell >> 6, 1ULL << (cell & 63))
