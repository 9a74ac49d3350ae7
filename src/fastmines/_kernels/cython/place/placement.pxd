# All that a random grid depends on, but for its index.

from ..common.adjacency cimport Adjacency
from ..common.rng cimport Key, key_of


cdef struct Clear:  # what a first click keeps clear of mines
    Py_ssize_t row, col  # the cell
    int side  # 0 for nothing, 1 for the cell, and 3 for its neighbours too

cdef struct Placement:
    const Adjacency* adjacency  # the board
    Py_ssize_t mines  # how many to place
    Key key  # the seed
    Clear clear


cdef inline Placement make_placement(const Adjacency* adjacency, mines, seed, clear) except *:
    """Convert checked Python arguments."""
    cdef Placement placement
    placement.adjacency, placement.mines, placement.key = adjacency, mines, key_of(seed)
    placement.clear = Clear(clear[0], clear[1], clear[2])
    return placement
