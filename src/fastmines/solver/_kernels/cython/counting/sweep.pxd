cimport cython
from libc.stdint cimport int32_t, int64_t, uint64_t

from .circuit cimport Circuit
from .frontier cimport Box


cdef struct Layer:  # consecutive nodes
    int32_t first, count


@cython.final
cdef class Sweep:
    cdef Circuit circuit
    cdef Py_ssize_t words  # in a key
    cdef uint64_t* keys  # of the last layer
    cdef uint64_t* new_keys
    cdef Py_ssize_t key_room, new_key_room
    cdef Layer layer  # the one being made, and the result of `stretch` and `combine`
    cdef int64_t* table  # its nodes by hash, plus `epoch`, which retires all earlier entries
    cdef Py_ssize_t table_room
    cdef int64_t epoch
    cdef uint64_t mask

    cdef int stretch(self, Box* boxes, Py_ssize_t first, Py_ssize_t end, int slots) except -1 nogil
    cdef int cross(self, Layer layer, const Box* box) except -1 nogil
    cdef int combine(self, Layer first, Layer second, int32_t most) except -1 nogil
    cdef int begin_layer(self, Py_ssize_t most) except -1 nogil
