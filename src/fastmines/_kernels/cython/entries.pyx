"""The entry points behind the public functions: check the arguments, allocate, call a kernel.

The checks come in the same order as in the twin, so that both backends give the same error. A small
board goes straight to the kernel's loop. A larger one goes through the kernel's memoryview entry,
which releases the GIL, in chunks that threads can share.
"""

cimport numpy as cnp
from libc.stdint cimport uint64_t

from .arguments cimport (
    read_cell, read_clear, read_connectivity, read_grid, read_key, read_mines, read_index,
    read_out, read_seed, read_shape, read_workers,
)
from .count cimport count_grids
from .flood cimport fill_grid
from .generate cimport generate
from .interrupt cimport SMALL_CELLS, check_interrupt
from .ndarrays cimport Shape, bytes_of, cells_in, new_array
from .nested cimport nested_lists
from .place cimport Clear, Placement, keep_clear, place
from .stats cimport Score, score_all

import numpy as np

from fastmines._support.arrays import check_out, convert_refused
from fastmines._support.checks import check_index, check_positive
from fastmines._support.parallel import CHUNK_CELLS, SCORE_CHUNK_CELLS, run_chunks
from fastmines._support.records import SCORE, unpack_scores

from .count import count_neighbors, count_part
from .flood import flood_fill
from .generate import generate_boards
from .place import place_mines
from .stats import score_grids

cnp.import_array()


def generate_array(
    rows, cols, mines, seed, index, size, safe, opening, workers, out, bint numbered
):
    """Do the work of `place_mines`, or if `numbered` of `generate_board`."""
    cdef Shape shape
    cdef Clear clear
    cdef uint64_t first
    cdef cnp.ndarray result
    read_shape(rows, cols, &shape)
    read_clear(safe, opening, &shape, &clear)
    cdef Py_ssize_t count = read_mines("mines", mines, &shape, clear)
    if size is None:
        first, threads = read_index(index), read_workers(workers)
        result = read_out(out, &shape, cnp.NPY_UINT8)
    else:  # the size may be past what C can hold, until `check_out` has passed it
        size = check_positive("size", size)
        first, threads = check_index(index, size), read_workers(workers)
        result = check_out(out, (size, shape.rows, shape.cols))
        shape.is_batch, shape.size = True, size
    write_random(result, &shape, count, seed, first, clear, threads, numbered)
    return result


def generate_lists(rows, cols, n, seed):
    """Do the work of `generate_grid`."""
    cdef Shape shape
    cdef Clear nowhere = Clear(0, 0, 0)
    read_shape(rows, cols, &shape)
    cdef Py_ssize_t mines = read_mines("n", n, &shape, nowhere)
    cdef cnp.ndarray grid = new_array(&shape, cnp.NPY_UINT8)
    write_random(grid, &shape, mines, seed, 0, nowhere, 1, False)
    return nested_lists(bytes_of(grid), shape.rows, shape.cols)


def count_array(grid, workers, out, bint mark_mines):
    """Do the work of `neighbor_counts`, or if `mark_mines` of `make_board`."""
    cdef Shape shape
    cdef cnp.ndarray cells = read_grid(grid, True, out, &shape)
    cdef int threads = read_workers(workers)
    cdef cnp.ndarray result = read_out(out, &shape, cnp.NPY_UINT8)
    cdef bint binary
    if cells_in(&shape) > SMALL_CELLS:
        grids, counts = stacked(cells, &shape), stacked(result, &shape)
        binary = count_in_chunks(grids, counts, mark_mines, threads)
    else:
        binary = count_grids(
            bytes_of(cells), shape.size, shape.rows, shape.cols, mark_mines, bytes_of(result),
            check_interrupt,
        )
    return result if binary else count_array(convert_refused(cells), workers, result, mark_mines)


