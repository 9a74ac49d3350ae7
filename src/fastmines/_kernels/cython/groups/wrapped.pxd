# What lets the flat labelling serve a board of square cells that wraps. See common/edges.pxd.

from libc.stdint cimport int32_t, int64_t, uint64_t

from ..common.adjacency cimport Adjacency
from ..common.cpu cimport popcount
from ..common.edges cimport next_on_edge
from .label_any_topology cimport credit_cell


cdef inline int label_edges(
    const Adjacency* torus, const uint64_t* zeros, const uint64_t* starts,
    const int32_t* run_labels, int32_t* labels,
) except -1 nogil:
    """Label the edge cells, given the bitmap of the runs' first cells and a label for each run."""
    cdef Py_ssize_t cell = 0, w = 0, runs = 0, unpolled = 0  # So many runs start before word w.
    cdef uint64_t bit
    while cell < torus.rows * torus.cols:
        while w < cell >> 6:
            runs += popcount(starts[w])
            w += 1
        bit, labels[cell] = 1ULL << (cell & 63), 0
        if zeros[w] & bit:
            labels[cell] = run_labels[runs + popcount(starts[w] & (bit | (bit - 1))) - 1]
        cell = next_on_edge(torus, cell, &unpolled)
    return 0


cdef inline int recount_edges(
    const Adjacency* torus, const int32_t* labels, int64_t* counts
) except -1 nogil:
    """Correct how many cells each opening opens, from what it would on a flat board."""
    cdef Adjacency cut_open = torus[0]
    cdef Py_ssize_t cell = 0, unpolled = 0
    cut_open.wraps_down = cut_open.wraps_right = False
    while cell < torus.rows * torus.cols:
        credit_cell(&cut_open, labels, cell, counts, -1)
        credit_cell(torus, labels, cell, counts, 1)
        cell = next_on_edge(torus, cell, &unpolled)
    return 0
