# 3BV, openings and islands of many small boards of any topology, by label propagation.
#
# The boards are interleaved, so that one vector holds the same cell of each, and a table gives each
# cell's neighbours. Then a single operation, the least value round a cell, does all the work with
# no branch. It finds the zeros from the mines, and from those the lone numbers, which touch no
# zero. Each zero and lone number starts with its own index as a label, and takes the least label
# round it until none changes. A group is then counted at the one cell that has kept its index.

from libc.stdint cimport int16_t, int32_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..common.adjacency cimport MOST_STEPS, Adjacency, is_hole, list_neighbors
from ..common.interrupt cimport poll_after
from ..common.runtime cimport check_interrupt, use_avx2
from .score cimport Score


cdef enum:
    BOARDS = 32  # at a time. GCC would unroll a loop over 16, and then not vectorise it.
    MOST_CELLS = 1024  # A larger board takes so many sweeps that union-find is faster.

cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(score_boards)"""
    int score_boards_avx2(void* job)

cdef enum:
    NONE = 0x7FFF  # the value of a cell that is not in a set; any other is less

cdef struct Cell:  # one that is no hole
    int32_t index
    int32_t[MOST_STEPS] around  # its neighbours, padded with its own index

ctypedef int16_t[BOARDS] Vector  # a cell's value on each board

cdef struct Job:
    const uint8_t* grids  # BOARDS of them
    Score* out
    Py_ssize_t area  # of a board, with its holes
    Py_ssize_t count  # of `cells`
    Cell[MOST_CELLS] cells
    Vector[MOST_CELLS] mines  # NONE - 1 at a mine
    Vector[MOST_CELLS] zeros  # NONE - 1 at a zero
    Vector[MOST_CELLS] labels  # of the zeros and the lone numbers; NONE elsewhere


cdef inline void least_around(const Vector* values, const Cell* cell, int16_t* out) noexcept nogil:
    """Find the least value of a cell and its neighbours."""
    cdef int16_t least
    cdef int board, k
    for board in range(BOARDS):
        least = values[cell.index][board]
        for k in range(MOST_STEPS):
            least = min(least, values[cell.around[k]][board])
        out[board] = least


cdef inline bint interleave(Job* job) noexcept nogil:
    """Write `mines`; return whether the grids were all 0 or 1."""
    cdef const uint8_t* grids = job.grids
    cdef Vector* mines = job.mines
    cdef Py_ssize_t index, area = job.area
    cdef uint8_t seen = 0
    cdef int board
    for index in range(area):
        for board in range(BOARDS):
            mines[index][board] = NONE - grids[board * area + index]
    for index in range(BOARDS * area):
        seen |= grids[index]
    return seen <= 1


cdef inline void start_labels(Job* job) noexcept nogil:
    """Find the zeros, and then label them and the lone numbers."""
    cdef Vector least
    cdef int16_t is_member
    cdef Py_ssize_t n, index
    cdef int board
    for n in range(job.count):
        least_around(job.mines, &job.cells[n], least)
        for board in range(BOARDS):
            job.zeros[job.cells[n].index][board] = NONE - (least[board] == NONE)
    for n in range(job.count):
        index = job.cells[n].index
        least_around(job.zeros, &job.cells[n], least)
        for board in range(BOARDS):
            is_member = (least[board] & job.mines[index][board]) == NONE
            is_member |= NONE - job.zeros[index][board]
            job.labels[index][board] = (<int16_t>index | (is_member - 1)) & NONE


cdef inline bint sweep(Job* job, Py_ssize_t n, Py_ssize_t step) noexcept nogil:
    """Spread the labels from cell n on, forwards or backwards; return whether any changed."""
    cdef Vector least, changes
    cdef int16_t* labels
    cdef int16_t label, changed = 0
    cdef int board
    memset(changes, 0, sizeof(Vector))
    while 0 <= n < job.count:
        least_around(job.labels, &job.cells[n], least)
        labels = job.labels[job.cells[n].index]
        for board in range(BOARDS):
            label = least[board] | (NONE & -<int16_t>(labels[board] == NONE))
            changes[board] |= label ^ labels[board]
            labels[board] = label
        n += step
    for board in range(BOARDS):
        changed |= changes[board]
    return changed != 0


cdef inline int score_boards "score_boards"(void* memory) noexcept nogil:
    """Score BOARDS grids; return whether they were all 0 or 1."""
    cdef Job* job = <Job*>memory
    cdef Vector openings, groups, lone_numbers
    cdef int16_t is_first, is_zero
    cdef Py_ssize_t index
    cdef int board
    if not interleave(job):
        return False
    start_labels(job)
    while sweep(job, 0, 1) and sweep(job, job.count - 1, -1):
        pass
    for board in range(BOARDS):
        openings[board] = groups[board] = lone_numbers[board] = 0
    for index in range(job.area):
        for board in range(BOARDS):
            is_first = job.labels[index][board] == <int16_t>index
            is_zero = NONE - job.zeros[index][board]
            groups[board] += is_first
            openings[board] += is_first & is_zero
            lone_numbers[board] += (job.labels[index][board] != NONE) - is_zero
    for board in range(BOARDS):
        job.out[board] = Score(
            openings[board] + lone_numbers[board], openings[board], groups[board] - openings[board]
        )
    return True


cdef inline void list_cells(Job* job, const Adjacency* adjacency) noexcept nogil:
    cdef int32_t index, k
    cdef Cell* cell
    job.area, job.count = adjacency.rows * adjacency.cols, 0
    for index in range(job.area):
        if not is_hole(adjacency.holes, index):
            cell = &job.cells[job.count]
            job.count += 1
            cell.index = index
            for k in range(list_neighbors(adjacency, index, cell.around), MOST_STEPS):
                cell.around[k] = index
        else:
            for k in range(BOARDS):
                job.zeros[index][k] = job.labels[index][k] = NONE


cdef inline int propagate_labels(
    const Adjacency* adjacency, const uint8_t* grids, Py_ssize_t size, Score* out
) except -1 nogil:
    """Score a multiple of BOARDS grids; return whether all held only 0 and 1."""
    cdef Job* job = <Job*>malloc(sizeof(Job))
    cdef Py_ssize_t k, unpolled = 0
    cdef bint binary = True
    if job == NULL:
        raise MemoryError("no memory for the statistics")
    try:
        list_cells(job, adjacency)
        for k in range(size // BOARDS):
            job.grids, job.out = grids + k * BOARDS * job.area, out + k * BOARDS
            binary &= score_boards_avx2(job) if use_avx2 else score_boards(job)
            poll_after(&unpolled, BOARDS * job.area, check_interrupt)
    finally:
        free(job)
    return binary
