"""The entry points behind the public functions: check the arguments, allocate, call a kernel."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._support.arrays import check_out, refuse_grid, stacked
from ..._support.cells import Mask
from ..._support.checks import check_cell, check_index, check_positive, check_shape
from ..._support.records import SCORE, unpack_scores
from ..._support.rules import check_clear, check_connectivity, check_mines
from ..._support.seed import resolve_seed
from .arguments import as_grid, check_workers
from .count import count_neighbors
from .flood import flood_fill
from .generate import generate_boards
from .place import place, place_mines
from .stats import score_grids


def generate_array(
    rows: object,
    cols: object,
    mines: object,
    seed: object,
    index: object,
    size: object,
    safe: object,
    opening: object,
    workers: object,
    out: object,
    numbered: bool,
) -> NDArray[np.uint8]:
    """Do the work of `place_mines`, or if `numbered` of `generate_board`."""
    rows, cols = check_shape(rows, cols)
    clear = check_clear(safe, opening, rows, cols)
    mines = check_mines(mines, rows, cols, clear)
    boards = 1 if size is None else check_positive("size", size)
    index = check_index(index, boards)
    check_workers(workers)
    result = check_out(out, (rows, cols) if size is None else (boards, rows, cols))
    batch = stacked(result)  # a view in the checked shape, whatever becomes of `out`'s
    (generate_boards if numbered else place_mines)(batch, mines, resolve_seed(seed), index, clear)
    return result


def generate_lists(rows: object, cols: object, n: object, seed: object) -> list[list[int]]:
    """Do the work of `generate_grid`."""
    rows, cols = check_shape(rows, cols)
    n = check_mines(n, rows, cols, name="n")
    grid = place(rows, cols, n, resolve_seed(seed), 0, (0, 0, 0))
    return [row.tolist() for row in grid]  # by row, so that Ctrl-C gets its turn


def count_array(grid: object, workers: object, out: object, mark_mines: bool) -> NDArray[np.uint8]:
    """Do the work of `neighbor_counts`, or if `mark_mines` of `make_board`."""
    cells = as_grid(grid, batch=True, out=out)
    check_workers(workers)
    result, grids = check_out(out, cells.shape), stacked(cells)
    if not count_neighbors(grids, stacked(result), mark_mines):
        refuse_grid(cells)
    return result


def fill_array(grid: object, row: object, col: object, connectivity: object, out: object) -> Mask:
    """Do the work of `flood_fill`."""
    cells = as_grid(grid, batch=False, out=out)
    row, col = check_cell(row, col, *cells.shape)
    connectivity = check_connectivity(connectivity)
    mask = check_out(out, cells.shape, np.bool_)
    written = np.asarray(mask).view(np.uint8)
    if not flood_fill(cells, written, row * cells.shape[1] + col, connectivity):
        refuse_grid(cells)
    return mask


def score_array(grid: object, workers: object) -> dict[str, Any]:
    """Do the work of `board_stats`; return the statistics by name."""
    cells = as_grid(grid, batch=True)
    check_workers(workers)
    grids = stacked(cells)
    scores = np.empty(len(grids), SCORE)
    if not score_grids(grids, scores):
        refuse_grid(cells)
    return unpack_scores(scores, is_batch=cells.ndim == 3)
