# The cells that are not there. They hold no mine, so they add to no count, and most kernels need
# only clear them afterwards.

from libc.stdint cimport int8_t, uint8_t


cdef struct Holes:  # cell k is one if `marks` is not NULL, and `marks[k] == value`
    const int8_t* marks  # a mask, or a view
    int8_t value  # 1, or HOLE


cdef inline Holes holes_of(topology) except *:
    """The topology must outlive the result."""
    cdef const uint8_t[:, ::1] mask = topology.holes
    if mask is None:
        return Holes(NULL, 1)
    return Holes(<const int8_t*>&mask[0, 0], 1)


cdef inline void clear_holes(uint8_t* cells, Py_ssize_t count, Holes holes) noexcept nogil:
    cdef Py_ssize_t k
    if holes.marks != NULL:
        for k in range(count):
            cells[k] &= -<uint8_t>(holes.marks[k] != holes.value)
