"""Writing out one of the layouts that a circuit counts, by ancestral sampling.

Each choice picks the interval that a fraction lies in, and rescales the fraction to it for the
next choice, as an arithmetic decoder does.
"""

from .circuit cimport Node, Term
from .knowledge cimport poll_at


cdef int walk(Frontier frontier, int32_t node, Chooser* chooser) except -1 nogil:
    """Write one of a node's layouts."""
    cdef const Node* nodes = frontier.circuit.nodes
    cdef Term term
    while nodes[node].last_term >= 0:
        next_fraction(chooser)
        term = frontier.circuit.terms[frontier.circuit.pick_term(node, &chooser.fraction)]
        walk(frontier, term.second, chooser)  # a leaf or a stretch: two deep
        node = term.first
    return spread(frontier, frontier.boxes + ~nodes[node].last_term, nodes[node].mines, chooser)


cdef int spread(Frontier frontier, const Box* box, int32_t mines, Chooser* chooser) except -1 nogil:
    """Spread some mines over the cells of a box, by selection sampling."""
    cdef int32_t k
    cdef double share, fraction
    cdef bint mined
    for k in range(box.size):
        mined = mines > 0
        if 0 < mines < box.size - k:
            fraction = next_fraction(chooser)
            share = <double>mines / (box.size - k)
            mined = fraction < share
            chooser.fraction = fraction / share if mined else (fraction - share) / (1 - share)
        chooser.mined[frontier.members[box.first + k]] = mined
        mines -= mined
        poll_at(frontier.knowledge, k)
    return 0
