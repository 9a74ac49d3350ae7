"""Mine placement, by an inside-out partial Fisher-Yates shuffle.

For each of the last `mines` positions i: draw j from 0 to i, move cell j to i, and put
a mine at j. That is one draw a mine, with no retry and no array of indices. Two mines on
five cells:

    .....    i = 3, j = 1: the gap at 1 moves to 3, and 1 gets a mine
    .*...    i = 4, j = 1: the mine at 1 moves to 4, and 1 gets another
    .*..*

After each step, every layout of the cells up to i is equally likely. On a board that is more
than half mines the roles swap: `mark`, the value that is put at j, is then a gap.
"""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy, memmove, memset

from .cpu cimport prefetch, unlikely
from .interrupt cimport POLL_CELLS, set_bytes
from .lanes cimport lanes_to_place
from .rng cimport Stream, draw, key_of, open_stream


cdef enum:
    SMALL = 1 << 14  # up to this many cells a random word holds four draws, and beyond it two
    AHEAD = 128  # draws made before any of them is used, on a large board


cdef inline void move(
    uint8_t* cells, uint64_t i, const uint64_t* j, Py_ssize_t count, uint8_t mark
) noexcept nogil:
    """Make `count` steps of the shuffle from position i on, with the draws in `j`."""
    cdef Py_ssize_t k
    for k in range(count):
        cells[i + k] = cells[j[k]]
        cells[j[k]] = mark


cdef inline void shuffle_small(
    uint8_t* cells, uint64_t i, uint64_t end, uint8_t mark, Stream stream
) noexcept nogil:
    """Shuffle positions i to `end`, on a board that fits in the cache.

    The limit is the number of stores, so the four cells of a word's draws move in one. That
    is wrong if a draw falls among those four positions, and then they move one by one.
    """
    cdef uint64_t[4] j
    cdef uint64_t[3] last
    cdef uint32_t moved
    cdef uint64_t ceiling = end * end * end * end
    cdef int k
    while i + 4 <= end:
        draw(&stream, i, 4, ceiling, j)
        if unlikely(j[0] >= i or j[1] >= i or j[2] >= i or j[3] >= i):
            move(cells, i, j, 4, mark)
        else:
            moved = 0
            for k in range(4):
                moved += (<uint32_t>cells[j[k]]) << (8 * k)
                cells[j[k]] = mark
            memcpy(cells + i, &moved, 4)
        i += 4
    draw(&stream, i, end - i, ceiling, last)
    move(cells, i, last, end - i, mark)


cdef int shuffle_large(
    uint8_t* cells, uint64_t i, uint64_t end, uint8_t mark, Stream stream, Poll poll
) except -1 nogil:
    """Shuffle positions i to `end`, on a large board.

    The limit is cache misses, so draws are made ahead and prefetched, and their misses overlap.
    """
    cdef uint64_t[AHEAD] j
    cdef Py_ssize_t k, count
    while i < end:
        count = min(<Py_ssize_t>(end - i), AHEAD)
        for k in range(0, count - 1, 2):
            draw(&stream, i + k, 2, end * end, &j[k])
            prefetch(cells + j[k])
            prefetch(cells + j[k + 1])
        if count % 2:
            draw(&stream, end - 1, 1, end, &j[count - 1])
        move(cells, i, j, count, mark)
        i += count
        if i % POLL_CELLS < AHEAD:  # it has just passed a multiple
            poll()
    return 0


cdef int place(
    uint8_t* grid, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil:
    """Write the mine grid with this index."""
    cdef Py_ssize_t free = placement.rows * placement.cols - placement.height * placement.width
    cdef bint dense = placement.mines > free // 2  # then the gaps are fewer, so shuffle those
    cdef Stream stream = open_stream(placement.key, index)
    cdef Py_ssize_t row, start

    set_bytes(grid, dense, free, poll)
    start = placement.mines if dense else free - placement.mines
    if free <= SMALL:
        shuffle_small(grid, start, free, not dense, stream)
    else:
        shuffle_large(grid, start, free, not dense, stream, poll)

    # The shuffle knew only the free cells. Insert the protected ones among them.
    for row in range(placement.top, placement.top + placement.height):
        if free > POLL_CELLS:
            poll()
        start = row * placement.cols + placement.left
        memmove(grid + start + placement.width, grid + start, free - start)
        memset(grid + start, 0, placement.width)
        free += placement.width
    return 0


cdef bint place_group(
    const Lanes* lanes, Group* group, const Placement* placement, uint64_t index
) noexcept nogil:
    """Put the grids from `index` on in vector lanes, or in rare cases return False."""
    cdef int row, mines = <int>placement.mines, cols = <int>placement.cols
    cdef int left = <int>placement.left, width = <int>placement.width
    cdef int free = <int>(placement.rows * cols - placement.height * width)
    cdef Key key = placement.key
    if not lanes.shuffle_group(group, free, mines, key.first, key.second, index):
        return False
    for row in range(placement.top, placement.top + placement.height):
        lanes.insert_gap(group, free, row * cols + left, width)
        free += width
    return True


cdef int place_all(
    uint8_t* grids, Py_ssize_t size, const Placement* placement, uint64_t index, Poll poll
) except -1 nogil:
    """Write `size` mine grids, from `index` on."""
    cdef Py_ssize_t k, count, done = 0, cells = placement.rows * placement.cols
    cdef const Lanes* lanes
    cdef Group group
    while done < size:
        lanes = lanes_to_place(size - done, cells)
        count = lanes.width if lanes else size - done
        if lanes and place_group(lanes, &group, placement, index + done):
            lanes.unpack_group(&group, grids + done * cells, <int>cells)
        else:
            for k in range(done, done + count):
                place(grids + k * cells, placement, index + k, poll)
        done += count
    return 0


cdef Placement make_placement(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, object seed, tuple clear
) except *:
    """Convert checked Python arguments."""
    cdef Placement placement
    placement.rows, placement.cols, placement.mines = rows, cols, mines
    placement.key = key_of(seed)
    keep_clear(&placement, clear[0], clear[1], clear[2])
    return placement
