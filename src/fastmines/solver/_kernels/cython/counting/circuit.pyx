"""A count of layouts, kept as the sums of products that made it.

Going back through them once gives every part's share of the total, and going down one
path gives one layout.
"""

cimport cython
from libc.stdlib cimport free

from fastmines._kernels.cython.interrupt cimport check_interrupt

from .scaled_float cimport ratio

from fastmines.solver._kernels.errors import too_much_work


cdef enum:
    POLL_WORK = 1 << 18


@cython.final
cdef class Circuit:
    def __cinit__(self, int64_t max_work):
        self.max_work = max_work

    def __dealloc__(self):
        free(self.nodes)
        free(self.terms)

    cdef int clear(self) except -1 nogil:
        self.unpolled += self.work
        if self.unpolled > POLL_WORK:
            self.unpolled = 0
            check_interrupt()
        self.node_count = self.term_count = self.work = 0
        self.next_check = min(self.max_work, POLL_WORK)
        return add_node(self, 0, wide(1, 0), NO_TERM)

    cdef int check_work(self) except -1 nogil:
        if self.work > self.max_work:
            with gil:
                raise too_much_work(self.max_work)
        self.next_check = min(self.max_work, self.work + POLL_WORK)
        return check_interrupt()

    cdef void spread_outside(self, int32_t root) noexcept nogil:
        cdef Node* nodes = self.nodes
        cdef Node* first
        cdef Node* second
        cdef Wide outside
        cdef Py_ssize_t k
        nodes[root].outside = wide(1, 0)
        for k in range(self.term_count - 1, -1, -1):
            outside = nodes[self.terms[k].node].outside
            first, second = nodes + self.terms[k].first, nodes + self.terms[k].second
            first.outside = plus(first.outside, times(outside, second.inside))
            second.outside = plus(second.outside, times(outside, first.inside))

    cdef int32_t pick_term(self, int32_t node, double* fraction) noexcept nogil:
        """Find the term that lies a fraction of the way through a node, and how far through it."""
        cdef int32_t k = self.nodes[node].last_term
        cdef Term term
        cdef double share
        while True:
            term = self.terms[k]
            share = ratio(
                times(self.nodes[term.first].inside, self.nodes[term.second].inside),
                self.nodes[node].inside,
            )
            if fraction[0] < share or term.previous == NO_TERM:
                fraction[0] /= share
                return k
            fraction[0] -= share
            k = term.previous
