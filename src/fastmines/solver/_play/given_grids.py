"""Playing the caller's own grids, from the start or from a position."""

from __future__ import annotations

from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import _kernels as engine_kernels
from ..._engine.positions import check_positions, check_shapes_early
from ..._support.actions import first_bad, flat_cells, per_board
from ..._support.arrays import allocate, as_integers
from ..._support.cells import AnyAxes, Batch, Cell, OneBoard, Status, View
from ..._support.checks import brief_repr, check_choice, check_pair
from ..._support.records import Positions
from ..._support.topology import Topology, TopologyLike
from ..._support.topology_array import attach
from .. import _kernels
from .._common.batches import run_boards
from .._common.limits import MAX_WORK, check_max_work, read_grid
from .._common.positions import HasPosition, ViewLike, has_position, unpack
from .._common.topologies import refuse_holes, topology_for, without_holes
from .._kernels.errors import name_board
from .._kernels.levels import Logic
from .._kernels.policy import STRATEGIES
from .._kernels.records import GAME, NO_CELL, NO_LIMIT, Games
from .guess_counting import OwnPlayer
from .own_strategy import Strategy, check_batched
from .results import PlayResult, PlayResultBatch


# fmt: off
@overload
def play(
    grids: AnyAxes, *, start: Cell | ArrayLike | None = None, views: ViewLike | None = None,
    topology: TopologyLike | None = None, strategy: Strategy = "best", batched: bool = False,
    max_guesses: SupportsIndex | ArrayLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> PlayResult[Any, Any, View]: ...
@overload
def play(
    grids: OneBoard, *, start: Cell | ArrayLike | None = None, views: ViewLike | None = None,
    topology: TopologyLike | None = None, strategy: Strategy = "best", batched: bool = False,
    max_guesses: SupportsIndex | ArrayLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> PlayResult: ...
@overload
def play(
    grids: Batch, *, start: Cell | ArrayLike | None = None, views: ViewLike | None = None,
    topology: TopologyLike | None = None, strategy: Strategy = "best", batched: bool = False,
    max_guesses: SupportsIndex | ArrayLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> PlayResultBatch: ...
@overload
def play(
    grids: ArrayLike, *, start: Cell | ArrayLike | None = None, views: ViewLike | None = None,
    topology: TopologyLike | None = None, strategy: Strategy = "best", batched: bool = False,
    max_guesses: SupportsIndex | ArrayLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> PlayResult[Any, Any, View]: ...
# fmt: on
def play(
    grids: ArrayLike,
    *,
    start: Cell | ArrayLike | None = None,
    views: ViewLike | None = None,
    topology: TopologyLike | None = None,
    strategy: Strategy = "best",
    batched: bool = False,
    max_guesses: SupportsIndex | ArrayLike | None = None,
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> PlayResult[Any, Any, Any]:
    """Play given grids with a strategy, from the start or from a position.

    The player sees only a game's view and its mine count.

    Parameters
    ----------
    grids : array_like
        A mine grid of 0 and 1, or a batch of them. Their mine counts may differ.
    start : (row, col) or array_like of shape (n, 2), optional
        A click to make first, in every game or in each. It is not protected, and does not
        count as a guess. Without it, the strategy chooses every click.
    views : array_like, Game, GameBatch or Position, optional
        What is open before `start`: a view for each grid, or one for them all. By default,
        nothing is. Flags count as hidden cells, and a game that is over is not played on.
        The grids must have a game's mine count.
    topology : str or Topology, optional
        By default that of the grids or the views, or else the plane.
    strategy : {"best", "safest"} or callable, default "best"
        As for `win_rate`. A move of your own strategy is a guess if `probabilities` gives its
        cell a risk above 0, whatever the strategy says of it.
    batched : bool, default False
        As for `win_rate`. The views of one call have the same mine count.
    max_guesses : int or array_like of int, optional
        A game stops when it would need one guess more, so 0 shows how far logic gets.
    workers : int, default 1
        Threads for a batch; -1 for every core.
    max_work : int, default 10,000,000
        As for `probabilities`, for each position.

    Returns
    -------
    PlayResult

    Raises
    ------
    ValueError
        If a view does not fit its grid, or `start` is a hole. The message names the cell.
    LimitError
        If a position needs more than `max_work`. For a batch, the message names the board.

    Examples
    --------
    >>> from fastmines import solver
    >>> grids = [[[0, 0, 0, 1], [0, 0, 0, 0]], [[0, 0, 0, 0], [0, 0, 0, 1]]]
    >>> result = solver.play(grids, start=(0, 0))
    >>> result.won.tolist(), result.guesses.tolist()
    ([False, True], [1, 1])
    >>> solver.play(grids[0], start=(0, 0), max_guesses=0).views
    array([[ 0,  0,  1, -1],
           [ 0,  0,  1, -1]], dtype=int8)
    """
    shown: object = views
    if has_position(views):
        shown, _, topology = unpack(views, None, topology)
    check_shapes_early(grids, shown, batch=True)
    cells = read_grid(grids, batch=True)
    topology = topology_for(topology, cells.shape, grids, shown)
    starts = _check_start(start, cells.shape)
    limits = _check_max_guesses(max_guesses, cells.shape)
    if not callable(strategy):
        strategy = check_choice("strategy", strategy, STRATEGIES)
    batched = check_batched(batched, strategy)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    positions = check_positions(cells, shown, batch=True, workers=threads, topology=topology)
    if has_position(views):
        _check_totals(positions, views)
    if start is not None and (views is not None or topology.holes is not None):
        refuse_holes("start", starts, positions.views)

    last_views = positions.views  # a private copy, so it can be played on
    if len(last_views) < len(positions.boards):
        last_views = allocate(positions.boards.shape, np.int8)
    games = games_at(positions, topology, starts, limits, last_views)
    if callable(strategy):
        player = OwnPlayer(games, last_views, topology, strategy, limit, positions.is_batch)
        player.run(batched, threads)
    else:
        run_games(games, STRATEGIES[strategy], limit, cells.shape, threads)
    won = games.states["status"] == Status.WON.value  # NumPy is slow to convert an enum.
    guesses = games.states["guesses"].astype(np.int64)
    last_views = attach(last_views, topology)
    if positions.is_batch:
        return PlayResult(won, guesses, last_views, topology=topology)
    return PlayResult(won.item(), guesses.item(), last_views[0], topology=topology)


def games_at(
    positions: Positions,
    topology: Topology,
    starts: ArrayLike,
    max_guesses: ArrayLike,
    last_views: View | None,
) -> Games:
    """Make the kernels' record of games, from arguments that have been checked."""
    states = np.zeros(len(positions.boards), GAME)
    states["mines"], states["status"] = positions.mines, positions.status
    states["start"], states["max_guesses"] = starts, max_guesses
    states["logic"] = states["max_logic"] = Logic.TOTAL.value
    return Games(positions.boards, positions.views, states, last_views, without_holes(topology))


def run_games(
    games: Games, heuristics: int, max_work: int, shape: tuple[int, ...], workers: int
) -> None:
    """Play games on threads. `shape` is that of the grids as they were given."""
    play_games = _kernels.active.play_games
    run_boards(lambda *part: play_games(games.part(*part), heuristics, max_work), shape, workers)


def _check_totals(positions: Positions, game: HasPosition[View]) -> None:
    """Refuse a grid that fits a game's view, but not its mine count."""
    found, wanted = np.broadcast_arrays(positions.mines, game.mines)
    is_bad = found != wanted
    if is_bad.any():
        k, kind = int(is_bad.argmax()), type(game).__name__
        error = ValueError(f"grid must have the {kind}'s {wanted[k]} mines, got {found[k]}")
        raise name_board(k, error) if positions.is_batch else error


def _check_start(start: object, shape: tuple[int, ...]) -> int | NDArray[np.int32]:
    if start is None:
        return NO_CELL
    rows, cols = shape[-2:]
    if len(shape) == 2 or (pairs := as_integers("start", start)).ndim < 2:
        row, col = check_pair("start", start, rows, cols)
        return row * cols + col
    if pairs.shape != (shape[0], 2):
        raise ValueError(
            f"start must be a (row, col) pair, or one for each board with shape {(shape[0], 2)}, "
            f"got shape {pairs.shape}"
        )
    return flat_cells(pairs[:, 0], pairs[:, 1], rows, cols, of="start ")


def _check_max_guesses(max_guesses: object, shape: tuple[int, ...]) -> int | NDArray[np.int32]:
    if max_guesses is None:
        return NO_LIMIT
    limits = per_board("max_guesses", max_guesses, shape)
    if (is_bad := np.asarray(limits < 0)).any():
        with first_bad(is_bad) as index:
            raise ValueError(
                f"max_guesses must be at least 0, got {brief_repr(int(limits[index]))}"
            )
    checked = np.full(limits.shape, NO_LIMIT, np.int32)
    np.copyto(checked, limits, casting="unsafe", where=limits < NO_LIMIT)
    return checked
