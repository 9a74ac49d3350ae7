# A board's size and topology, as the kernels take them: which cells touch, and which are missing.

from libc.stdint cimport int8_t, int32_t, uint8_t


cdef enum:
    MOST_STEPS = 8  # the most neighbours that a cell has
    ALL_NEIGHBORS = 8  # the `connectivity` that leaves none out, where 4 drops the diagonal ones

cdef struct Step:  # from a cell to a neighbour
    int32_t down, right

cdef struct Holes:  # cell k is one if `marks` is not NULL, and `marks[k] == value`
    const int8_t* marks  # a mask, or a view
    int8_t value  # 1, or HOLE

cdef struct Adjacency:
    Py_ssize_t rows, cols  # of the board
    Holes holes  # The other fields take no account of them.
    bint is_flat  # whether the cells are square and no edge wraps
    bint has_square_cells  # and if it wraps, over two rows and columns: so flat kernels can serve
    bint wraps_down, wraps_right  # whether the top joins the bottom, and the left the right
    bint has_runs  # whether a cell touches the next in its row
    int32_t above, beside  # how many rows and columns the longest steps reach
    int[2] step_counts  # how many neighbours a cell has in an even row, and in an odd one
    Step[2][MOST_STEPS] steps  # to each of those, in row order


cdef inline void make_flat(
    Adjacency* adjacency, Py_ssize_t rows, Py_ssize_t cols, int connectivity
) noexcept nogil:
    """Write that of a flat board without holes. `read_adjacency` in runtime.pyx takes any other."""
    cdef int32_t down, right, count = 0
    adjacency.rows, adjacency.cols, adjacency.holes = rows, cols, Holes(NULL, 1)
    adjacency.is_flat = adjacency.has_square_cells = adjacency.has_runs = True
    adjacency.wraps_down = adjacency.wraps_right = False
    adjacency.above = adjacency.beside = 1
    for down in range(-1, 2):
        for right in range(-1, 2):
            if (down or right) and (connectivity == 8 or not (down and right)):
                adjacency.steps[0][count] = adjacency.steps[1][count] = Step(down, right)
                count += 1
    adjacency.step_counts[0] = adjacency.step_counts[1] = count


cdef inline bint is_plane(const Adjacency* adjacency) noexcept nogil:
    """Whether the board is flat and has no holes."""
    return adjacency.is_flat and adjacency.holes.marks == NULL


cdef inline bint is_hole(Holes holes, Py_ssize_t cell) noexcept nogil:
    return holes.marks != NULL and holes.marks[cell] == holes.value


cdef inline void clear_holes(const Adjacency* adjacency, uint8_t* cells) noexcept nogil:
    """Write 0 at the holes. They have no mine, so most kernels need only do this afterwards."""
    cdef Holes holes = adjacency.holes
    cdef Py_ssize_t k
    if holes.marks != NULL:
        for k in range(adjacency.rows * adjacency.cols):
            cells[k] &= -<uint8_t>(holes.marks[k] != holes.value)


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
    for k in range(adjacency.step_counts[row & 1]):
        step = adjacency.steps[row & 1][k]
        r = onto_axis(row + step.down, adjacency.rows, adjacency.wraps_down)
        c = onto_axis(col + step.right, adjacency.cols, adjacency.wraps_right)
        if r >= 0 and c >= 0:
            out[count] = <int32_t>(r * adjacency.cols + c)
            count += 1
    return count
