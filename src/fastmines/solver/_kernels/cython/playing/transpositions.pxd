cimport cython
from libc.stdint cimport int32_t, uint32_t


cdef struct Entry:  # what is known of a set of layouts in which the player must guess
    int32_t losses  # with the best play there are at least these; -1 in a new entry
    bint exact  # whether there are no more


@cython.final
cdef class Table:
    cdef Py_ssize_t words  # in a key
    cdef Py_ssize_t count  # of entries
    cdef Py_ssize_t mask  # how many slots are in use, a power of two, less 1
    cdef Py_ssize_t unpolled  # the work since the last check for Ctrl-C
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef Entry* entries  # in the order in which they were added
    cdef uint32_t* keys  # of the entries, in the same order
    cdef int32_t* slots  # the index of an entry, or -1
    cdef Py_ssize_t entry_capacity, key_capacity, slot_capacity

    cdef int clear(self, Py_ssize_t words) except -1 nogil
    cdef int32_t find(self, const uint32_t* key) except -1 nogil
    cdef int resize(self, Py_ssize_t size) except -1 nogil
