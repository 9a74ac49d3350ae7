"""The entry points that take one view: its risks, what fits it, and its best move."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from fastmines._kernels.cython.interrupt cimport POLL_CELLS, check_interrupt, poll_after
from fastmines._kernels.cython.rng cimport Key, Stream, key_of, open_stream

from .counting.analysis cimport NO_TOTAL, Analysis
from .counting.knowledge cimport CLEAR, MINED, POLL_MARKS, poll_at, unwalled
from .counting.pool cimport acquire_analysis, release_analysis
from .counting.sweep cimport Layer
from .playing.guess cimport Guesser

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
    cdef Py_ssize_t s, k
    cdef bint fits
    with nogil:
        fits = analysis.load(&view[0, 0], 0, trust_flags)
        fits = fits and analysis.stretches.count_all(True)
    totals = None
    if fits:
        parts = [[-analysis.knowledge.mines_left]]  # the known mines, which were taken from 0
        for s in range(analysis.stretches.count):
            last = analysis.stretches.items[s].totals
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
    cdef Key key = key_of(seed)
    cdef Stream stream = open_stream(key, 0)
    cdef Py_ssize_t k, row, stride = analysis.knowledge.stride, size = analysis.knowledge.size
    cdef Py_ssize_t cols = view.shape[1], between_polls = POLL_CELLS // size + 1
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        analysis.frontier.list_inland()
        for k in range(size):
            analysis.mined[k] = analysis.knowledge.cells[k].kind == MINED
            poll_at(analysis.knowledge, k)
        for k in range(out.shape[0]):
            analysis.write_layout(0, &stream)
            for row in range(view.shape[0]):
                memcpy(&out[k, row, 0], &analysis.mined[(row + 1) * stride + 1], cols)
            if (k + 1) % between_polls == 0:
                check_interrupt()
    release_analysis(analysis)


def choose_move(
    const int8_t[:, ::1] view not None, topology, int32_t mines, int heuristics, int64_t max_work
):
    """Return (`row * cols + col`, risk) of the move to make, or None if no cell can be safe."""
    cdef Analysis analysis = acquire_analysis(view.shape[0], view.shape[1], topology, max_work)
    cdef Guesser guesser
    cdef int32_t cell
    cdef double risk = 0
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        cell = first_safe_cell(analysis)
    if not cell and analysis.knowledge.unknown:
        guesser = Guesser(analysis, heuristics)  # only now, as most moves need none
        with nogil:
            cell = guess_cell(analysis, guesser)
        risk = analysis.risks[cell]
    move = (unwalled(analysis.knowledge, cell), risk) if cell else None
    release_analysis(analysis)
    return move


cdef int copy_risks(Analysis analysis, double* out) except -1 nogil:
    """After `start`, write the risks of the board's own cells, row after row."""
    cdef Py_ssize_t row, stride = analysis.knowledge.stride, cols = analysis.knowledge.cols
    cdef Py_ssize_t unpolled = 0
    analysis.compute_risks()
    analysis.write_risks()
    for row in range(analysis.knowledge.rows):
        memcpy(out + row * cols, &analysis.risks[(row + 1) * stride + 1], cols * sizeof(double))
        if not analysis.knowledge.quiet:
            poll_after(&unpolled, cols, check_interrupt)
    return 0


cdef void export_risks(Analysis analysis, double* out) noexcept nogil:
    """The same for a C caller, with no check for Ctrl-C, so that it cannot fail."""
    analysis.set_quiet(True)
    copy_risks(analysis, out)
    analysis.set_quiet(False)


cdef int32_t first_safe_cell(Analysis analysis) except -1 nogil:
    """After `start`, mark all that is certain; return the first safe cell, walled, or 0."""
    cdef int32_t cell
    analysis.compute_risks()
    analysis.mark_certain()
    for cell in range(analysis.knowledge.size):
        if analysis.knowledge.cells[cell].kind == CLEAR:
            return cell
    return 0


cdef int32_t guess_cell(Analysis analysis, Guesser guesser) except -1 nogil:
    """After `first_safe_cell` has found none, return a guess, whose risk is then in `risks`."""
    analysis.recount()
    return guesser.guess()
