"""The entry points behind the public calls: check the arguments, allocate, and call a kernel.

The checks come in the same order as in the twin, so that both backends give the same error. A large
array goes through the kernel's memoryview wrapper, which releases the GIL, in chunks that threads
can share. A small board goes straight to the function beneath that one, as setting up a memoryview
would take longer than the work.
"""

cimport numpy as cnp
from libc.stdint cimport uint64_t

from ..common.adjacency cimport Adjacency, make_flat
from ..common.integers cimport exact_int
from ..common.interrupt cimport SMALL_CELLS
from ..common.ndarrays cimport Shape, as_tuple, bytes_of, cells_in, new_array
from ..common.runtime cimport check_interrupt, read_adjacency
from ..count.count cimport count_grids
from ..fill.fill cimport fill_grid
from ..groups.groups cimport score_all
from ..groups.score cimport Score
from ..place.place cimport place_boards, place_grids
from ..place.placement cimport Clear, Placement
from .lists cimport nested_lists

from fastmines._support.actions import check_cells
from fastmines._support.arrays import check_out, convert_refused
from fastmines._support.checks import check_index, check_positive
from fastmines._support.parallel import CHUNK_CELLS, SCORE_CHUNK_CELLS, all_chunks, run_chunks
from fastmines._support.records import SCORE, unpack_scores

from ..count.count import count_neighbors, count_part
from ..fill.fill import flood_fill
from ..groups.groups import score_grids
from ..place.place import generate_boards, place_mines

cnp.import_array()

include "scalars.pxi"
include "arrays.pxi"


def generate_array(
    rows, cols, mines, seed, index, size, safe, opening, topology, workers, out, bint numbered
):
    """Do the work of `place_mines`, or if `numbered` of `generate_board`."""
    cdef Shape shape
    cdef Adjacency adjacency
    cdef Placement placement
    cdef uint64_t first
    cdef cnp.ndarray result
    topology = read_topology(topology, None, out)
    read_shape(rows, cols, &shape)
    read_adjacency(&adjacency, topology, shape.rows, shape.cols, 8)
    placement.adjacency = &adjacency
    read_clear(safe, opening, &placement, topology)
    read_mines("mines", mines, &placement, topology)
    if size is None:
        first, threads = read_index(index), read_workers(workers)
        result = read_out(out, &shape, cnp.NPY_UINT8)
    else:  # the size may be past what C can hold, until `check_out` has passed it
        size = check_positive("size", size)
        first, threads = check_index(index, size), read_workers(workers)
        result = check_out(out, (size, shape.rows, shape.cols))
        shape.is_batch, shape.size = True, size
    write_random(result, &shape, &placement, seed, first, topology, threads, numbered)
    return with_topology(result, topology)


def generate_lists(rows, cols, n, seed):
    """Do the work of `generate_grid`."""
    cdef Shape shape
    cdef Adjacency adjacency
    cdef Placement placement
    read_shape(rows, cols, &shape)
    make_flat(&adjacency, shape.rows, shape.cols, 8)
    placement.adjacency, placement.clear = &adjacency, Clear(0, 0, 0)
    read_mines("n", n, &placement, plane)
    cdef cnp.ndarray grid = new_array(&shape, cnp.NPY_UINT8)
    write_random(grid, &shape, &placement, seed, 0, plane, 1, False)
    return nested_lists(bytes_of(grid), shape.rows, shape.cols)


def count_array(grid, topology, workers, out, bint mark_mines):
    """Do the work of `neighbor_counts`, or if `mark_mines` of `make_board`."""
    cdef Shape shape
    cdef Adjacency adjacency
    topology = read_topology(topology, grid, out)
    cdef cnp.ndarray cells = read_grid_on(grid, topology, True, out, &shape, &adjacency)
    cdef int threads = read_workers(workers)
    cdef cnp.ndarray result = read_out(out, &shape, cnp.NPY_UINT8)
    cdef bint is_binary
    if cells_in(&shape) > SMALL_CELLS:
        grids, counts = stacked(cells, &shape), stacked(result, &shape)
        is_binary = count_in_chunks(grids, counts, mark_mines, topology, threads)
    else:
        is_binary = count_grids(
            &adjacency, bytes_of(cells), shape.size, mark_mines, bytes_of(result), check_interrupt
        )
    if not is_binary:
        return count_array(convert_refused(cells), topology, workers, result, mark_mines)
    return with_topology(result, topology)


