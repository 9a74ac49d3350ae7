"""What can be said of one view."""

from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastmines._kernels.cython.interrupt cimport POLL_CELLS, check_interrupt
from fastmines._kernels.cython.rng cimport Key, Stream, key_of, open_stream

from .counting.analysis cimport Analysis
from .playing.guess cimport Guesser
from .counting.memory cimport zeroed
from .counting.position cimport CLEAR, MINED, Position, unwalled


cdef void copy_inside_walls(Position position, void* cells, void* out, size_t size) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(position.rows):
        memcpy(
            <char*>out + row * position.cols * size,
            <char*>cells + ((row + 1) * position.stride + 1) * size,
            position.cols * size,
        )


def find_risks(
    const int8_t[:, ::1] view not None,
    int32_t mines,
    bint trust_flags,
    int64_t max_work,
    double[:, ::1] out not None,
):
    """Write the chance of a mine in each cell."""
    cdef Analysis analysis = Analysis(view.shape[0], view.shape[1], max_work)
    cdef double* risks = <double*>zeroed(analysis.position.size, sizeof(double))
    try:
        with nogil:
            analysis.start(&view[0, 0], mines, trust_flags)
            analysis.weigh()
            analysis.write_risks(risks)
            copy_inside_walls(analysis.position, risks, &out[0, 0], sizeof(double))
    finally:
        free(risks)


def draw_grids(
    const int8_t[:, ::1] view not None,
    int32_t mines,
    seed,
    int64_t max_work,
    uint8_t[:, :, ::1] out not None,
):
    """Fill `out` with grids drawn uniformly from those that fit the view."""
    cdef Analysis analysis = Analysis(view.shape[0], view.shape[1], max_work)
    cdef Key key = key_of(seed)
    cdef Stream stream = open_stream(key, 0)
    cdef Py_ssize_t k, size = analysis.position.size, between_polls = POLL_CELLS // size + 1
    cdef uint8_t* grid = <uint8_t*>zeroed(size, 1)
    try:
        with nogil:
            analysis.start(&view[0, 0], mines, False)
            analysis.frontier.list_inland()
            for k in range(size):
                grid[k] = analysis.position.cells[k].kind == MINED
            for k in range(out.shape[0]):
                analysis.write_layout(0, &stream, grid)
                copy_inside_walls(analysis.position, grid, &out[k, 0, 0], 1)
                if (k + 1) % between_polls == 0:
                    check_interrupt()
    finally:
        free(grid)


def choose_move(const int8_t[:, ::1] view not None, int32_t mines, int ideas, int64_t max_work):
    """Return (`row * cols + col`, risk) of the move to make, or None if no cell can be safe."""
    cdef Analysis analysis = Analysis(view.shape[0], view.shape[1], max_work)
    cdef Position position = analysis.position
    cdef int32_t cell
    with nogil:
        analysis.start(&view[0, 0], mines, False)
        analysis.weigh()
        analysis.settle()
    for cell in range(position.size):
        if position.cells[cell].kind == CLEAR:
            return unwalled(position, cell), 0.0
    if position.unknown == 0:
        return None
    cdef Guesser guesser = Guesser(analysis, ideas)
    with nogil:
        analysis.count()
        analysis.weigh()
        cell = guesser.guess()
    return unwalled(position, cell), guesser.risks[cell]
