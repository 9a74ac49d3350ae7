# The set of chords that clears a board in the fewest clicks, by qqwref's method, DOMS.
#
# This runs the stages: drop candidates, then order each cluster of the rest and sweep it.
# solver/_clicks/README.md explains them.

from fastmines._kernels.cython.zini.units cimport Units, is_lone_number, walled


cdef int sweep_clusters(Boundary boundary, Order order, ChordStates states) except -1 nogil:
    """Take the clusters along the board's longer side, so that few openings are unfinished."""
    cdef const Units* units = &boundary.candidates.units
    cdef Py_ssize_t line, place, cell, k, unpolled = 0
    boundary.start()
    for line in range(max(units.rows, units.cols)):
        for place in range(min(units.rows, units.cols)):
            if units.rows > units.cols:
                cell = walled(units.stride, line, place)
            else:
                cell = walled(units.stride, place, line)
            poll_after(&unpolled, 1, check_interrupt)
            if not boundary.candidates.cells[cell].is_candidate:
                continue
            order.cluster.collect(cell)
            order.choose()
            for k in range(order.cluster.vertex_count):
                boundary.advance(order.cells[k])
                states.decide(order.cells[k], &boundary.decision)
    return 0


cdef void name_units(const Units* units, int32_t[::1] firsts, int32_t* out) noexcept nogil:
    """Write the first cell of each cell's 3BV unit, or -1.

    `firsts` must be zeroed. By label, it gets 1 more than each opening's first cell.
    """
    cdef Py_ssize_t row, col, cell
    cdef int32_t flat = 0
    for row in range(units.rows):
        for col in range(units.cols):
            cell = walled(units.stride, row, col)
            out[flat] = flat if is_lone_number(units, cell) else -1
            if units.board[cell] == 0:
                if not firsts[units.labels[cell]]:
                    firsts[units.labels[cell]] = flat + 1
                out[flat] = firsts[units.labels[cell]] - 1
            flat += 1


def choose_chords(
    const uint8_t[:, ::1] grid not None, int64_t max_work, int32_t[:, ::1] units not None
):
    """Return the best cells to chord, and write the first cell of each cell's unit, or -1."""
    cdef Budget budget = Budget(max_work)
    cdef Candidates candidates = Candidates(grid.shape[0], grid.shape[1])
    with nogil:
        candidates.start(&grid[0, 0], budget)
        candidates.drop_dominated(budget)

    cdef Boundary boundary = Boundary(candidates)
    cdef Order order = Order(Cluster(candidates), budget)
    cdef ChordStates states = ChordStates(budget)
    cdef int32_t[::1] firsts = zeros(candidates.units.openings + 1, sizeof(int32_t), "i")
    with nogil:
        sweep_clusters(boundary, order, states)
        name_units(&candidates.units, firsts, &units[0, 0])

    cdef Py_ssize_t offset, stride = candidates.units.stride, chord = states.kept[0].history
    chords = []
    while chord != NO_CHORD:
        offset = states.chords[chord].cell - walled(stride, 0, 0)
        chords.append(offset // stride * grid.shape[1] + offset % stride)
        chord = states.chords[chord].previous
    return chords
