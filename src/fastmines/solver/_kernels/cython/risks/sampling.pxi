# Writing out one of the layouts that a circuit counts, by ancestral sampling.
#
# Each choice picks the interval that a fraction lies in, and rescales the fraction to it for the
# next choice, as an arithmetic decoder does.


cdef struct Sampler:  # makes the choices that lead to one layout
    double fraction  # from 0 to 1: how far the layout lies through those still possible
    Stream* stream  # if not NULL, this gives a fresh fraction for each choice
    uint8_t* mined  # the layout, by walled index


cdef int write_layout(Analysis analysis, double fraction, Stream* stream) except -1 nogil:
    """After `count` and `list_interior`, write 1 or 0 at each unknown cell of `mined`.

    With a stream the layout is uniformly random. Without, it is the one that lies
    `fraction` of the way through them all, which is exact when they are few.
    """
    cdef Sampler sampler = Sampler(fraction, stream, &analysis.mined[0])
    cdef const Box* interior = interior_of(analysis.frontier)
    cdef Py_ssize_t k
    cdef int32_t node
    if analysis.sharing == IN_CIRCUIT:
        sample_node(analysis.frontier, analysis.root, &sampler)
    else:
        sample_box(analysis.frontier, interior, sample_tree(analysis.tree, &sampler), &sampler)
        for k in range(analysis.tree.leaves):
            node = analysis.components.items[analysis.tree.parts[k].component].totals.first
            while analysis.circuit.nodes[node].mines != analysis.tree.parts[k].drawn:
                node += 1
            sample_node(analysis.frontier, node, &sampler)
    for k in range(analysis.components.count):
        if is_fixed(analysis.components.items + k):
            sample_node(analysis.frontier, analysis.components.items[k].totals.first, &sampler)
    return 0


cdef int32_t sample_tree(Convolution tree, Sampler* sampler) noexcept nogil:
    """Share the mines out, from the root down to each leaf's `drawn`; return the interior's."""
    cdef Part* root = tree.parts + 2 * tree.leaves - 2
    cdef const Part* parent
    cdef Py_ssize_t k
    split_mines(tree, root, tree.mines, tree.chance, sampler)
    for k in range(tree.leaves - 2, -1, -1):
        parent = tree.parts + tree.leaves + k
        split_mines(
            tree, tree.parts + 2 * k, parent.drawn, chance_of(tree, parent, parent.drawn), sampler
        )
    return root[1].drawn


cdef void split_mines(
    Convolution tree, Part* pair, int32_t mines, double chance, Sampler* sampler
) noexcept nogil:
    """Share some mines between two adjacent parts, which hold them with this chance."""
    cdef double share, fraction = next_fraction(sampler)
    cdef int32_t m
    for m in range(pair.fewest, pair.most + 1):
        share = chance_of(tree, pair, m) * chance_of(tree, pair + 1, mines - m) / chance
        if share > 0:  # so the last that is possible takes whatever rounding has left over
            pair[0].drawn = m
            pair[1].drawn = mines - m
            sampler.fraction = fraction / share
            if fraction < share:
                return
            fraction -= share


cdef int sample_node(Frontier frontier, int32_t node, Sampler* sampler) except -1 nogil:
    """Write one of a node's layouts."""
    cdef const Node* nodes = frontier.circuit.nodes
    cdef Term term
    while nodes[node].last_term >= 0:
        next_fraction(sampler)
        term = frontier.circuit.terms[frontier.circuit.pick_term(node, &sampler.fraction)]
        sample_node(frontier, term.second, sampler)  # a leaf or a component: two deep
        node = term.first
    return sample_box(frontier, frontier.boxes + ~nodes[node].last_term, nodes[node].mines, sampler)


cdef int sample_box(
    Frontier frontier, const Box* box, int32_t mines, Sampler* sampler
) except -1 nogil:
    """Spread some mines over the cells of a box, by selection sampling."""
    cdef int32_t k
    cdef double share, fraction
    cdef bint mined
    for k in range(box.size):
        mined = mines > 0
        if 0 < mines < box.size - k:
            fraction = next_fraction(sampler)
            share = <double>mines / (box.size - k)
            mined = fraction < share
            sampler.fraction = fraction / share if mined else (fraction - share) / (1 - share)
        sampler.mined[frontier.members[box.first + k]] = mined
        mines -= mined
        poll_at(frontier.knowledge, k)
    return 0


cdef inline double next_fraction(Sampler* sampler) noexcept nogil:
    """Return the fraction for the next choice. A fresh one is made of 53 random bits."""
    if sampler.stream != NULL:
        sampler.fraction = (next_word(sampler.stream) >> 11) * (DBL_EPSILON / 2)
    return sampler.fraction
