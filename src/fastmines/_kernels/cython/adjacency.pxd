# Which cells touch, on a board of any topology, as a table of steps. It knows nothing of holes.

from libc.stdint cimport int32_t


cdef enum:
    MOST_STEPS = 8

cdef struct Step:  # from a cell to a neighbour; it is shorter than the board
    Py_ssize_t down, right

cdef struct Adjacency:
    Py_ssize_t rows, cols  # of the board
    bint is_flat  # whether the cells are square and no edge wraps, so that the tuned kernels apply
    bint is_square  # whether the cells are square, on a board that is more than its edges
    bint wraps_down, wraps_right  # whether the top joins the bottom, and the left the right
    bint has_runs  # whether a cell touches the next in its row
    Py_ssize_t above, beside  # how many rows and columns the longest steps reach
    int[2] counts  # of the steps from an even row, and from an odd one
    Step[2][MOST_STEPS] steps  # likewise


cdef int read_adjacency(
    Adjacency* adjacency, topology, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) except -1


cdef inline Py_ssize_t onto_axis(Py_ssize_t place, Py_ssize_t length, bint wraps) noexcept nogil:
    """Bring a row or a column that is one step from the board back onto it, or return -1."""
    if 0 <= place < length:
        return place
    if not wraps:
        return -1
    return place + length if place < 0 else place - length


cdef inline int list_neighbors(
    const Adjacency* adjacency, Py_ssize_t cell, int32_t* out
) noexcept nogil:
    """Write the cells next to one, all numbered as `row * cols + col`; return how many."""
    cdef Py_ssize_t r, c, row = cell // adjacency.cols, col = cell % adjacency.cols
    cdef Step step
    cdef int k, count = 0
    for k in range(adjacency.counts[row & 1]):
        step = adjacency.steps[row & 1][k]
        r = onto_axis(row + step.down, adjacency.rows, adjacency.wraps_down)
        c = onto_axis(col + step.right, adjacency.cols, adjacency.wraps_right)
        if r >= 0 and c >= 0:
            out[count] = <int32_t>(r * adjacency.cols + c)
            count += 1
    return count
