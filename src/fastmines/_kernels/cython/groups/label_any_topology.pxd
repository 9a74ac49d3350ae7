# Each opening's label and size on any topology.
#
# The array of labels first holds the forest of contacts.pxd. A zero then counts for its own
# opening, and a number for each opening among its neighbours. Nearly always there is one at most,
# and then the least label round the cell equals the greatest.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from ..common.adjacency cimport MOST_STEPS, Adjacency, Holes, Step, list_neighbors
from ..common.interrupt cimport POLL_CELLS, poll_after
from ..common.runtime cimport check_interrupt, use_avx2


cdef extern from "cpu.h" nogil:
    """FM_ALSO_AVX2(find_openers)"""
    int find_openers_avx2(void* job)

cdef enum:
    BLOCK = 256  # cells
    SEVERAL = -1  # in place of a label: more than one opening may open the cell

cdef struct Block:  # some cells of a row, none of whose steps leaves the board
    const int32_t* labels  # from that of the first
    Py_ssize_t length
    Py_ssize_t[MOST_STEPS] offsets  # from a cell to each neighbour, or else 0
    int32_t[BLOCK] openers  # for each cell, the label of the opening that opens it


cdef inline int number_groups(
    int32_t* parents, const uint8_t* zeros, Py_ssize_t cells
) except -1 nogil:
    """Replace a forest by labels, from 1 in row order and 0 off the zeros; return how many."""
    cdef Py_ssize_t cell
    cdef int32_t parent, groups = 0
    for cell in range(cells):
        if cell % POLL_CELLS == POLL_CELLS - 1:
            check_interrupt()
        parent = parents[cell]
        groups += (parent == cell) & zeros[cell]
        parents[cell] = groups  # which a root reads back, with no branch
        parents[cell] = parents[parent] & -<int32_t>zeros[cell]
    return groups


cdef inline void credit_cell(
    const Adjacency* adjacency, const int32_t* labels, Py_ssize_t cell, int64_t* counts, int change
) noexcept nogil:
    """Add `change` to the count of each opening that opens a cell. Label 0 may get it too."""
    cdef int32_t[MOST_STEPS + 1] near
    cdef int k, earlier, count = list_neighbors(adjacency, cell, near)
    near[count] = <int32_t>cell
    for k in range(count + 1):
        near[k], earlier = labels[near[k]], 0
        while near[earlier] != near[k]:
            earlier += 1
        counts[near[k]] += change * (earlier == k)


cdef inline int find_openers "find_openers"(void* job) noexcept nogil:
    """For each cell of a block, write the label of the opening that opens it: 0, one or SEVERAL."""
    cdef Block* block = <Block*>job
    cdef const uint32_t* labels = <const uint32_t*>block.labels
    cdef uint32_t greatest, least
    cdef Py_ssize_t k, n
    for k in range(block.length):
        greatest, least = labels[k], labels[k] - 1  # which wraps round, so 0 is never the least
        for n in range(MOST_STEPS):
            greatest = max(greatest, labels[k + block.offsets[n]])
            least = min(least, labels[k + block.offsets[n]] - 1)
        block.openers[k] = <int32_t>greatest if least + 1 == greatest else <int32_t>SEVERAL
    return 0


cdef inline void count_block(
    const Adjacency* adjacency, const int32_t* labels, Py_ssize_t first, const Block* block,
    int64_t* zero_counts, int64_t* cell_counts,
) noexcept nogil:
    cdef Py_ssize_t cell
    cdef int32_t opener
    cdef Holes holes = adjacency.holes
    for cell in range(first, first + block.length):
        opener = block.openers[cell - first]
        if holes.marks != NULL:
            opener &= -<int32_t>(holes.marks[cell] != holes.value)
        if opener == SEVERAL:
            zero_counts[labels[cell]] += 1
            credit_cell(adjacency, labels, cell, cell_counts, 1)
        else:
            zero_counts[opener] += labels[cell] != 0
            cell_counts[opener] += 1


cdef inline int count_cells(
    const Adjacency* adjacency, const int32_t* labels, int64_t* zero_counts, int64_t* cell_counts
) except -1 nogil:
    """Count each label's zeros, and the cells that it opens."""
    cdef Py_ssize_t row, col, first, unpolled = 0, rows = adjacency.rows, cols = adjacency.cols
    cdef Py_ssize_t above = adjacency.above, beside = adjacency.beside
    cdef Block block
    cdef Step step
    cdef int k
    for row in range(rows):
        for k in range(MOST_STEPS):
            step = adjacency.steps[row & 1][k] if k < adjacency.step_counts[row & 1] else Step(0, 0)
            block.offsets[k] = step.down * cols + step.right
        col = 0
        while col < cols:
            first = row * cols + col
            if above <= row < rows - above and beside <= col < cols - beside:
                block.labels, block.length = labels + first, min(BLOCK, cols - beside - col)
                find_openers_avx2(&block) if use_avx2 else find_openers(&block)
            else:  # A step may leave the board, so the cell takes the slow way.
                block.length, block.openers[0] = 1, SEVERAL
            count_block(adjacency, labels, first, &block, zero_counts, cell_counts)
            col += block.length
            poll_after(&unpolled, 16 * block.length, check_interrupt)
    return 0
