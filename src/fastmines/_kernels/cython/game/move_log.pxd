# Which cells a move opened, as a sparse bitboard: a list of words, each with its position.
#
# A move only appends to the list. Sorting it, and turning bits into rows and columns, wait until
# someone asks. Nothing here depends on how the cells were found.

cimport numpy as cnp
from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy

from ..common.cpu cimport lowest_bit, popcount
from ..common.interrupt cimport SMALL_CELLS, poll_after
from ..common.runtime cimport check_interrupt


cdef enum:
    FIRST_ROOM = 8  # enough for a chord, or for a fill on an expert board

cdef struct Entry:  # some cells from one word of a bitmap, as bitmap.pxd lays it out
    Py_ssize_t word  # which one
    uint64_t cells  # bit k stands for cell 64 * word + k

cdef struct MoveLog:  # it may point into itself, so it must not be moved or copied
    Entry* entries  # in any order; a word may come several times, but a cell only once
    Py_ssize_t count  # how many they are
    Py_ssize_t room  # how many fit
    Entry[FIRST_ROOM] first  # their memory until they outgrow it, so most games allocate none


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


cdef inline int grow_log(MoveLog* log) except -1 nogil:
    """Double the room."""
    cdef Entry* entries = <Entry*>malloc(2 * log.room * sizeof(Entry))
    if entries == NULL:
        raise MemoryError("no memory to list the cells that opened")
    memcpy(entries, log.entries, log.count * sizeof(Entry))
    release_log(log)
    log.entries, log.room = entries, 2 * log.room
    return 0


cdef inline void release_log(MoveLog* log) noexcept nogil:
    if log.room > FIRST_ROOM:
        free(log.entries)


cdef inline tuple copy_entries(const MoveLog* log):
    """Return the entries' words and their cells as two arrays, and how many cells they hold."""
    cdef cnp.npy_intp k, total = 0, count = log.count
    cdef cnp.ndarray words = cnp.PyArray_SimpleNew(1, &count, cnp.NPY_INTP)
    cdef cnp.ndarray cells = cnp.PyArray_SimpleNew(1, &count, cnp.NPY_UINT64)
    for k in range(count):
        (<cnp.npy_intp*>cnp.PyArray_DATA(words))[k] = log.entries[k].word
        (<uint64_t*>cnp.PyArray_DATA(cells))[k] = log.entries[k].cells
        total += popcount(log.entries[k].cells)
    return words, cells, total


cdef inline int write_cells(
    const cnp.npy_intp* words, const uint64_t* cells, const cnp.npy_intp* order, Py_ssize_t count,
    uint32_t cols, cnp.npy_intp* out,
) except -1 nogil:
    """Write the row and the column of each cell, taking the entries in an order that sorts them."""
    cdef Py_ssize_t k, word, unpolled = 0
    cdef uint64_t merged = 0
    cdef uint32_t cell
    for k in range(count):
        word = words[order[k]]
        merged |= cells[order[k]]
        if k + 1 < count and words[order[k + 1]] == word:
            continue
        while merged:
            cell = <uint32_t>(64 * word + lowest_bit(merged))
            merged &= merged - 1  # which drops that cell
            out[0], out[1] = cell // cols, cell % cols
            out += 2
        poll_after(&unpolled, 64, check_interrupt)
    return 0


cdef inline object list_cells(tuple entries, Py_ssize_t cols):
    """Turn the result of `copy_entries` into an (n, 2) array of rows and columns, in row order."""
    cdef cnp.npy_intp[2] shape = [entries[2], 2]
    cdef cnp.ndarray order = cnp.PyArray_ArgSort(entries[0], 0, cnp.NPY_QUICKSORT)
    cdef cnp.ndarray listed = cnp.PyArray_SimpleNew(2, shape, cnp.NPY_INTP)
    cdef const cnp.npy_intp* words = <cnp.npy_intp*>cnp.PyArray_DATA(entries[0])
    cdef const uint64_t* cells = <uint64_t*>cnp.PyArray_DATA(entries[1])
    cdef const cnp.npy_intp* by_word = <cnp.npy_intp*>cnp.PyArray_DATA(order)
    cdef cnp.npy_intp* out = <cnp.npy_intp*>cnp.PyArray_DATA(listed)
    cdef Py_ssize_t count = len(order)
    if shape[0] <= SMALL_CELLS:
        write_cells(words, cells, by_word, count, <uint32_t>cols, out)
    else:
        with nogil:
            write_cells(words, cells, by_word, count, <uint32_t>cols, out)
    return listed
