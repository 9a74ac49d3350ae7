cimport cython
from libc.stdint cimport int32_t, uint8_t

from .candidates cimport Candidates


cdef struct Edge:  # something that the sweep must remember while it is among the members
    int32_t size  # how many members it has
    int32_t[9] members  # vertices
    bint is_port  # if so it is forgotten after its first member, and otherwise after them all
    double centre  # the mean coordinate of its members

cdef struct Vertex:  # a candidate
    int32_t cell  # walled
    int32_t degree  # how many edges it has
    int32_t[18] edges  # at most a mine or a lone number, and a port, for each cell of its block
    int32_t position  # in the order that is being tried
    double coordinate  # along the direction of the sweep


@cython.final
cdef class Cluster:
    cdef Candidates candidates
    cdef int32_t* vertex_at  # by walled cell: 1 more than its index in its cluster, or 0 so far
    cdef uint8_t* has_edge  # by walled cell: whether that mine or lone number has been met
    cdef Vertex* vertices
    cdef Edge* edges
    cdef Py_ssize_t vertex_count, vertex_capacity, edge_count, edge_capacity

    cdef int collect(self, Py_ssize_t cell) except -1 nogil