def fill_array(grid, row, col, connectivity, out):
    """Do the work of `flood_fill`."""
    cdef Shape shape
    cdef cnp.ndarray cells = read_grid(grid, False, out, &shape)
    cdef Py_ssize_t cell = read_cell(row, col, shape.rows, shape.cols)
    cdef int neighbors = read_connectivity(connectivity)
    cdef cnp.ndarray mask = read_out(out, &shape, cnp.NPY_BOOL)
    cdef bint binary
    if cells_in(&shape) > SMALL_CELLS:
        binary = flood_fill(stacked(cells, &shape)[0], stacked(mask, &shape)[0], cell, neighbors)
    else:
        binary = fill_grid(bytes_of(cells), shape.rows, shape.cols, cell, neighbors, bytes_of(mask))
    return mask if binary else fill_array(convert_refused(cells), row, col, connectivity, mask)


def score_array(grid, workers):
    """Do the work of `board_stats`; return the statistics by name."""
    cdef Shape shape
    cdef Score found
    cdef cnp.ndarray cells = read_grid(grid, True, None, &shape)
    cdef int threads = read_workers(workers)
    if shape.is_batch or cells_in(&shape) > SMALL_CELLS:
        scores = np.empty(shape.size, SCORE)
        if score_in_chunks(stacked(cells, &shape), scores, threads):
            return unpack_scores(scores, shape.is_batch)
    elif score_all(bytes_of(cells), 1, shape.rows, shape.cols, &found):
        return found  # Cython makes a dict of a struct
    return score_array(convert_refused(cells), workers)


cdef int write_random(
    cnp.ndarray out, const Shape* shape, Py_ssize_t mines, seed, uint64_t index, Clear clear,
    int threads, bint numbered,
) except -1:
    """Fill `out` with grids or boards. The seed is the one argument that is still unchecked."""
    cdef Placement placement
    if shape.is_batch or cells_in(shape) > SMALL_CELLS:
        kernel = generate_boards if numbered else place_mines
        boards, square = stacked(out, shape), (clear.row, clear.col, clear.side)
        generate_in_chunks(kernel, boards, mines, read_seed(seed), index, square, threads)
        return 0
    placement.rows, placement.cols, placement.mines = shape.rows, shape.cols, mines
    keep_clear(&placement, clear.row, clear.col, clear.side)
    read_key(seed, &placement.key)
    if numbered:
        return generate(bytes_of(out), 1, &placement, index, check_interrupt)
    return place(bytes_of(out), &placement, index, check_interrupt)


cdef object stacked(cnp.ndarray array, const Shape* shape):
    """View it as a batch of bytes, in the shape that was checked, whatever its own is by now."""
    return np.asarray(array).view(np.uint8).reshape(shape.size, shape.rows, shape.cols)


def generate_in_chunks(kernel, boards, mines, seed, index, clear, threads):
    def task(start, stop):
        kernel(boards[start:stop], mines, seed, index + start, clear)

    run_chunks(task, len(boards), CHUNK_CELLS // boards[0].size, threads)


def count_in_chunks(grids, counts, mark_mines, threads):
    """Share out the cells of one grid, or else the grids of a batch."""

    def part_of_one(start, stop):
        return count_part(grids[0], counts[0], mark_mines, start, stop)

    def some_of_many(start, stop):
        return count_neighbors(grids[start:stop], counts[start:stop], mark_mines)

    if threads == 1:  # the kernel polls for Ctrl-C by itself
        return some_of_many(0, len(grids))
    if len(grids) == 1:
        return all_chunks(part_of_one, grids.size, CHUNK_CELLS, threads)
    return all_chunks(some_of_many, len(grids), CHUNK_CELLS // grids[0].size, threads)


def score_in_chunks(grids, scores, threads):
    def task(start, stop):
        return score_grids(grids[start:stop], scores[start:stop])

    return all_chunks(task, len(grids), SCORE_CHUNK_CELLS // grids[0].size, threads)


def all_chunks(accepts, total, chunk, threads):
    """Like `run_chunks`, but return whether a kernel accepts every chunk, and stop if not."""
    refused = []

    def task(start, stop):
        if not (refused or accepts(start, stop)):
            refused.append(start)

    run_chunks(task, total, chunk, threads)
    return not refused
