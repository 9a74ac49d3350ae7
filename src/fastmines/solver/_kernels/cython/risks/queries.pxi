# The entries for a view's risks, and for what fits it.
#
# A batch stops at the first board that fails, and returns its index and its error.

from fastmines.solver._kernels.records import Totals


def find_risks(
    const int8_t[:, ::1] view not None,
    topology,
    int32_t mines,
    bint trust_flags,
    int64_t max_work,
    double[:, ::1] out not None,
):
    """Write the chance of a mine in each cell. `mines` may be NO_TOTAL."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    with nogil:
        analysis.start(&view[0, 0], mines, trust_flags)
        copy_risks(analysis, &out[0, 0])
    release_analysis(analysis)


def find_batch_risks(
    const int8_t[:, :, ::1] views not None,
    topology,
    const int32_t[::1] mines not None,
    bint trust_flags,
    int64_t max_work,
    double[:, :, ::1] out not None,
):
    """Write the chance of a mine in each cell of each view, or NaN all over a lost game."""
    cdef Analysis analysis = acquire_analysis(views.shape[1], views.shape[2], topology, max_work)
    cdef Py_ssize_t cell, k = 0, unpolled = 0, cells = views.shape[1] * views.shape[2]
    cdef double* risks
    try:
        with nogil:
            for k in range(views.shape[0]):
                risks = &out[k, 0, 0]
                if memchr(&views[k, 0, 0], MINE, cells):
                    for cell in range(cells):
                        risks[cell] = NAN
                else:
                    analysis.start(&views[k, 0, 0], mines[k], trust_flags)
                    copy_risks(analysis, risks)
                poll_after(&unpolled, analysis.knowledge.size, check_interrupt)
    except BOARD_ERRORS as error:
        return k, error
    release_analysis(analysis)


def has_layout(const int8_t[:, ::1] view not None, topology, bint trust_flags, int64_t max_work):
    """Return whether some layout fits the view, whatever its total."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    cdef bint fits
    with nogil:
        fits = analysis.try_start(&view[0, 0], NO_TOTAL, trust_flags)
    release_analysis(analysis)
    return fits


def list_totals(const int8_t[:, ::1] view not None, topology, bint trust_flags, int64_t max_work):
    """Return the totals of mines that fit the view, or None if none does."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    cdef Layer last
    cdef Py_ssize_t s
    cdef bint fits
    with nogil:
        fits = analysis.load(&view[0, 0], 0, trust_flags)
        fits = fits and analysis.components.count_all(True)
    totals = None
    if fits:
        parts = [[-analysis.knowledge.mines_left]]  # the known mines, which were taken from 0
        for s in range(analysis.components.count):
            last = analysis.components.items[s].totals
            part = [analysis.circuit.nodes[last.first + k].mines for k in range(last.count)]
            parts.append(sorted(part))
            if (s + 1) % POLL_MARKS == 0:
                check_interrupt()
        totals = Totals(parts, analysis.knowledge.unknown - analysis.frontier.member_count)
    release_analysis(analysis)
    return totals


def draw_grids(
    const int8_t[:, ::1] view not None,
    topology,
    int32_t mines,
    seed,
    int64_t max_work,
    uint8_t[:, :, ::1] out not None,
):
    """Fill `out` with grids drawn uniformly from those that fit the view."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    cdef Stream stream = open_stream(key_of(seed), 0)
    cdef Py_ssize_t k, row, stride = analysis.knowledge.stride, size = analysis.knowledge.size
    cdef Py_ssize_t cols = view.shape[1], between_polls = POLL_CELLS // size + 1
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        analysis.frontier.list_interior()
        for k in range(size):
            analysis.mined[k] = analysis.knowledge.cells[k].kind == MINED
            poll_at(analysis.knowledge, k)
        for k in range(out.shape[0]):
            write_layout(analysis, 0, &stream)
            for row in range(view.shape[0]):
                memcpy(&out[k, row, 0], &analysis.mined[(row + 1) * stride + 1], cols)
            if (k + 1) % between_polls == 0:
                check_interrupt()
    release_analysis(analysis)


cdef int copy_risks(Analysis analysis, double* out) except -1 nogil:
    """After `start`, write the risks of the board's own cells, row after row."""
    cdef Py_ssize_t row, stride = analysis.knowledge.stride, cols = analysis.knowledge.cols
    cdef Py_ssize_t unpolled = 0
    analysis.compute_risks()
    analysis.write_risks()
    for row in range(analysis.knowledge.rows):
        memcpy(out + row * cols, &analysis.risks[(row + 1) * stride + 1], cols * sizeof(double))
        poll_after(&unpolled, cols, poll_of(analysis.knowledge))
    return 0
