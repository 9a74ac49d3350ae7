cimport cython
from libc.stdint cimport int32_t

from .circuit cimport Circuit
from .frontier cimport Box, Frontier
from .knowledge cimport Knowledge
from .scaled_float cimport ScaledFloat
from .sweep cimport Layer, Sweep


cdef struct Extent:  # how much is in use of the arrays that a count appends to
    int32_t boxes, members  # of the frontier
    int32_t nodes, terms  # of the circuit

cdef struct Stretch:  # a connected component of the frontier, and its part of the circuit
    Extent start, end  # its range of each array
    Layer totals  # its last nodes: one for each number of mines that it can hold, in no order
    int32_t fewest, most  # of those numbers
    bint is_stale  # whether an assumption has changed it, so that later stretches replace it
    bint has_risks  # whether its backward pass has been run


@cython.final
cdef class Stretches:
    cdef Knowledge knowledge  # what is counted
    cdef Frontier frontier  # where the boxes go
    cdef Circuit circuit  # where the nodes and terms go
    cdef Sweep sweep  # makes the one from the other
    cdef Stretch* items  # a dynamic array: those of the base, then those of the last recount
    cdef Py_ssize_t count, capacity  # in use, and allocated
    cdef Py_ssize_t base_count  # how many belong to the base
    cdef Extent base  # where the base ends
    # By walled index: 1 + the base's stretch that a cell or a clue belongs to, or 0 for none.
    cdef int32_t[::1] owners
    cdef int32_t[::1] owned  # the cells that have an owner
    cdef int32_t owned_count  # how much of `owned` is in use; 0 until a recount needs the owners

    cdef int clear(self, bint by_mines) except -1 nogil
    cdef bint add(self, int32_t clue) except -1 nogil
    cdef bint count_all(self, bint by_mines) except -1 nogil
    cdef bint update(self) except -1 nogil
    cdef bint have_no_gaps(self, int32_t inland_size) noexcept nogil
    cdef void clear_backward(self) noexcept nogil
    cdef void compute_risks(self, ScaledFloat total) noexcept nogil

cdef void set_risk(Box* box, Circuit circuit, ScaledFloat total) noexcept nogil


cdef inline bint is_variable(const Stretch* stretch) noexcept nogil:
    """Return whether a stretch is current, and the total of mines bears on it."""
    return (stretch.totals.count > 1) & (not stretch.is_stale)


cdef inline bint is_fixed(const Stretch* stretch) noexcept nogil:
    """Return whether a stretch is current, and independent of the rest of the board."""
    return (stretch.totals.count == 1) & (not stretch.is_stale)
