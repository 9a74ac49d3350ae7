"""Each opening's label and size on any topology.

The array of labels first holds the forest of groups.pyx. A zero then counts for its own opening,
and a number for each opening among its neighbours. Nearly always there is one at most, which shows
in the least label round it being the greatest.
"""

from libc.stdint cimport uint32_t

from .adjacency cimport MOST_STEPS, Step, list_neighbors, read_adjacency
from .count_steps cimport StepCounter, find_zeros, release_step_counter, reserve_step_counter
from .groups cimport SLACK, join_groups, join_seams
from .holes cimport Holes, holes_of
from .interrupt cimport check_interrupt, poll_after

import numpy as np


cdef int number_groups(int32_t* parents, const uint8_t* zeros, Py_ssize_t cells) except -1 nogil:
    """Replace a forest by labels, from 1 in row order and 0 off the zeros; return how many."""
    cdef Py_ssize_t cell, unpolled = 0
    cdef int32_t parent, groups = 0
    for cell in range(cells):
        parent = parents[cell]
        groups += (parent == cell) & zeros[cell]
        parents[cell] = groups  # which a root reads back, with no branch
        parents[cell] = parents[parent] & -<int32_t>zeros[cell]
        poll_after(&unpolled, 0, check_interrupt)
    return groups


cdef void credit_cell(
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


cdef inline bint credit_if_single(
    const int32_t* label, const Py_ssize_t* offsets, int64_t* counts
) noexcept nogil:
    """Count a cell if no more than one opening opens it; return whether that is so."""
    cdef uint32_t greatest = label[0], least = <uint32_t>label[0] - 1  # So 0 is never the least.
    cdef int k
    for k in range(MOST_STEPS):
        greatest = max(greatest, <uint32_t>label[offsets[k]])
        least = min(least, <uint32_t>label[offsets[k]] - 1)
    counts[greatest] += least + 1 == greatest
    return least + 1 == greatest


cdef int count_cells(
    const Adjacency* adjacency, const int32_t* labels, Holes holes, int64_t[:, ::1] counts
) except -1 nogil:
    """Count each label's zeros in the first row of `counts`, and what it opens in the second."""
    cdef Py_ssize_t row, col, cell, unpolled = 0, rows = adjacency.rows, cols = adjacency.cols
    cdef Py_ssize_t above = adjacency.above, beside = adjacency.beside
    cdef Py_ssize_t[MOST_STEPS] offsets
    cdef Step step
    cdef bint is_inner  # whether no step from the cell leaves the board
    cdef int k
    for row in range(rows):
        for k in range(MOST_STEPS):
            step = adjacency.steps[row & 1][k] if k < adjacency.counts[row & 1] else Step(0, 0)
            offsets[k] = step.down * cols + step.right
        for col in range(cols):
            cell = row * cols + col
            counts[0, labels[cell]] += 1
            is_inner = above <= row < rows - above and beside <= col < cols - beside
            if holes.marks == NULL or holes.marks[cell] != holes.value:
                if not (is_inner and credit_if_single(labels + cell, offsets, &counts[1, 0])):
                    credit_cell(adjacency, labels, cell, &counts[1, 0], 1)
            poll_after(&unpolled, 0, check_interrupt)
    return 0


cdef object label_by_steps(const uint8_t[:, ::1] grid, int32_t[:, ::1] labels, topology):
    """Do the work of `label_openings`."""
    cdef int32_t* parents = &labels[0, 0]
    cdef Py_ssize_t cells = grid.shape[0] * grid.shape[1]
    cdef uint8_t[::1] zeros = np.zeros(cells + SLACK, np.uint8)
    cdef Holes holes = holes_of(topology)
    cdef Adjacency adjacency
    cdef StepCounter counter
    cdef int32_t count
    read_adjacency(&adjacency, topology, grid.shape[0], grid.shape[1], 8)
    if not reserve_step_counter(&counter, &adjacency, True):
        raise MemoryError("no memory to label the openings")
    try:
        with nogil:
            if not find_zeros(&counter, &grid[0, 0], holes, &zeros[0]):
                with gil:
                    return None
            join_groups(&adjacency, &zeros[0], parents, False)
            count = number_groups(parents, &zeros[0], cells)
    finally:
        release_step_counter(&counter)
    if adjacency.wraps_down or adjacency.wraps_right:
        winds = join_seams(&adjacency, parents, count, parents, cells)
    else:
        winds = np.zeros((count, 2), np.bool_)
    counts = np.zeros((2, len(winds) + 1), np.int64)
    cdef int64_t[:, ::1] by_label = counts
    with nogil:
        count_cells(&adjacency, parents, holes, by_label)
    return counts[0, 1:], counts[1, 1:], winds
