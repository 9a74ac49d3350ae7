# The offsets from each cell to its neighbours, on a board whose cells do not touch as flat ones.
#
# Every cell has eight, so that no loop needs a count. Those of its neighbours come first, in row
# order, and the rest lead to the wall at the left of its row. This is the cell 6 of a 1x3 board
# whose left edge joins its right:
#
#      0    1    2    3    4
#      5  [ 6] [ 7] [ 8]   9        1, 2, -1, -1, -1, -1, -1, -1
#     10   11   12   13   14
#
# A row from which no step crosses the top or the bottom edge shares its entries with the row two
# above it, as odd rows of hexagons differ from even ones. So most tables have only a few rows.

from fastmines._kernels.cython.common.adjacency cimport MOST_STEPS, Adjacency, list_neighbors
from fastmines._kernels.cython.count.padded cimport (
    PaddedCounter, release_padded_counter, reserve_padded_counter,
)


@cython.final
cdef class NeighborTable:
    cdef int32_t[::1] offsets  # eight for each entry, each from a cell's walled index to another's
    cdef int32_t[::1] entries  # by walled index: which entry a cell of the board has
    cdef Adjacency adjacency  # the steps, which `counter` points to
    cdef PaddedCounter counter  # for counting the hidden neighbours of every cell at once
    cdef uint8_t[::1] hidden, counts  # its input and its output, by `row * cols + col`

    def __cinit__(self, Py_ssize_t rows, Py_ssize_t cols, topology):
        cdef Adjacency* adjacency = &self.adjacency
        read_adjacency(adjacency, topology, rows, cols, 8)
        if not reserve_padded_counter(&self.counter, adjacency, False):
            raise MemoryError
        self.hidden = zeros(rows * cols, sizeof(uint8_t), "B")
        self.counts = zeros(rows * cols, sizeof(uint8_t), "B")
        cdef Py_ssize_t row, col, cell, count = 0, unpolled = 0, stride = cols + 2
        cdef Py_ssize_t reach = adjacency.above
        self.offsets = zeros(min(rows, 2 * reach + 2) * cols * MOST_STEPS, sizeof(int32_t), "i")
        self.entries = zeros((rows + 2) * stride, sizeof(int32_t), "i")
        cdef int32_t* entries = &self.entries[0]
        with nogil:
            for row in range(rows):
                cell = ((row + 1) * stride) + 1
                if reach + 2 <= row < rows - reach:
                    for col in range(cols):
                        entries[cell + col] = entries[cell + col - (2 * stride)]
                    poll_after(&unpolled, cols, check_interrupt)
                    continue
                for col in range(cols):
                    write_offsets(adjacency, row, col, &self.offsets[MOST_STEPS * count])
                    entries[cell + col] = <int32_t>count
                    count += 1
                    poll_after(&unpolled, MOST_STEPS, check_interrupt)

    def __dealloc__(self):
        release_padded_counter(&self.counter)


cdef void write_offsets(
    const Adjacency* adjacency, Py_ssize_t row, Py_ssize_t col, int32_t* out
) noexcept nogil:
    """Write a cell's entry. An insertion sort puts the neighbours in row order."""
    cdef int32_t[MOST_STEPS] found
    cdef Py_ssize_t offset, cell = (row * adjacency.cols) + col
    cdef int k, place, count = list_neighbors(adjacency, cell, found)
    for k in range(count):
        # Each row between the two cells adds two cells of wall.
        offset = found[k] - cell + (2 * ((found[k] // adjacency.cols) - row))
        place = k
        while place and out[place - 1] > offset:
            out[place] = out[place - 1]
            place -= 1
        out[place] = <int32_t>offset
    for k in range(count, MOST_STEPS):
        out[k] = <int32_t>(-col - 1)
