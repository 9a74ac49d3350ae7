cimport cython
from libc.stdint cimport int32_t

from .circuit cimport Circuit
from .sampling cimport Chooser
from .scaled_float cimport ScaledFloat
from .stretches cimport Stretches


cdef struct Part:  # the distribution of the mines in a stretch, in several, or inland
    int32_t fewest, most  # the numbers of mines that are likely enough to keep
    Py_ssize_t zero  # the entry for m mines is at `zero + m`, in `chances` and in `weights`
    int32_t stretch  # of a leaf: its index
    int32_t drawn  # its mines in the layout being drawn


@cython.final
cdef class Convolution:
    cdef Stretches stretches  # whose variable ones are the leaves
    cdef Circuit circuit  # which holds their counts, and is charged for the work
    cdef int32_t mines  # in the variable stretches and the inland together
    cdef int32_t inland_size  # in cells
    cdef int32_t fewest, most  # the mines that the variable stretches can hold together
    cdef double tilt  # each mine multiplies the weight of a layout by 2**tilt
    cdef double chance  # that the tilted parts hold just `mines`
    cdef int32_t inland_mode  # the likeliest number of mines inland
    cdef ScaledFloat factor  # the layouts, divided by the ways to put `inland_mode` mines inland
    # The pointers are dynamic arrays (see memory.pxd), and each capacity is the items allocated.
    cdef Part* parts  # the leaves, their parents up to the root, and last the inland
    cdef Py_ssize_t leaves, part_capacity
    cdef double* chances  # of each part's numbers of mines
    cdef double* weights  # for each of those, the chance that the other parts make up `mines`
    cdef Py_ssize_t entries, chance_capacity, weight_capacity

    cdef bint convolve(self, int32_t mines, int32_t inland_size) except -1 nogil
    cdef ScaledFloat backward_pass(self) noexcept nogil
    cdef double inland_risk(self) noexcept nogil
    cdef int32_t draw(self, Chooser* chooser) noexcept nogil
