# Which groups wind round a wrapped board.
#
# A seam is where two of its edges meet. Label the board as if it were cut along its seams, and then
# join the pieces. Each piece records how many turns round the board it is from its parent. A
# contact between pieces of one group closes a loop, and the group winds if the turns along that
# loop do not add up to 0. This is the method of Machta and others for wrapping clusters in
# percolation.

from libc.stdint cimport int32_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

from ..common.adjacency cimport MOST_STEPS, Adjacency
from ..common.interrupt cimport poll_after
from ..common.runtime cimport check_interrupt
from .contacts cimport Stretch, list_stretches


cdef struct Piece:  # a group of the board that is cut along its seams
    int32_t parent
    int32_t[2] turns  # round the board from its parent to it, downwards and to the right
    uint8_t[2] winds  # whether a root's group winds round each axis


cdef inline int32_t find_turning(
    Piece* pieces, int32_t piece, int32_t* turns, int sign
) noexcept nogil:
    """Return a piece's root, and add `sign` times its turns from there. This halves the path."""
    cdef int32_t parent
    cdef int axis
    while pieces[piece].parent != piece:
        parent = pieces[piece].parent
        for axis in range(2):
            pieces[piece].turns[axis] += pieces[parent].turns[axis]
            turns[axis] += sign * pieces[piece].turns[axis]
        pieces[piece].parent = pieces[parent].parent
        piece = pieces[piece].parent
    return piece


cdef inline void join_pieces(
    Piece* pieces, int32_t first, int32_t second, const int* crossed
) noexcept nogil:
    """Join two pieces that touch across a seam."""
    cdef int32_t[2] turns = [crossed[0], crossed[1]]  # from the first root to the second
    cdef int axis
    first = find_turning(pieces, first, turns, 1)
    second = find_turning(pieces, second, turns, -1)
    cdef Piece* root = &pieces[min(first, second)]
    cdef Piece* child = &pieces[max(first, second)]
    child.parent = root.parent
    for axis in range(2):
        if first == second:
            root.winds[axis] |= turns[axis] != 0
        else:
            root.winds[axis] |= child.winds[axis]
            child.turns[axis] = turns[axis] if first < second else -turns[axis]


cdef inline int join_all_pieces(
    const Adjacency* adjacency, const int32_t* labels, Piece* pieces
) except -1 nogil:
    cdef Stretch[MOST_STEPS] stretches
    cdef Stretch stretch
    cdef Py_ssize_t row, k, unpolled = 0
    for row in range(adjacency.rows):
        for stretch in stretches[:list_stretches(adjacency, row, stretches)]:
            for k in range(stretch.length if stretch.turns[0] or stretch.turns[1] else 0):
                if labels[stretch.start + k] and labels[stretch.target + k]:
                    join_pieces(
                        pieces, labels[stretch.start + k], labels[stretch.target + k], stretch.turns
                    )
                poll_after(&unpolled, 0, check_interrupt)
        poll_after(&unpolled, 0, check_interrupt)
    return 0


cdef inline int32_t join_seams(
    const Adjacency* adjacency, const int32_t* labels, int32_t count, int32_t* to_renumber,
    Py_ssize_t length, uint8_t* winds,
) except -1 nogil:
    """Join `count` pieces into groups; return how many. `winds` gets two flags for each label.

    Only the `labels` of cells along the seams are read. The `length` labels in `to_renumber`, which
    may be the same array, become those of the groups, again from 1 in row order.
    """
    cdef Piece* pieces = <Piece*>calloc(<size_t>count + 1, sizeof(Piece))
    cdef Py_ssize_t k, unpolled = 0
    cdef int32_t groups = 0
    if pieces == NULL:
        raise MemoryError("no memory to join the openings")
    try:
        for k in range(1, count + 1):
            pieces[k].parent = <int32_t>k
            poll_after(&unpolled, 0, check_interrupt)
        join_all_pieces(adjacency, labels, pieces)
        for k in range(1, count + 1):  # Each parent is replaced by the group's label.
            if pieces[k].parent == k:
                groups += 1
                memcpy(winds + 2 * <size_t>groups, pieces[k].winds, 2)
                pieces[k].parent = groups
            else:
                pieces[k].parent = pieces[pieces[k].parent].parent
            poll_after(&unpolled, 0, check_interrupt)
        for k in range(length):
            to_renumber[k] = pieces[to_renumber[k]].parent
            poll_after(&unpolled, 0, check_interrupt)
    finally:
        free(pieces)
    return groups
