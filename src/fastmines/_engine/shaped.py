"""The calls on grids, for boards that are not flat: the checks, and then a kernel."""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.arrays import check_out, convert_refused, stacked
from .._support.cells import Grid, Mask
from .._support.checks import check_cell, check_index, check_positive, check_shape
from .._support.parallel import CHUNK_CELLS, SCORE_CHUNK_CELLS, run_chunks
from .._support.records import SCORE, unpack_scores
from .._support.rules import check_clear, check_connectivity, check_mines
from .._support.seed import resolve_seed
from .._support.topology import Topology, check_topology

_IN_CACHE = 1 << 18  # cells


def generate_array(
    board: tuple[object, object, object],
    seed: object,
    index: object,
    size: object,
    safe: object,
    opening: object,
    workers: object,
    out: object,
    numbered: bool,
    topology: Topology,
) -> NDArray[np.uint8]:
    """Do the work of `place_mines`, or if `numbered` of `generate_board`."""
    kernels, (rows, cols) = _kernels.active, check_shape(*board[:2])
    topology = check_topology(topology, rows, cols)
    clear = check_clear(safe, opening, rows, cols, topology)
    mines = check_mines(board[2], rows, cols, clear, topology=topology)
    count = 1 if size is None else check_positive("size", size)
    first, threads = check_index(index, count), kernels.check_workers(workers)
    result = check_out(out, (rows, cols) if size is None else (count, rows, cols))
    boards, key = stacked(result), resolve_seed(seed)
    kernel = kernels.generate_boards if numbered else kernels.place_mines

    def task(start: int, stop: int) -> None:
        kernel(boards[start:stop], mines, key, first + start, clear, topology)

    run_chunks(task, count, CHUNK_CELLS // (rows * cols), threads)
    return result


def count_array(
    grid: object, workers: object, out: object, mark_mines: bool, topology: Topology
) -> NDArray[np.uint8]:
    """Do the work of `neighbor_counts`, or if `mark_mines` of `make_board`."""
    kernels = _kernels.active
    cells = kernels.as_grid(grid, batch=True, out=out)
    topology, threads = check_grid_on(cells, topology), kernels.check_workers(workers)
    result = check_out(out, cells.shape)
    grids, counts = stacked(cells), stacked(result)

    def task(start: int, stop: int) -> None:
        if not kernels.count_shaped(grids[start:stop], counts[start:stop], mark_mines, topology):
            count_array(convert_refused(cells), 1, result, mark_mines, topology)

    run_chunks(task, len(grids), CHUNK_CELLS // grids[0].size, threads)
    return result


def fill_array(
    grid: object, row: object, col: object, connectivity: object, out: object, topology: Topology
) -> Mask:
    """Do the work of `flood_fill`."""
    cells = _kernels.active.as_grid(grid, batch=False, out=out)
    topology = check_grid_on(cells, topology)
    row, col = check_cell(row, col, *cells.shape)
    connectivity = check_connectivity(connectivity, topology)
    mask = check_out(out, cells.shape, np.bool_)
    written = np.asarray(mask).view(np.uint8)
    if _kernels.active.fill_shaped(
        cells, written, row * cells.shape[1] + col, connectivity, topology
    ):
        return mask
    return fill_array(convert_refused(cells), row, col, connectivity, mask, topology)


def score_array(grid: object, workers: object, topology: Topology) -> dict[str, Any]:
    """Do the work of `board_stats`; return the statistics by name."""
    kernels = _kernels.active
    cells = kernels.as_grid(grid, batch=True)
    topology, threads = check_grid_on(cells, topology), kernels.check_workers(workers)
    grids = stacked(cells)
    scores = np.empty(len(grids), SCORE)

    def task(start: int, stop: int) -> None:
        if not kernels.score_shaped(grids[start:stop], scores[start:stop], topology):
            kernels.score_shaped(stacked(convert_refused(cells)), scores, topology)

    run_chunks(task, len(grids), SCORE_CHUNK_CELLS // grids[0].size, threads)
    return unpack_scores(scores, is_batch=cells.ndim == 3)


def check_grid_on(grids: Grid, topology: object) -> Topology:
    """Return a topology that suits a grid or a batch, which must have no mine in a hole."""
    shape = check_topology(topology, *grids.shape[-2:])
    if shape.holes is not None:
        holes, stack = shape.holes.ravel(), stacked(grids).reshape(-1, shape.holes.size)
        boards = max(_IN_CACHE // holes.size, 1)
        for first, start in product(range(0, len(stack), boards), range(0, holes.size, _IN_CACHE)):
            cells = slice(start, start + _IN_CACHE)
            in_hole = stack[first : first + boards, cells].view(np.bool_) & holes[cells]
            if in_hole.any():
                board, cell = np.argwhere(in_hole)[0].tolist()
                where = divmod(start + cell, grids.shape[-1])
                which = f" of board {first + board}" if grids.ndim == 3 else ""
                raise ValueError(f"grid has a mine in the hole at cell {where}{which}")
    return shape
