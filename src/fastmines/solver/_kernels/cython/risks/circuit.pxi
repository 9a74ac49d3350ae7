# An arithmetic circuit: the graph of sums and products that counts the layouts.
#
# Building it is the forward pass of the forward-backward algorithm, and gives the total. The
# backward pass (reverse-mode differentiation) gives each node's share of that total, and a walk
# down from the root, picking one term of each sum, gives one layout.

from fastmines._kernels.cython.common.escape cimport OUT_OF_WORK, escape


cdef enum:
    EMPTY = 0  # the node of the one layout of no cells
    NO_TERM = -1  # also ~0: box 0 has no cells, and EMPTY is its leaf
    POLL_WORK = 1 << 18  # steps between checks for Ctrl-C

# A leaf stands for one count of mines in one box. It has no terms, so `last_term` holds its box
# instead, as ~box = -1 - box, which is negative even for box 0:
#
#     last_term    ...   -3      -2      -1       0        1     ...
#     meaning           box 2   box 1   box 0   term 0   term 1

cdef struct Node:  # a sum: a set of partial layouts, all with the same number of mines
    ScaledFloat forward  # how many there are
    ScaledFloat backward  # how many ways there are to complete each of them
    int32_t mines  # in each of them
    int32_t last_term  # the head of the linked list of its terms, or ~box for a leaf

cdef struct Term:  # a product: every pairing of a layout of one node with a layout of another
    int32_t node  # the sum that it is part of
    int32_t first, second  # the nodes that it multiplies
    int32_t previous  # the term added to that sum before this one, or NO_TERM


@cython.final
cdef class Circuit:
    cdef Node* nodes  # a dynamic array
    cdef Py_ssize_t node_count, node_capacity  # in use, and allocated
    cdef Term* terms  # a dynamic array, in which a node's terms come before any that use it
    cdef Py_ssize_t term_count, term_capacity  # in use, and allocated
    cdef int64_t max_work  # the most steps that one count may take
    cdef int64_t work  # the steps of the count in hand
    cdef int64_t next_check  # the work at which to check the limit, and for Ctrl-C
    cdef int64_t unpolled  # the work of earlier counts since the last check for Ctrl-C
    cdef bint quiet  # whether to do without checks for Ctrl-C; see embedding.pxi

    def __cinit__(self, int64_t max_work):
        self.max_work = max_work

    def __dealloc__(self):
        self.release()

    cdef void release(self) noexcept nogil:
        discard(&self.nodes, &self.node_capacity)
        discard(&self.terms, &self.term_capacity)

    cdef int clear(self) except -1 nogil:
        """Begin a new count, with only the node EMPTY."""
        self.rewind(0, 0)
        return add_node(self, 0, scaled_float(1, 0), NO_TERM)

    cdef int rewind(self, int32_t nodes, int32_t terms) except -1 nogil:
        """Begin a new count, which keeps so many of the nodes and terms."""
        self.unpolled += self.work
        if self.unpolled > POLL_WORK and not self.quiet:
            self.unpolled = 0
            check_interrupt()
        self.node_count = nodes
        self.term_count = terms
        self.work = 0
        self.next_check = min(self.max_work, POLL_WORK)
        return 0

    cdef int check_work(self) except -1 nogil:
        if self.work > self.max_work:
            escape(OUT_OF_WORK)
            with gil:
                raise too_much_work(self.max_work)
        self.next_check = min(self.max_work, self.work + POLL_WORK)
        return 0 if self.quiet else check_interrupt()

    cdef void backward_pass(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil:
        """Pass `backward` down a range of the terms, from the sums that they end in.

        A node's `backward` times its `forward` counts the layouts through it.
        """
        cdef Node* nodes = self.nodes
        cdef Node* first
        cdef Node* second
        cdef ScaledFloat backward
        cdef Py_ssize_t k
        for k in range(end - 1, start - 1, -1):
            backward = nodes[self.terms[k].node].backward
            first = nodes + self.terms[k].first
            second = nodes + self.terms[k].second
            first.backward = scaled_add(first.backward, scaled_mul(backward, second.forward))
            second.backward = scaled_add(second.backward, scaled_mul(backward, first.forward))

    cdef int32_t pick_term(self, int32_t node, double* fraction) noexcept nogil:
        """Find the term that lies a fraction of the way through a node, and how far through it."""
        cdef int32_t k = self.nodes[node].last_term
        cdef Term term
        cdef double share
        while True:
            term = self.terms[k]
            share = scaled_ratio(
                scaled_mul(self.nodes[term.first].forward, self.nodes[term.second].forward),
                self.nodes[node].forward,
            )
            # The last term takes whatever rounding has left over.
            if fraction[0] < share or term.previous == NO_TERM:
                fraction[0] /= share
                return k
            fraction[0] -= share
            k = term.previous


cdef inline int add_work(Circuit circuit, int64_t work) except -1 nogil:
    """Count steps towards `max_work`. This raises past the limit, or on Ctrl-C."""
    circuit.work += work
    if unlikely(circuit.work > circuit.next_check):
        circuit.check_work()
    return 0


cdef inline int32_t add_node(
    Circuit circuit, int32_t mines, ScaledFloat forward, int32_t last_term
) except -1 nogil:
    """Append a node, and return its index."""
    grow(&circuit.nodes, &circuit.node_capacity, circuit.node_count + 1, sizeof(Node))
    cdef Node* node = circuit.nodes + circuit.node_count
    node.forward = forward
    node.backward = scaled_float(0, 0)
    node.mines = mines
    node.last_term = last_term
    circuit.node_count += 1
    return <int32_t>circuit.node_count - 1


cdef inline int add_term(
    Circuit circuit, int32_t node, int32_t first, int32_t second
) except -1 nogil:
    """Add `first * second` to a node. This is the forward pass, done as the circuit is built."""
    cdef Node* nodes = circuit.nodes
    grow(&circuit.terms, &circuit.term_capacity, circuit.term_count + 1, sizeof(Term))
    circuit.terms[circuit.term_count] = Term(node, first, second, nodes[node].last_term)
    nodes[node].last_term = <int32_t>circuit.term_count
    nodes[node].forward = scaled_add(
        nodes[node].forward, scaled_mul(nodes[first].forward, nodes[second].forward)
    )
    circuit.term_count += 1
    return 0
