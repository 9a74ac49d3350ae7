"""Grids that logic alone clears."""

from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from .. import _kernels as engine_kernels
from .._engine.grid import make_board
from .._engine.positions import check_positions
from .._support.cells import MINE, Cell, Grid, Status
from .._support.checks import (
    CLEAR_SIDES,
    check_cell,
    check_index,
    check_mines,
    check_pair,
    check_positive,
    check_shape,
)
from .._support.seed import Seed, resolve_seed
from . import _kernels
from ._batches import flat_cells, per_board
from ._kernels.errors import LimitError
from ._kernels.policy import Heuristic
from ._limits import MAX_WORK, check_max_work, check_size
from ._play import games_at, run_games
from ._seeds import derive_seed

_BATCH_CELLS = 8192  # of candidates made at a time: enough to spread the cost of the calls


def no_guess_grid(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    *,
    opening: Cell,
    seed: Seed = None,
    index: SupportsIndex = 0,
    max_tries: SupportsIndex = 10_000,
    max_work: SupportsIndex = MAX_WORK,
) -> Grid:
    """Make a mine grid that can be cleared from an opening without a guess.

    It is the first of a sequence of random candidates that `is_solvable` accepts, so all
    such grids are equally likely. A seed and index give the same grid in every release.

    Parameters
    ----------
    rows, cols, mines, seed, index
        As for `fastmines.place_mines`.
    opening : (row, col)
        The first click, which is a zero.
    max_tries : int, default 10,000
        The most candidates to try. It never changes which grid is returned.
    max_work : int, default 10,000,000
        As for `probabilities`. Nor does this.

    Returns
    -------
    ndarray of uint8

    Raises
    ------
    LimitError
        If the tries run out, as they will when there is no such grid.

    Examples
    --------
    >>> from fastmines import solver
    >>> grid = solver.no_guess_grid(9, 9, 10, opening=(4, 4), seed=1)
    >>> solver.is_solvable(grid, 4, 4)
    True
    """
    rows, cols = check_shape(rows, cols)
    check_size(rows, cols)
    row, col = check_pair("opening", opening, rows, cols)
    clear = (row, col, CLEAR_SIDES["opening"])
    mines = check_mines(mines, rows, cols, clear)
    index, tries = check_index(index), check_positive("max_tries", max_tries)
    limit = check_max_work(max_work)
    candidate_seed = derive_seed(resolve_seed(seed), index.to_bytes(8, "little"))

    batch = np.empty((max(_BATCH_CELLS // (rows * cols), 1), rows, cols), np.uint8)
    for first in range(0, tries, len(batch)):
        boards = batch[: tries - first]
        engine_kernels.active.generate_boards(boards, mines, candidate_seed, first, clear)
        found = _kernels.active.first_solvable(boards, mines, row * cols + col, limit)
        if found is not None:
            return np.asarray(boards[found] == MINE).view(np.uint8)
    raise LimitError(
        f"each of max_tries={tries} grids of {rows}x{cols} with {mines} mines needs a guess "
        f"from ({row}, {col}); raise max_tries, or use fewer mines"
    )


def is_solvable(
    grid: ArrayLike,
    row: SupportsIndex | ArrayLike,
    col: SupportsIndex | ArrayLike,
    *,
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Any:
    """Tell whether, after one click, revealing only certainly safe cells wins the game.

    The player knows the mine count, and makes every deduction that there is.

    Parameters
    ----------
    grid : array_like
        A mine grid of 0 and 1, or a batch of them.
    row, col : int or array_like of int
        The first click. A batch may have one for each grid.
    workers : int, default 1
        Threads for a batch; -1 for every core.
    max_work : int, default 10,000,000
        As for `probabilities`.

    Returns
    -------
    bool, or ndarray of bool for a batch

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.is_solvable([[0, 0, 1], [0, 0, 0]], 0, 0)
    False
    >>> solver.is_solvable([[[0, 0, 1]], [[1, 0, 0]]], 0, [0, 2])
    array([ True,  True])
    """
    cells = engine_kernels.active.as_grid(grid, batch=True)
    rows, cols = cells.shape[-2:]
    check_size(rows, cols)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    if cells.ndim == 3:
        clicks = per_board("row", row, cells.shape), per_board("col", col, cells.shape)
        starts = flat_cells(*clicks, rows, cols)
        positions = check_positions(cells, None, batch=True, workers=threads)
        games = games_at(positions, starts, max_guesses=0, last_views=None)
        run_games(games, Heuristic(0), limit, cells.shape, threads)
        return games.states["status"] == Status.WON
    row, col = check_cell(row, col, rows, cols)
    boards = make_board(cells)[np.newaxis]
    mines = int(np.count_nonzero(boards == MINE))
    return _kernels.active.first_solvable(boards, mines, row * cols + col, limit) is not None
