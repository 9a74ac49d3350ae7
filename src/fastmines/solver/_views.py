"""Questions about a view, or each of a batch: its risks, its best move, and what fits it.

A single view has kernels of its own. As a batch of one, a small view takes four to seven times as
long, and even with the batch's checks and threads left out, a safe move takes twice as long.
"""

from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels as engine_kernels
from .._support.arrays import allocate, check_out
from .._support.cells import MINE, Grid, View
from .._support.checks import check_bool, check_choice, check_mines, check_positive
from .._support.seed import Seed, resolve_seed
from . import _kernels
from ._batches import check_batch_mines, run_boards
from ._conflicts import explain
from ._kernels.errors import BOARD_ERRORS, Failure, name_board, no_layout
from ._kernels.policy import STRATEGIES
from ._kernels.records import MOVE, NO_CELL, NO_TOTAL
from ._limits import MAX_WORK, check_max_work, read_view
from ._results import Move
from ._seeds import derive_seed


def probabilities(
    view: ArrayLike,
    mines: SupportsIndex | ArrayLike | None,
    *,
    trust_flags: bool = False,
    workers: SupportsIndex = 1,
    out: NDArray[np.float64] | None = None,
    max_work: SupportsIndex = MAX_WORK,
) -> NDArray[np.float64]:
    """Work out the exact chance of a mine in each cell.

    Parameters
    ----------
    view : array_like
        What a player sees, such as `Game.view`, or a batch such as `GameBatch.view`.
    mines : int, array_like of int or None
        How many mines the whole board has, flagged or not. A batch may have a count for each.
        With None, as for a puzzle that gives no total, every layout that fits the numbers counts
        the same, so a cell that touches no number gets 0.5.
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
        and open cells are 0.0. In a batch, every cell of a lost game is NaN.

    Raises
    ------
    ValueError
        If no layout fits the view, or none with that many mines, or a single game is lost.
        The message names the clues at fault, or the totals that fit.
    LimitError
        If the position needs more than `max_work`. For a batch, both errors name the first
        board that fails.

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
    """
    cells = read_view(view, batch=True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    trust_flags = check_bool("trust_flags", trust_flags)
    _refuse_lost(cells)
    if cells.ndim == 2:
        total = NO_TOTAL if mines is None else check_mines(mines, *cells.shape)
        risks = np.empty(cells.shape) if out is None else check_out(out, cells.shape, np.float64)
        try:
            _kernels.active.find_risks(cells, total, trust_flags, limit, risks)
        except ValueError as error:
            raise explain(error, cells, total, trust_flags, limit) from None
        return risks
    if mines is None:
        totals = np.full(len(cells), NO_TOTAL, np.int32)
    else:
        totals = check_batch_mines(mines, cells.shape)
    risks = check_out(out, cells.shape, np.float64)
    kernel = _kernels.active.find_batch_risks
    _solve_batch(kernel, cells, totals, trust_flags, limit, risks, threads, trust_flags)
    return risks


def mine_range(
    view: ArrayLike, *, trust_flags: bool = False, max_work: SupportsIndex = MAX_WORK
) -> tuple[Any, Any]:
    """Find the fewest and the most mines that a view's numbers allow on the whole board.

    Parameters
    ----------
    view, trust_flags, max_work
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
    cells = read_view(view, batch=True)
    trust_flags, limit = check_bool("trust_flags", trust_flags), check_max_work(max_work)
    _refuse_lost(cells)

    def bounds(one: View) -> tuple[int, int]:
        if totals := _kernels.active.list_totals(one, trust_flags, limit):
            return totals.bounds()
        raise explain(no_layout(False, NO_TOTAL, trust_flags), one, NO_TOTAL, trust_flags, limit)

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
    view: ArrayLike,
    mines: SupportsIndex | ArrayLike,
    *,
    strategy: str = "best",
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Move:
    """Choose a cell to reveal: the first safe one in row order, or else a guess.

    Parameters
    ----------
    view, mines, workers, max_work
        As for `probabilities`, but `mines` is needed. Flags count as hidden cells.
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

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.best_move([[-1, 1, -1, -1, -1]], 1)
    Move(row=0, col=3, risk=0.0)
    >>> solver.best_move([[[-1, 1, -1]], [[-1, 1, 0]]], 1)
    Move(row=array([ 0, -1]), col=array([ 0, -1]), risk=array([0.5, nan]))
    """
    cells = read_view(view, batch=True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    heuristics = STRATEGIES[check_choice("strategy", strategy, STRATEGIES)]
    _refuse_lost(cells)
    if cells.ndim == 3:
        totals, moves = check_batch_mines(mines, cells.shape), np.empty(len(cells), MOVE)
        _solve_batch(
            _kernels.active.choose_batch_moves, cells, totals, heuristics, limit, moves, threads
        )
        rows, cols = np.divmod(moves["cell"], cells.shape[2])
        cols[moves["cell"] == NO_CELL] = -1  # as its row is already
        return Move(rows, cols, moves["risk"].copy())
    total = check_mines(mines, *cells.shape)
    try:
        move = _kernels.active.choose_move(cells, total, heuristics, limit)
    except ValueError as error:
        raise explain(error, cells, total, False, limit) from None
    if move is None:
        raise ValueError("view has no move left: every hidden cell is a mine, so the game is won")
    row, col = divmod(move[0], cells.shape[1])
    return Move(row, col, move[1])


def sample_grids(
    view: ArrayLike,
    mines: SupportsIndex,
    size: SupportsIndex,
    *,
    seed: Seed = None,
    max_work: SupportsIndex = MAX_WORK,
) -> Grid:
    """Draw mine grids uniformly from those that fit a view, for rollouts and tree search.

    Parameters
    ----------
    view, mines, max_work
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
    cells = read_view(view, batch=False)
    total, limit = check_position(cells, mines), check_max_work(max_work)
    grids = allocate((check_positive("size", size), *cells.shape))
    own_seed = derive_seed(resolve_seed(seed), b"sample_grids")
    try:
        _kernels.active.draw_grids(cells, total, own_seed, limit, grids)
    except ValueError as error:
        raise explain(error, cells, total, False, limit) from None
    return grids


def check_position(cells: View, mines: object) -> int:
    """Check one view further; return its mine count."""
    _refuse_lost(cells)
    return check_mines(mines, *cells.shape)


def _refuse_lost(cells: View) -> None:
    """Refuse a single view of a lost game. In a batch, such a view has a result of its own."""
    if cells.ndim == 2 and MINE in cells.tobytes():  # a tenth of the time of a comparison by NumPy
        row, col = np.argwhere(cells == MINE)[0]
        raise ValueError(f"view is of a lost game: it shows a mine at cell ({row}, {col})")


def _solve_batch(
    kernel: Callable[..., Failure | None],
    cells: View,
    mines: NDArray[np.int32],
    option: int,
    max_work: int,
    out: NDArray[Any],
    workers: int,
    trust_flags: bool = False,
) -> None:
    """Run a kernel, whose one `option` is `trust_flags` for risks and the heuristics for moves."""

    def solve(start: int, stop: int) -> Failure | None:
        failure = kernel(cells[start:stop], mines[start:stop], option, max_work, out[start:stop])
        if failure is None:
            return None
        k, error = failure
        return k, explain(error, cells[start + k], int(mines[start + k]), trust_flags, max_work)

    run_boards(solve, cells.shape, workers)
