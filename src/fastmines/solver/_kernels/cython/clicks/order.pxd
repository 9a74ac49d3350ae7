cimport cython
from libc.stdint cimport int32_t

from .budget cimport Budget
from .cluster cimport Cluster

cdef enum:
    WIDEST = 255  # the estimate takes any wider cut as this wide


cdef struct Entry:  # of the order that is being tried
    double coordinate  # by which it was sorted
    int32_t vertex
    int32_t width  # how many edges must be remembered just before this vertex is decided


@cython.final
cdef class Order:
    cdef Cluster cluster
    cdef Budget budget
    cdef double[WIDEST + 1] states  # by width: an estimate of how many the sweep would hold
    cdef Entry* trial  # with one more entry than there are vertices, whose width is 0
    cdef int32_t* cells  # the cluster's candidates, in the best order that was found
    cdef Py_ssize_t trial_capacity, cell_capacity

    cdef int choose(self) except -1 nogil
