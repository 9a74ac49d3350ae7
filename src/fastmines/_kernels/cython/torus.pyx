"""What lets the flat fill and the flat labelling serve a board of square cells that wraps.

Such a board differs from a flat one only in the neighbours of the cells on its edges. So the flat
kernel runs on it as if it were cut open, and those few cells are then put right by the steps.
"""

from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from .adjacency cimport MOST_STEPS, list_neighbors
from .bitmap cimport find_distant, pack_grid
from .cpu cimport popcount
from .fill cimport Fill
from .flood cimport flood, release_fill, reserve_fill, spread_again, unpack_reached
from .interrupt cimport check_interrupt, poll_after
from .openings_steps cimport credit_cell


cdef inline Py_ssize_t next_on_edge(
    const Adjacency* torus, Py_ssize_t cell, Py_ssize_t* unpolled
) except -1 nogil:
    """Return the edge cell that follows another in row order, or the number of cells."""
    poll_after(unpolled, 0, check_interrupt)
    if torus.cols <= cell < (torus.rows - 1) * torus.cols and cell % torus.cols == 0:
        return cell + torus.cols - 1
    return cell + 1


cdef int wrap_zeros(const Adjacency* torus, const uint8_t* grid, uint64_t* zeros) except -1 nogil:
    """Take from the plane of a flat board's zeros those that have a mine across a seam."""
    cdef int32_t[MOST_STEPS] around
    cdef int32_t near
    cdef Py_ssize_t cell = 0, unpolled = 0
    while cell < torus.rows * torus.cols:
        if grid[cell]:
            for near in around[:list_neighbors(torus, cell, around)]:
                zeros[near >> 6] &= ~(1ULL << (near & 63))
        cell = next_on_edge(torus, cell, &unpolled)
    return 0


cdef int fill_torus(
    const Adjacency* torus, const Adjacency* spread, const uint8_t* grid, Py_ssize_t cell,
    uint8_t* mask,
) except -1 nogil:
    """Do as `fill_mask` does. `spread` has the steps that an opening takes."""
    cdef Fill fill
    cdef bint has_fill = reserve_fill(&fill, torus.rows, torus.cols, spread.counts[0])
    cdef size_t size = fill.planes.words * sizeof(uint64_t)
    cdef uint64_t* zeros = <uint64_t*>malloc(size)  # The fill drops each that it spreads from.
    cdef Py_ssize_t edge = 0, unpolled = 0
    try:
        if not has_fill or zeros == NULL:
            raise MemoryError("no memory for the flood fill")
        if not pack_grid(&fill.planes, grid, fill.zeros, check_interrupt):
            return False
        find_distant(&fill.planes, fill.zeros, fill.reached, fill.zeros, check_interrupt)
        wrap_zeros(torus, grid, fill.zeros)
        memcpy(zeros, fill.zeros, size)
        memset(fill.reached, 0, size)
        flood(&fill, cell, check_interrupt)
        while edge < fill.planes.cells:
            fill.zeros[edge >> 6] |= zeros[edge >> 6] & (1ULL << (edge & 63))
            edge = next_on_edge(torus, edge, &unpolled)
        fill.adjacency = spread
        spread_again(&fill, check_interrupt)
        unpack_reached(&fill, mask, check_interrupt)
    finally:
        release_fill(&fill)
        free(zeros)
    return True


cdef int label_edges(
    const Adjacency* torus, const uint64_t* zeros, const uint64_t* starts,
    const int32_t* run_labels, int32_t* labels,
) except -1 nogil:
    """Label the edge cells, given the plane of the runs' first cells and a label for each run."""
    cdef Py_ssize_t cell = 0, w = 0, runs = 0, unpolled = 0  # So many runs start before word w.
    cdef uint64_t bit
    while cell < torus.rows * torus.cols:
        while w < cell >> 6:
            runs += popcount(starts[w])
            w += 1
        bit, labels[cell] = 1ULL << (cell & 63), 0
        if zeros[w] & bit:
            labels[cell] = run_labels[runs + popcount(starts[w] & (bit | (bit - 1))) - 1]
        cell = next_on_edge(torus, cell, &unpolled)
    return 0


cdef int recount_edges(
    const Adjacency* torus, const int32_t* labels, int64_t* counts
) except -1 nogil:
    """Correct how many cells each opening opens, from what it would on a flat board."""
    cdef Adjacency cut_open = torus[0]
    cdef Py_ssize_t cell = 0, unpolled = 0
    cut_open.wraps_down = cut_open.wraps_right = False
    while cell < torus.rows * torus.cols:
        credit_cell(&cut_open, labels, cell, counts, -1)
        credit_cell(torus, labels, cell, counts, 1)
        cell = next_on_edge(torus, cell, &unpolled)
    return 0
