"""An arithmetic circuit: the graph of sums and products that counts the layouts.

Building it is the forward pass of the forward-backward algorithm, and gives the total. The
backward pass (reverse-mode differentiation) gives each node's share of that total, and a walk
down from the root, picking one term of each sum, gives one layout.
"""

cimport cython
from libc.stdlib cimport free

from fastmines._kernels.cython.common.runtime cimport check_interrupt

from .scaled_float cimport scaled_ratio

from fastmines.solver._kernels.errors import LimitError, too_much_work


cdef enum:
    POLL_WORK = 1 << 18  # steps between checks for Ctrl-C


@cython.final
cdef class Circuit:
    def __cinit__(self, int64_t max_work):
        self.max_work = max_work

    def __dealloc__(self):
        free(self.nodes)
        free(self.terms)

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
            with gil:
                raise LimitError() if self.quiet else too_much_work(self.max_work)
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
