# cython: freethreading_compatible=True
"""Someone else's extension, which knows only capi.pxd."""

from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_release_lock, PyThread_type_lock,
)
from libc.signal cimport SIGINT, raise_
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

cimport fastmines.capi as capi


cdef extern from "pythread.h":
    unsigned long PyThread_start_new_thread(void (*run)(void*) noexcept nogil, void* argument)

cdef struct Job:
    Py_ssize_t rows, cols, mines, row, col
    uint64_t low, high, index
    int keep, connectivity
    uint8_t* planes  # the grid, the board, the counts, the board again and the mask
    int[4] outcomes
    capi.Stats stats
    PyThread_type_lock done

cdef struct Click:
    const uint8_t* board
    int8_t* view
    Py_ssize_t rows, cols, row, col, opened
    int connectivity, outcome
    PyThread_type_lock done

cdef struct Question:
    const int8_t* view
    double* risks
    Py_ssize_t rows, cols, mines
    int64_t max_work
    int trust_flags, outcome
    PyThread_type_lock done

cdef struct Trial:
    const uint8_t* grid
    Py_ssize_t rows, cols, row, col
    int logic
    int64_t max_work
    bint solvable
    int outcome
    PyThread_type_lock done

LOGICS = {
    "single": capi.LOGIC_SINGLE,
    "pair": capi.LOGIC_PAIR,
    "clues": capi.LOGIC_CLUES,
    "total": capi.LOGIC_TOTAL,
}
KEEPS = {None: capi.KEEP_NONE, "safe": capi.KEEP_SAFE, "opening": capi.KEEP_OPENING}
OK, NOT_A_GRID, NO_MEMORY = capi.OK, capi.NOT_A_GRID, capi.NO_MEMORY
NOT_A_VIEW, NO_LAYOUT, WORK_LIMIT = capi.NOT_A_VIEW, capi.NO_LAYOUT, capi.WORK_LIMIT
WRONG_VIEW, TOO_LARGE = capi.WRONG_VIEW, capi.TOO_LARGE


cdef void work(void* argument) noexcept nogil:
    cdef Job* j = <Job*>argument
    cdef Py_ssize_t cells = j.rows * j.cols
    cdef uint8_t* grid = j.planes
    cdef capi.Key key
    if j.mines >= 0:
        capi.make_key(j.low, j.high, &key)
        capi.place_mines(j.rows, j.cols, j.mines, &key, j.index, j.keep, j.row, j.col, grid)
        capi.generate_board(
            j.rows, j.cols, j.mines, &key, j.index, j.keep, j.row, j.col, grid + cells
        )
    j.outcomes[0] = capi.neighbor_counts(grid, j.rows, j.cols, grid + 2 * cells)
    j.outcomes[1] = capi.make_board(grid, j.rows, j.cols, grid + 3 * cells)
    j.outcomes[2] = capi.flood_fill(
        grid, j.rows, j.cols, j.row, j.col, j.connectivity, grid + 4 * cells
    )
    j.outcomes[3] = capi.board_stats(grid, j.rows, j.cols, &j.stats)
    PyThread_release_lock(j.done)


def call_all(
    unsigned char[:, :, ::1] planes, mines=-1, seed=0, index=0, keep=None, cell=(0, 0),
    connectivity=8,
):
    """Call the functions of grids, on a thread that would deadlock if it asked for the GIL.

    Without `mines`, the grid is the one in the first plane.
    """
    cdef Job job
    job.rows, job.cols, job.planes = planes.shape[1], planes.shape[2], &planes[0, 0, 0]
    job.high, job.low = divmod(seed, 1 << 64)
    job.mines, job.index, job.keep, job.connectivity = mines, index, KEEPS[keep], connectivity
    job.row, job.col = cell
    job.done = PyThread_allocate_lock()
    PyThread_acquire_lock(job.done, WAIT_LOCK)
    PyThread_start_new_thread(work, &job)
    PyThread_acquire_lock(job.done, WAIT_LOCK)  # which keeps the GIL while it waits
    PyThread_free_lock(job.done)
    return job.outcomes, (job.stats.bbbv, job.stats.openings, job.stats.islands)


