# cython: freethreading_compatible=True
"""Someone else's extension, which knows only capi.pxd."""

from cpython.pythread cimport (
    WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
    PyThread_release_lock, PyThread_type_lock,
)
from libc.stdint cimport uint8_t, uint64_t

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

KEEPS = {None: capi.KEEP_NONE, "safe": capi.KEEP_SAFE, "opening": capi.KEEP_OPENING}
OK, NOT_A_GRID, NO_MEMORY = capi.OK, capi.NOT_A_GRID, capi.NO_MEMORY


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
    """Call every function, on a thread that would deadlock if it asked for the GIL.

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
