"""Questions about a view, or each of a batch: its risks, its best move, and what fits it.

A single view has kernels of its own. As a batch of one, a small view takes four to seven times as
long, and even with the batch's checks and threads left out, a safe move takes twice as long.
"""

from collections.abc import Callable
from types import EllipsisType
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .. import _kernels as engine_kernels
from .._support.arrays import allocate, check_out
from .._support.cells import MINE, Grid, View
from .._support.checks import check_bool, check_choice, check_positive
from .._support.rules import check_mines
from .._support.seed import Seed, resolve_seed
from .._support.topology import Topology, TopologyLike
from . import _kernels
from ._batches import check_batch_mines, run_boards
from ._conflicts import with_reason
from ._kernels.errors import BOARD_ERRORS, Failure, name_board, no_layout
from ._kernels.policy import STRATEGIES
from ._kernels.records import MOVE, NO_CELL, NO_TOTAL
from ._limits import MAX_WORK, check_max_work
from ._positions import Mines, ViewLike, read_position
from ._results import Move
from ._seeds import derive_seed


def probabilities(
    view: ViewLike,
    mines: Mines | None = ...,
    *,
    topology: TopologyLike | None = None,
    trust_flags: bool = False,
    workers: SupportsIndex = 1,
    out: NDArray[np.float64] | None = None,
    max_work: SupportsIndex = MAX_WORK,
) -> NDArray[np.float64]:
    """Work out the exact chance of a mine in each cell.

    Parameters
    ----------
    view : array_like, Game, GameBatch or Position
        What a player sees, or a batch of such views. A game or a position brings its own
        `mines` and `topology`, and others that contradict them are refused.
    mines : int, array_like of int or None
        How many mines the whole board has, flagged or not. A batch may have a count for each.
        With None, as for a puzzle that gives no total, every layout that fits the numbers counts
        the same, so a cell that touches no number gets 0.5.
    topology : str or Topology, optional
        The board's shape; a view shows its own holes. By default it is "plane", or within a
        strategy of your own, that of the game which is being played.
    trust_flags : bool, default False
        Take flags to be mines. Otherwise they are hidden cells like any other.
    workers : int, default 1
        Threads for a batch; -1 for every core.
    out : ndarray of float64, optional
        A C-contiguous array of the view's shape, to write to. After an error in a position,
        its contents are unspecified.
    max_work : int, default 10,000,000
        The most steps to spend on a view. A step takes some tens of nanoseconds and of bytes.
        Values above 2**30 count as 2**30.

    Returns
    -------
    ndarray of float64
        It sums to `mines`, if given. A cell is exactly 0.0 or 1.0 if and only if it is certain,
        and open cells and holes are 0.0. In a batch, every cell of a lost game is NaN.

    Raises
    ------
    ValueError
        If no layout fits the view, or none with that many mines, or a single game is lost.
        The message names the clues at fault, or the totals that fit.
    LimitError
        If the position needs more than `max_work`. For a batch, both errors name the first
        board that fails.

    Notes
    -----
    An error names up to six clues that cannot all hold, though without any one of them the rest
    could. The search for them gives up if a set of clues takes a million steps.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.probabilities([[-1, 1, -1, -1, -1]], 2)
    array([[0.5, 0. , 0.5, 0.5, 0.5]])
    >>> solver.probabilities([[1, -1, 2, -1, -1]], None)
    array([[0. , 1. , 0. , 1. , 0.5]])
    >>> solver.probabilities([[[-1, 1, -1]], [[9, 1, -1]]], 1)[:, 0]
    array([[0.5, 0. , 0.5],
           [nan, nan, nan]])
    >>> solver.probabilities([[1, -1, -1, -1]], 1, topology=fm.Topology(wrap=(False, True)))
    array([[0. , 0.5, 0. , 0.5]])
    """
    cells, count, topology = read_position(view, mines, topology, True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    trust_flags = check_bool("trust_flags", trust_flags)
    if cells.ndim == 2:
        rows, cols = shape = cells.shape
        total = NO_TOTAL if count is None else check_mines(count, rows, cols)
        risks = np.empty(shape) if out is None else check_out(out, shape, np.float64)
        try:
            _kernels.active.find_risks(cells, topology, total, trust_flags, limit, risks)
        except ValueError as error:
            raise with_reason(error, cells, topology, total, trust_flags, limit) from None
        return risks
    if count is None:
        totals = np.full(len(cells), NO_TOTAL, np.int32)
    else:
        totals = check_batch_mines(count, cells.shape)
    risks = check_out(out, cells.shape, np.float64)
    kernel = _kernels.active.find_batch_risks
    _solve_batch(kernel, cells, topology, totals, trust_flags, limit, risks, threads, trust_flags)
    return risks


def mine_range(
    view: ViewLike,
    *,
    topology: TopologyLike | None = None,
    trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> tuple[Any, Any]:
    """Find the fewest and the most mines that a view's numbers allow on the whole board.

    Parameters
    ----------
    view, topology, trust_flags, max_work
        As for `probabilities`, whose errors this shares.

    Returns
    -------
    fewest, most : int or ndarray of int64
        Some totals between them may not fit. For a batch they are arrays, with -1 for a lost game.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.mine_range([[-1, 1, -1, 1, -1, -1]])
    (1, 3)
    """
    cells, _, topology = read_position(view, None, topology, True)
    trust_flags, limit = check_bool("trust_flags", trust_flags), check_max_work(max_work)

    def bounds(one: View) -> tuple[int, int]:
        if totals := _kernels.active.list_totals(one, topology, trust_flags, limit):
            return totals.bounds()
        error = no_layout(False, NO_TOTAL, trust_flags)
        raise with_reason(error, one, topology, NO_TOTAL, trust_flags, limit)

    if cells.ndim == 2:
        return bounds(cells)
    fewest, most = np.full((2, len(cells)), -1, np.int64)
    for k, one in enumerate(cells):
        try:
            if MINE not in one.tobytes():
                fewest[k], most[k] = bounds(one)
        except BOARD_ERRORS as error:
            raise name_board(k, error) from None
    return fewest, most


def best_move(
    view: ViewLike,
    mines: Mines = ...,
    *,
    topology: TopologyLike | None = None,
    strategy: str = "best",
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Move:
    """Choose a cell to reveal: the first safe one in row order, or else a guess.

    Parameters
    ----------
    view, mines, topology, workers, max_work
        As for `probabilities`, but `mines` cannot be None. Flags count as hidden cells.
        A guess of ``"best"`` counts up to some hundreds of positions that could follow,
        each within `max_work`.
    strategy : {"best", "safest"}, default "best"
        ``"safest"`` guesses the cell of lowest risk. ``"best"`` aims at winning the game,
        and its guesses may change as releases improve it. Both are deterministic.

    Returns
    -------
    Move
        For a batch it holds arrays, with (-1, -1) and a risk of NaN for a game that is over.

    Raises
    ------
    ValueError
        As for `probabilities`, and if a single game is won.

    Notes
    -----
    Scores within 1e-9 tie, and the first cell in row order wins, except in the exact endgame
    search. If only the look-ahead of ``"best"`` runs out of work, it takes the safest cell.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.best_move([[-1, 1, -1, -1, -1]], 1)
    Move(row=0, col=3, risk=0.0)
    >>> solver.best_move([[[-1, 1, -1]], [[-1, 1, 0]]], 1)
    Move(row=array([ 0, -1]), col=array([ 0, -1]), risk=array([0.5, nan]))
    """
    cells, count, topology = read_position(view, mines, topology, True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    heuristics = STRATEGIES[check_choice("strategy", strategy, STRATEGIES)]
    if cells.ndim == 3:
        totals, moves = check_batch_mines(count, cells.shape), np.empty(len(cells), MOVE)
        _solve_batch(
            _kernels.active.choose_batch_moves,
            cells,
            topology,
            totals,
            heuristics,
            limit,
            moves,
            threads,
        )
        rows, cols = np.divmod(moves["cell"], cells.shape[2])
        cols[moves["cell"] == NO_CELL] = -1  # as its row is already
        return Move(rows, cols, moves["risk"].copy())
    total = check_mines(count, *cells.shape)
    try:
        move = _kernels.active.choose_move(cells, topology, total, heuristics, limit)
    except ValueError as error:
        raise with_reason(error, cells, topology, total, False, limit) from None
    if move is None:
        raise ValueError("view has no move left: every hidden cell is a mine, so the game is won")
    row, col = divmod(move[0], cells.shape[1])
    return Move(row, col, move[1])


def sample_grids(
    view: ViewLike,
    mines: SupportsIndex | EllipsisType = ...,
    size: SupportsIndex | EllipsisType = ...,
    *,
    topology: TopologyLike | None = None,
    seed: Seed = None,
    max_work: SupportsIndex = MAX_WORK,
) -> Grid:
    """Draw mine grids uniformly from those that fit a view, for rollouts and tree search.

    Parameters
    ----------
    view, mines, topology, max_work
        As for `probabilities`, for one view and a given total. Flags count as hidden cells.
    size : int
        How many grids.
    seed : int, SeedSequence or Generator, optional
        It repeats the draws on one backend of one release, but is not a stored format.
        The draws are independent of the games that have the same seed.

    Returns
    -------
    ndarray of uint8
        Of shape ``(size, rows, cols)``.

    Examples
    --------
    >>> from fastmines import solver
    >>> grids = solver.sample_grids([[-1, 1, -1, -1]], 2, 100, seed=1)
    >>> np.unique(grids, axis=0).tolist()
    [[[0, 0, 1, 1]], [[1, 0, 0, 1]]]
    """
    if size is ...:
        raise TypeError(
            "size must be given: after a game, by name, as in sample_grids(game, size=9)"
        )
    cells, count, topology = read_position(view, mines, topology, False)
    rows, cols = cells.shape
    total, limit = check_mines(count, rows, cols), check_max_work(max_work)
    grids = allocate((check_positive("size", size), rows, cols))
    own_seed = derive_seed(resolve_seed(seed), b"sample_grids")
    try:
        _kernels.active.draw_grids(cells, topology, total, own_seed, limit, grids)
    except ValueError as error:
        raise with_reason(error, cells, topology, total, False, limit) from None
    return grids


def _solve_batch(
    kernel: Callable[..., Failure | None],
    cells: View,
    topology: Topology,
    mines: NDArray[np.int32],
    option: int,
    max_work: int,
    out: NDArray[Any],
    workers: int,
    trust_flags: bool = False,
) -> None:
    """Run a kernel, whose one `option` is `trust_flags` for risks and the heuristics for moves."""

    def solve(start: int, stop: int) -> Failure | None:
        views, totals = cells[start:stop], mines[start:stop]
        failure = kernel(views, topology, totals, option, max_work, out[start:stop])
        if failure is None:
            return None
        k, error = failure
        return k, with_reason(error, views[k], topology, int(totals[k]), trust_flags, max_work)

    run_boards(solve, cells.shape, workers)
