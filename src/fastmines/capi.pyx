"""The engine for other people's Cython: ``from fastmines cimport capi``.

There is nothing here for Python code. ``capi.pxd`` lists the functions and what they require.
"""

from fastmines._kernels.cython cimport rng
from fastmines._kernels.cython.count cimport count_grids
from fastmines._kernels.cython.generate cimport generate
from fastmines._kernels.cython.flood cimport Fill, fill_mask, release_fill, reserve_fill
from fastmines._kernels.cython.interrupt cimport never_interrupt
from fastmines._kernels.cython.place cimport Placement, keep_clear, place
from fastmines._kernels.cython.stats cimport Score, Scorer, release_scorer, reserve_scorer, score


cdef void make_key(uint64_t low, uint64_t high, Key* out) noexcept nogil:
    cdef rng.Key key = rng.make_key(low, high)
    out.words[0], out.words[1] = key.first, key.second


cdef inline Placement placement_of(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, const Key* key,
    int keep, Py_ssize_t row, Py_ssize_t col,
) noexcept nogil:
    cdef Placement placement
    placement.rows, placement.cols, placement.mines = rows, cols, mines
    placement.key.first, placement.key.second = key.words[0], key.words[1]
    if keep == KEEP_NONE:
        row = col = 0
    keep_clear(&placement, row, col, keep)
    return placement


cdef void place_mines(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, const Key* key, uint64_t index,
    int keep, Py_ssize_t row, Py_ssize_t col, uint8_t* out,
) noexcept nogil:
    cdef Placement placement = placement_of(rows, cols, mines, key, keep, row, col)
    place(out, &placement, index, never_interrupt)


cdef void generate_board(
    Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t mines, const Key* key, uint64_t index,
    int keep, Py_ssize_t row, Py_ssize_t col, uint8_t* out,
) noexcept nogil:
    cdef Placement placement = placement_of(rows, cols, mines, key, keep, row, col)
    generate(out, 1, &placement, index, never_interrupt)


cdef int neighbor_counts(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, uint8_t* out
) noexcept nogil:
    return OK if count_grids(grid, 1, rows, cols, False, out, never_interrupt) else NOT_A_GRID


cdef int make_board(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, uint8_t* out
) noexcept nogil:
    return OK if count_grids(grid, 1, rows, cols, True, out, never_interrupt) else NOT_A_GRID


cdef int flood_fill(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Py_ssize_t row, Py_ssize_t col,
    int connectivity, uint8_t* out,
) noexcept nogil:
    cdef Fill fill
    if not reserve_fill(&fill, rows, cols, connectivity):
        return NO_MEMORY
    cdef bint binary = fill_mask(&fill, grid, row * cols + col, out, never_interrupt)
    release_fill(&fill)
    return OK if binary else NOT_A_GRID


cdef int board_stats(
    const uint8_t* grid, Py_ssize_t rows, Py_ssize_t cols, Stats* out
) noexcept nogil:
    cdef Scorer scorer
    cdef Score found
    if not reserve_scorer(&scorer, rows, cols):
        return NO_MEMORY
    cdef bint binary = score(&scorer, grid, &found, never_interrupt)
    release_scorer(&scorer)
    if not binary:
        return NOT_A_GRID
    out[0] = Stats(found.bbbv, found.openings, found.islands)
    return OK
