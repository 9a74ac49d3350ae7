cimport cython
from libc.stdint cimport int32_t, int64_t

from fastmines._kernels.cython.cpu cimport unlikely

from .memory cimport grow
from .scaled_float cimport Wide, plus, times, wide


cdef struct Node:  # a set of partial layouts, all with the same number of mines
    Wide inside  # how many there are
    Wide outside  # how many ways there are to complete one
    int32_t mines
    int32_t last_term  # or for a leaf, which is a count of mines in one box, ~box

cdef struct Term:  # `node` includes every pairing of a layout of `first` with one of `second`
    int32_t node, first, second, previous


@cython.final
cdef class Circuit:
    cdef Node* nodes
    cdef Term* terms
    cdef Py_ssize_t node_count, node_room, term_count, term_room
    cdef int64_t max_work, work, next_check  # for the count in hand
    cdef int64_t unpolled  # the work of earlier counts since the last poll

    cdef int clear(self) except -1 nogil
    cdef int check_work(self) except -1 nogil
    cdef void spread_outside(self, int32_t root) noexcept nogil
    cdef int32_t pick_term(self, int32_t node, double* fraction) noexcept nogil

cdef enum:
    EMPTY = 0  # the node of the one layout of no cells
    NO_TERM = -1  # also ~0: box 0 has no cells, and EMPTY is its leaf


cdef inline int spend(Circuit circuit, int64_t work) except -1 nogil:
    circuit.work += work
    if unlikely(circuit.work > circuit.next_check):
        circuit.check_work()
    return 0


cdef inline int32_t add_node(
    Circuit circuit, int32_t mines, Wide inside, int32_t last_term
) except -1 nogil:
    grow(&circuit.nodes, &circuit.node_room, circuit.node_count + 1, sizeof(Node))
    cdef Node* node = circuit.nodes + circuit.node_count
    node.inside, node.outside, node.mines, node.last_term = inside, wide(0, 0), mines, last_term
    circuit.node_count += 1
    return <int32_t>circuit.node_count - 1


cdef inline int add_term(
    Circuit circuit, int32_t node, int32_t first, int32_t second
) except -1 nogil:
    cdef Node* nodes = circuit.nodes
    grow(&circuit.terms, &circuit.term_room, circuit.term_count + 1, sizeof(Term))
    circuit.terms[circuit.term_count] = Term(node, first, second, nodes[node].last_term)
    nodes[node].last_term = <int32_t>circuit.term_count
    nodes[node].inside = plus(nodes[node].inside, times(nodes[first].inside, nodes[second].inside))
    circuit.term_count += 1
    return 0