def fill_array(grid, row, col, connectivity, topology, workers, out):
    """Do the work of `flood_fill`."""
    cdef Shape shape
    cdef Adjacency counted, spread
    cdef Py_ssize_t cell = 0
    clicks = None
    topology = read_topology(topology, grid, out)
    cdef cnp.ndarray cells = read_grid_on(grid, topology, True, out, &shape, &counted)
    if shape.is_batch:
        clicks = check_cells(row, col, as_tuple(&shape))
    else:
        cell = read_cell(row, col, shape.rows, shape.cols)
    cdef int neighbors = read_connectivity(connectivity, topology), threads = read_workers(workers)
    cdef cnp.ndarray mask = read_out(out, &shape, cnp.NPY_BOOL)
    cdef bint is_binary
    if shape.is_batch or cells_in(&shape) > SMALL_CELLS:
        grids, masks = stacked(cells, &shape), stacked(mask, &shape)
        clicks = clicks if shape.is_batch else np.array([cell], np.int64)
        is_binary = fill_in_chunks(grids, masks, clicks, neighbors, topology, threads)
    else:
        read_adjacency(&spread, topology, shape.rows, shape.cols, neighbors)
        is_binary = fill_grid(&counted, &spread, bytes_of(cells), cell, bytes_of(mask))
    if not is_binary:
        return fill_array(convert_refused(cells), row, col, connectivity, topology, workers, mask)
    return with_topology(mask, topology)


def score_array(grid, topology, workers):
    """Do the work of `board_stats`; return the statistics by name."""
    cdef Shape shape
    cdef Adjacency adjacency
    cdef Score found
    topology = read_topology(topology, grid, None)
    cdef cnp.ndarray cells = read_grid_on(grid, topology, True, None, &shape, &adjacency)
    cdef int threads = read_workers(workers)
    if shape.is_batch or cells_in(&shape) > SMALL_CELLS:
        scores = np.empty(shape.size, SCORE)
        if score_in_chunks(stacked(cells, &shape), scores, topology, threads):
            return unpack_scores(scores, shape.is_batch)
    elif score_all(&adjacency, bytes_of(cells), 1, &found):
        return found  # Cython makes a dict of a struct
    return score_array(convert_refused(cells), topology, workers)


def check_game(rows, cols, mines, first_click, connectivity, index, seed, topology):
    """Do as `check_setup` does, but return the fields as a plain tuple."""
    cdef Shape shape
    cdef Adjacency adjacency
    topology = read_topology(topology, None, None)
    read_shape(rows, cols, &shape)
    read_adjacency(&adjacency, topology, shape.rows, shape.cols, 8)
    first_click = read_first_click(first_click)
    cdef long long count = exact_int(mines)
    if not plainly_fit(count, &adjacency, clear_sides[first_click]):
        _, _, count, _ = rules.check_rules(shape.rows, shape.cols, mines, first_click, topology)
    return (
        shape.rows, shape.cols, count, first_click,
        read_connectivity(connectivity, topology), read_index(index), read_seed(seed), topology,
    )


cdef int write_random(
    cnp.ndarray out, const Shape* shape, Placement* placement, seed, uint64_t index, topology,
    int threads, bint numbered,
) except -1:
    """Fill `out` with grids or boards. The seed is the one argument that is still unchecked."""
    if shape.is_batch or cells_in(shape) > SMALL_CELLS:
        kernel = generate_boards if numbered else place_mines
        clear = placement.clear.row, placement.clear.col, placement.clear.side
        boards, mines = stacked(out, shape), placement.mines
        generate_in_chunks(kernel, boards, mines, read_seed(seed), index, clear, topology, threads)
        return 0
    placement.key = read_key(seed)
    if numbered:
        return place_boards(placement, index, bytes_of(out), 1, check_interrupt)
    return place_grids(placement, index, bytes_of(out), 1, check_interrupt)


def generate_in_chunks(kernel, boards, mines, seed, index, clear, topology, threads):
    def task(start, stop):
        kernel(boards[start:stop], mines, seed, index + start, clear, topology)

    run_chunks(task, len(boards), CHUNK_CELLS // boards[0].size, threads)


def count_in_chunks(grids, counts, mark_mines, topology, threads):
    """Share out the cells of one grid on the plane, or else the grids of a batch."""

    def part_of_one(start, stop):
        return count_part(grids[0], counts[0], mark_mines, start, stop)

    def some_of_many(start, stop):
        return count_neighbors(grids[start:stop], counts[start:stop], mark_mines, topology)

    if threads == 1:  # the kernel polls for Ctrl-C by itself
        return some_of_many(0, len(grids))
    if len(grids) == 1 and topology is plane:
        return all_chunks(part_of_one, grids.size, CHUNK_CELLS, threads)
    return all_chunks(some_of_many, len(grids), CHUNK_CELLS // grids[0].size, threads)


def fill_in_chunks(grids, masks, clicks, connectivity, topology, threads):
    def task(start, stop):
        part = slice(start, stop)
        return flood_fill(grids[part], masks[part], clicks[part], connectivity, topology)

    return all_chunks(task, len(grids), SCORE_CHUNK_CELLS // grids[0].size, threads)


def score_in_chunks(grids, scores, topology, threads):
    def task(start, stop):
        return score_grids(grids[start:stop], scores[start:stop], topology)

    return all_chunks(task, len(grids), SCORE_CHUNK_CELLS // grids[0].size, threads)
