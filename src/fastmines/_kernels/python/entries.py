"""The entry points behind the public calls: check the arguments, allocate, and call a kernel."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._support.actions import check_cells
from ..._support.arrays import check_out, refuse_grid, stacked
from ..._support.cells import Mask
from ..._support.checks import check_cell, check_index, check_positive, check_shape
from ..._support.records import SCORE, check_setup, unpack_scores
from ..._support.rules import check_clear, check_connectivity, check_grid_on, check_mines
from ..._support.seed import resolve_seed
from ..._support.topology import check_topology
from ..._support.topology_array import attach, topology_of
from .arguments import as_grid, check_workers
from .count import count_neighbors
from .fill import flood_fill
from .groups.stats import score_grids
from .numbered import generate_boards
from .place import place, place_mines


def generate_array(
    rows: object,
    cols: object,
    mines: object,
    seed: object,
    index: object,
    size: object,
    safe: object,
    opening: object,
    topology: object,
    workers: object,
    out: object,
    numbered: bool,
) -> NDArray[np.uint8]:
    """Do the work of `place_mines`, or if `numbered` of `generate_board`."""
    topology = topology_of(topology, out)
    rows, cols = check_shape(rows, cols)
    check_topology(topology, rows, cols)
    clear = check_clear(safe, opening, rows, cols, topology)
    mines = check_mines(mines, rows, cols, clear, topology=topology)
    boards = 1 if size is None else check_positive("size", size)
    index = check_index(index, boards)
    check_workers(workers)
    result = check_out(out, (rows, cols) if size is None else (boards, rows, cols))
    batch = stacked(result)  # a view in the checked shape, whatever becomes of `out`'s
    kernel = generate_boards if numbered else place_mines
    kernel(batch, mines, resolve_seed(seed), index, clear, topology)
    return attach(result, topology)


def generate_lists(rows: object, cols: object, n: object, seed: object) -> list[list[int]]:
    """Do the work of `generate_grid`."""
    rows, cols = check_shape(rows, cols)
    n = check_mines(n, rows, cols, name="n")
    grid = place(rows, cols, n, resolve_seed(seed), 0, (0, 0, 0))
    return [row.tolist() for row in grid]  # by row, so that Ctrl-C gets its turn


def count_array(
    grid: object, topology: object, workers: object, out: object, mark_mines: bool
) -> NDArray[np.uint8]:
    """Do the work of `neighbor_counts`, or if `mark_mines` of `make_board`."""
    topology = topology_of(topology, grid, out)
    cells = as_grid(grid, batch=True, out=out)
    check_grid_on(cells, topology)
    check_workers(workers)
    result = check_out(out, cells.shape)
    if not count_neighbors(stacked(cells), stacked(result), mark_mines, topology):
        refuse_grid(cells)
    return attach(result, topology)


def fill_array(
    grid: object,
    row: object,
    col: object,
    connectivity: object,
    topology: object,
    workers: object,
    out: object,
) -> Mask:
    """Do the work of `flood_fill`."""
    topology = topology_of(topology, grid, out)
    cells = as_grid(grid, batch=True, out=out)
    check_grid_on(cells, topology)
    if cells.ndim == 3:
        clicks = check_cells(row, col, cells.shape).tolist()
    else:
        row, col = check_cell(row, col, *cells.shape)
        clicks = [row * cells.shape[1] + col]
    connectivity = check_connectivity(connectivity, topology)
    check_workers(workers)
    mask = check_out(out, cells.shape, np.bool_)
    if not flood_fill(stacked(cells), stacked(mask).view(np.uint8), clicks, connectivity, topology):
        refuse_grid(cells)
    return attach(mask, topology)


def score_array(grid: object, topology: object, workers: object) -> dict[str, Any]:
    """Do the work of `board_stats`; return the statistics by name."""
    topology = topology_of(topology, grid)
    cells = as_grid(grid, batch=True)
    check_grid_on(cells, topology)
    check_workers(workers)
    grids = stacked(cells)
    scores = np.empty(len(grids), SCORE)
    if not score_grids(grids, scores, topology):
        refuse_grid(cells)
    return unpack_scores(scores, is_batch=cells.ndim == 3)


def check_game(
    rows: object,
    cols: object,
    mines: object,
    first_click: object,
    connectivity: object,
    index: object,
    seed: object,
    topology: object,
) -> tuple[Any, ...]:
    """Do as `check_setup` does, but return the fields as a plain tuple."""
    return (*check_setup(rows, cols, mines, first_click, connectivity, index, seed, topology),)
