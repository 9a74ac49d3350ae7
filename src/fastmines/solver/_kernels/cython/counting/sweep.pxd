cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from .circuit cimport Circuit
from .frontier cimport Box


cdef struct Layer:  # the states between one box and the next
    int32_t first, count  # a range of the circuit's nodes


@cython.final
cdef class Sweep:
    cdef Circuit circuit  # where the nodes and terms go
    cdef Layer layer  # the one being made, and the result of `count_stretch` and `combine`
    cdef bint by_mines  # whether states differ by their mines; if not, all count as having 0
    cdef Py_ssize_t words  # in a key
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef uint64_t* keys  # of the nodes of the previous layer, in order
    cdef uint64_t* new_keys  # of the nodes of `layer`
    cdef Py_ssize_t key_capacity, new_key_capacity
    cdef uint64_t* deltas  # two keys: what a box's new clues add, and what each mine takes
    cdef Py_ssize_t delta_capacity
    cdef int64_t* table  # a hash table of `epoch + k`, for each node k of `layer`
    cdef Py_ssize_t table_capacity
    cdef int64_t epoch  # entries below it are of earlier layers, so the table needs no clearing
    cdef uint64_t mask  # the size of the table in use, a power of two, less 1

    cdef int count_stretch(
        self, Box* boxes, Py_ssize_t first, Py_ssize_t end, int slots
    ) except -1 nogil
    cdef int advance(self, Layer layer, const Box* box) except -1 nogil
    cdef int combine(self, Layer first, Layer second, int32_t most) except -1 nogil
    cdef int begin_layer(self, Py_ssize_t most) except -1 nogil
