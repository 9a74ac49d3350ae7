"""Whether logic clears a grid, and how much of it that takes."""

from __future__ import annotations

from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import _kernels as engine_kernels
from ..._engine.positions import check_positions, number_grids
from ..._support.actions import flat_cells, per_board
from ..._support.cells import Batch, Mask, OneBoard, Status
from ..._support.checks import check_cell
from ..._support.rules import check_not_hole
from ..._support.topology import TopologyLike
from .. import _kernels
from .._common.levels import LogicLike, check_logic
from .._common.limits import MAX_WORK, check_max_work, read_grid
from .._common.topologies import refuse_holes, topology_for, without_holes
from .._kernels.levels import Logic
from .._kernels.policy import Heuristic
from .._play.given_grids import games_at, run_games

_BY_VALUE = {level.value: level for level in Logic}  # several times as fast as calling Logic


# fmt: off
@overload
def is_solvable(
    grid: OneBoard, row: SupportsIndex, col: SupportsIndex, *, logic: LogicLike = "total",
    topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> bool: ...
@overload
def is_solvable(
    grid: Batch, row: SupportsIndex | ArrayLike, col: SupportsIndex | ArrayLike, *,
    logic: LogicLike = "total", topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Mask: ...
@overload
def is_solvable(
    grid: ArrayLike, row: SupportsIndex | ArrayLike, col: SupportsIndex | ArrayLike, *,
    logic: LogicLike = "total", topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Any: ...
# fmt: on
def is_solvable(
    grid: ArrayLike,
    row: SupportsIndex | ArrayLike,
    col: SupportsIndex | ArrayLike,
    *,
    logic: LogicLike = "total",
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Any:
    """Tell whether, after one click, revealing only certainly safe cells wins the game.

    Parameters
    ----------
    grid : array_like
        A mine grid of 0 and 1, or a batch of them.
    row, col : int or array_like of int
        The first click. A batch may have one for each grid. It cannot be a hole.
    logic : {"single", "pair", "clues", "total"} or Logic, default "total"
        The hardest logic allowed. "total" is every deduction that there is, given the mine count.
    topology : str or Topology, optional
        By default the grid's own, or else the plane.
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
    level = check_logic(logic)
    return _first_level(grid, row, col, (level, level), topology, workers, max_work) == int(level)


# fmt: off
@overload
def grade(
    grid: OneBoard, row: SupportsIndex, col: SupportsIndex, *, topology: TopologyLike | None = None,
    workers: SupportsIndex = 1, max_work: SupportsIndex = MAX_WORK,
) -> Logic: ...
@overload
def grade(
    grid: Batch, row: SupportsIndex | ArrayLike, col: SupportsIndex | ArrayLike, *,
    topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> NDArray[np.int8]: ...
@overload
def grade(
    grid: ArrayLike, row: SupportsIndex | ArrayLike, col: SupportsIndex | ArrayLike, *,
    topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Any: ...
# fmt: on
def grade(
    grid: ArrayLike,
    row: SupportsIndex | ArrayLike,
    col: SupportsIndex | ArrayLike,
    *,
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Any:
    """Find the lowest level of logic that clears a grid after one click.

    Parameters
    ----------
    grid, row, col, topology, workers, max_work
        As for `is_solvable`.

    Returns
    -------
    Logic, or ndarray of int8 for a batch
        `Logic.GUESS` if no level clears the grid, or the click is on a mine.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.grade([[0, 0, 0], [0, 0, 0], [1, 0, 1]], 0, 0)
    <Logic.PAIR: 2>
    >>> solver.grade([[[0, 0, 1, 1]], [[0, 0, 1, 0]], [[1, 0, 0, 0]]], 0, 0)
    array([1, 4, 5], dtype=int8)
    """
    return _first_level(grid, row, col, (Logic.SINGLE, Logic.TOTAL), topology, workers, max_work)


def _first_level(
    grid: object,
    row: object,
    col: object,
    levels: tuple[Logic, Logic],
    topology: object,
    workers: object,
    max_work: object,
) -> Any:
    """Return the first level, from one to another, that clears a grid or each of a batch.

    A game goes on from where the level below was stuck, so it is played only once.
    """
    cells = read_grid(grid, batch=True)
    rows, cols = cells.shape[-2:]
    topology = topology_for(topology, cells.shape, grid)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    if cells.ndim == 3:
        clicks = per_board("row", row, cells.shape), per_board("col", col, cells.shape)
        starts = flat_cells(*clicks, rows, cols)
        positions = check_positions(cells, None, batch=True, workers=threads, topology=topology)
        if topology.holes is not None:
            refuse_holes("the first", starts, positions.views)
        games = games_at(positions, topology, starts, max_guesses=0, last_views=None)
        games.states["logic"], games.states["max_logic"] = map(int, levels)
        run_games(games, Heuristic(0), limit, cells.shape, threads)
        is_won = games.states["status"] == Status.WON.value  # NumPy is slow to convert an enum.
        return np.where(is_won, games.states["logic"], Logic.GUESS.value).astype(np.int8)
    row, col = check_not_hole("the first", check_cell(row, col, rows, cols), topology)
    start, holes, holeless = row * cols + col, topology.holes, without_holes(topology)
    boards = number_grids(cells, 1, topology)[np.newaxis]
    found = _kernels.active.first_solvable(boards, holes, holeless, start, levels, limit)
    return Logic.GUESS if found is None else _BY_VALUE[found[1]]
