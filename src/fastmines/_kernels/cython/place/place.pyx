"""Mine placement, by an inside-out partial Fisher-Yates shuffle.

For each of the last `mines` positions i: draw j from 0 to i, move cell j to i, and put
a mine at j. That is one draw a mine, with no retry on a collision and no array of indices. Two
mines on five cells:

    .....    i = 3, j = 1: the gap at 1 moves to 3, and 1 gets a mine
    .*...    i = 4, j = 1: the mine at 1 moves to 4, and 1 gets another
    .*..*

After each step, every layout of the cells up to i is equally likely. On a board that is more
than half mines the roles swap, and the gaps are placed among the mines.

The shuffle sees only the free cells, as one row. The holes, which are a board's missing cells, and
the cells that a first click keeps clear, are put in among them afterwards.

An `Adjacency` is a board's size, neighbours and holes. A `Poll` is a function that a long loop
calls now and then, and that raises on Ctrl-C. For one small board, entries.pyx calls `place_grids`
itself.
"""

from libc.stdint cimport uint8_t, uint64_t

from ..common.adjacency cimport ALL_NEIGHBORS, Adjacency
from ..common.interrupt cimport Poll, set_bytes
from ..common.rng cimport Key, Stream, draw, open_stream
from ..common.runtime cimport check_interrupt, read_adjacency
from ..lanes.lanes cimport Group, Lanes, lanes_to_place
from .excluded cimport Excluded, find_excluded, insert_excluded, release_excluded
from .in_lanes cimport place_group
from .placement cimport Placement, make_placement
from .tuned cimport ceiling_of, draws_per_word, shuffle_quickly


def place_mines(uint8_t[:, :, ::1] out not None, mines, seed, uint64_t index, clear, topology):
    """Fill `out` with the mine grids from `index` on. `clear` has the fields of a `Clear`."""
    cdef Adjacency adjacency
    read_adjacency(&adjacency, topology, out.shape[1], out.shape[2], ALL_NEIGHBORS)
    cdef Placement placement = make_placement(&adjacency, mines, seed, clear)
    with nogil:
        place_grids(&placement, index, &out[0, 0, 0], out.shape[0], check_interrupt)


cdef int shuffle(
    uint8_t* cells, Py_ssize_t length, Py_ssize_t mines, Key seed, uint64_t index, Poll poll
) except -1 nogil:
    """Write a row of cells with so many mines. Each index of a seed has its own random numbers."""
    cdef Stream stream = open_stream(seed, index)
    cdef bint is_dense = mines > length // 2
    cdef uint8_t mark = not is_dense  # what is placed: a mine, or on a dense board a gap
    cdef Py_ssize_t k, count, i = mines if is_dense else length - mines
    cdef uint64_t[4] j
    set_bytes(cells, is_dense, length, poll)

    # The loop below is the whole shuffle. A tuned form of it makes all its steps but the last few.
    i = shuffle_quickly(cells, i, length, mark, &stream, poll)

    while i < length:
        # One 64-bit random word gives up to four draws, each j[k] from 0 to i + k. The ceiling
        # changes none of them, and only spares `draw` a division.
        count = min(draws_per_word(length), length - i)
        draw(&stream, i, count, ceiling_of(length), j)
        for k in range(count):
            cells[i + k] = cells[j[k]]
            cells[j[k]] = mark
        i += count
    return 0


cdef int place_grids(
    const Placement* placement, uint64_t index, uint8_t* grids, Py_ssize_t size, Poll poll
) except -1 nogil:
    """Write `size` mine grids end to end, from `index` on.

    Small grids are shuffled several at a time, in the lanes of a vector, and the rest one by one.
    So is a `Group` of lanes in which a draw must be made again, which is rare.
    """
    cdef Py_ssize_t k, count, done = 0, area = placement.adjacency.rows * placement.adjacency.cols
    cdef const Lanes* lanes
    cdef Group group
    cdef Excluded excluded
    find_excluded(&excluded, placement)
    cdef Py_ssize_t length = excluded.free_cells
    try:
        while done < size:
            lanes = lanes_to_place(size - done, area) if excluded.mask == NULL else NULL
            count = lanes.width if lanes else size - done
            if lanes and place_group(lanes, &group, placement, &excluded, index + done):
                lanes.unpack_group(&group, grids + done * area, <int>area)
            else:
                for k in range(done, done + count):
                    grid = grids + k * area
                    shuffle(grid, length, placement.mines, placement.key, index + k, poll)
                    insert_excluded(grid, &excluded, poll)
            done += count
    finally:
        release_excluded(&excluded)
    return 0


include "numbered.pxi"  # `generate_board`, which places and then counts