cdef void click(void* argument) noexcept nogil:
    cdef Click* c = <Click*>argument
    c.outcome = capi.reveal(
        c.board, c.view, c.rows, c.cols, c.row, c.col, c.connectivity, &c.opened
    )
    PyThread_release_lock(c.done)


def reveal(const uint8_t[:, ::1] board, int8_t[:, ::1] view, row, col, connectivity):
    """Return the outcome and the cells opened, from a thread that cannot have the GIL."""
    cdef Click job = Click(
        &board[0, 0], &view[0, 0], view.shape[0], view.shape[1], row, col, -1, connectivity, -1,
        PyThread_allocate_lock(),
    )
    PyThread_acquire_lock(job.done, WAIT_LOCK)
    PyThread_start_new_thread(click, &job)
    PyThread_acquire_lock(job.done, WAIT_LOCK)
    PyThread_free_lock(job.done)
    return job.outcome, job.opened


def check_click(const uint8_t[:, ::1] board, const int8_t[:, ::1] view, row, col):
    """Return whether the board is refused, and whether the view is."""
    outcome = capi.check_click(&board[0, 0], &view[0, 0], view.shape[0], view.shape[1], row, col)
    return outcome == capi.NOT_A_BOARD, outcome == capi.WRONG_VIEW


cdef void ask(void* argument) noexcept nogil:
    cdef Question* q = <Question*>argument
    q.outcome = capi.probabilities(
        q.view, q.rows, q.cols, q.mines, q.trust_flags, q.max_work, q.risks
    )
    PyThread_release_lock(q.done)


def probabilities(
    const int8_t[:, ::1] view, mines, double[:, ::1] risks, trust_flags=False,
    max_work=10_000_000, own_thread=True,
):
    """Return the outcome, from a thread that cannot have the GIL, or from this with the GIL."""
    cdef Question job = Question(
        &view[0, 0], &risks[0, 0], view.shape[0], view.shape[1], mines, max_work, trust_flags, -1,
        PyThread_allocate_lock(),
    )
    PyThread_acquire_lock(job.done, WAIT_LOCK)
    if own_thread:
        PyThread_start_new_thread(ask, &job)
    else:
        ask(&job)
    PyThread_acquire_lock(job.done, WAIT_LOCK)
    PyThread_free_lock(job.done)
    return job.outcome


def probabilities_after_ctrl_c(
    const int8_t[:, ::1] view, Py_ssize_t mines, double[:, ::1] risks, int64_t max_work,
    list outcomes,
):
    """Append the outcome of a call that is made while a Ctrl-C is pending."""
    raise_(SIGINT)
    outcomes.append(
        capi.probabilities(
            &view[0, 0], view.shape[0], view.shape[1], mines, False, max_work, &risks[0, 0]
        )
    )


cdef void try_grid(void* argument) noexcept nogil:
    cdef Trial* t = <Trial*>argument
    t.outcome = capi.is_solvable(
        t.grid, t.rows, t.cols, t.row, t.col, t.logic, t.max_work, &t.solvable
    )
    PyThread_release_lock(t.done)


def is_solvable(const uint8_t[:, ::1] grid, row, col, logic="total", max_work=10_000_000):
    """Return the outcome and the answer, from a thread that cannot have the GIL."""
    cdef Trial job = Trial(
        &grid[0, 0], grid.shape[0], grid.shape[1], row, col, LOGICS[logic], max_work, False, -1,
        PyThread_allocate_lock(),
    )
    PyThread_acquire_lock(job.done, WAIT_LOCK)
    PyThread_start_new_thread(try_grid, &job)
    PyThread_acquire_lock(job.done, WAIT_LOCK)
    PyThread_free_lock(job.done)
    return job.outcome, job.solvable
