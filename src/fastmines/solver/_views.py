"""Questions about a view, or each of a batch: its risks, its best move, and grids that fit it."""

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
from ._kernels.errors import Failure
from ._kernels.policy import STRATEGIES
from ._kernels.records import MOVE, NO_CELL
from ._limits import MAX_WORK, check_max_work, check_size
from ._results import Move
from ._seeds import derive_seed


def probabilities(
    view: ArrayLike,
    mines: SupportsIndex | ArrayLike,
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
    mines : int or array_like of int
        How many mines the whole board has, flagged or not. A batch may have a count for each.
    trust_flags : bool, default False
        Take flags to be mines. Otherwise they are hidden cells like any other.
    workers : int, default 1
        Threads for a batch; -1 for every core.
    out : ndarray of float64, optional
        A C-contiguous array of the view's shape, to write to. After an error in a position,
        its contents are unspecified.
    max_work : int, default 10,000,000
        The most steps to spend on a view. A step takes some tens of nanoseconds and of bytes.

    Returns
    -------
    ndarray of float64
        It sums to `mines`. A cell is exactly 0.0 or 1.0 if and only if it is certain,
        and open cells are 0.0. In a batch, every cell of a lost game is NaN.

    Raises
    ------
    ValueError
        If no layout fits the view, or none with that many mines, or a single game is lost.
    LimitError
        If the position needs more than `max_work`. For a batch, both errors name the first
        board that fails.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.probabilities([[-1, 1, -1, -1, -1]], 2)
    array([[0.5, 0. , 0.5, 0.5, 0.5]])
    >>> solver.probabilities([[[-1, 1, -1]], [[9, 1, -1]]], 1)[:, 0]
    array([[0.5, 0. , 0.5],
           [nan, nan, nan]])
    """
    cells = engine_kernels.active.as_view("view", view, batch=True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    trust_flags = check_bool("trust_flags", trust_flags)
    if cells.ndim == 2:
        total = _check_position(cells, mines)
        risks = np.empty(cells.shape) if out is None else check_out(out, cells.shape, np.float64)
        _kernels.active.find_risks(cells, total, trust_flags, limit, risks)
        return risks
    totals = _check_batch(cells, mines)
    risks = check_out(out, cells.shape, np.float64)
    _solve_batch(
        _kernels.active.find_batch_risks, cells, totals, (trust_flags, limit), risks, threads
    )
    return risks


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
        As for `probabilities`. Flags count as hidden cells. A guess of ``"best"`` counts
        up to about a thousand positions that could follow, each within `max_work`.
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
    cells = engine_kernels.active.as_view("view", view, batch=True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    heuristics = STRATEGIES[check_choice("strategy", strategy, STRATEGIES)]
    if cells.ndim == 3:
        totals, moves = _check_batch(cells, mines), np.empty(len(cells), MOVE)
        _solve_batch(
            _kernels.active.choose_batch_moves, cells, totals, (heuristics, limit), moves, threads
        )
        rows, cols = np.divmod(moves["cell"], cells.shape[2])
        cols[moves["cell"] == NO_CELL] = -1  # as its row is already
        return Move(rows, cols, moves["risk"].copy())
    move = _kernels.active.choose_move(cells, _check_position(cells, mines), heuristics, limit)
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
        As for `probabilities`, for one view. Flags count as hidden cells.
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
    cells = engine_kernels.active.as_view("view", view, batch=False)
    mines = _check_position(cells, mines)
    limit = check_max_work(max_work)
    grids = allocate((check_positive("size", size), *cells.shape))
    own_seed = derive_seed(resolve_seed(seed), b"sample_grids")
    _kernels.active.draw_grids(cells, mines, own_seed, limit, grids)
    return grids


def _check_position(cells: View, mines: object) -> int:
    """Check one view further; return its mine count."""
    check_size(*cells.shape)
    if MINE in cells.tobytes():  # a tenth of the time of a comparison by NumPy
        row, col = np.argwhere(cells == MINE)[0]
        raise ValueError(f"view is of a lost game: it shows a mine at cell ({row}, {col})")
    return check_mines(mines, *cells.shape)


def _check_batch(cells: View, mines: object) -> NDArray[np.int32]:
    """Check a batch of views further; return the mine count of each."""
    check_size(*cells.shape[1:])
    return check_batch_mines(mines, cells.shape)


def _solve_batch(
    kernel: Callable[..., Failure | None],
    cells: View,
    mines: NDArray[np.int32],
    settings: tuple[int, int],
    out: NDArray[Any],
    workers: int,
) -> None:
    def solve(start: int, stop: int) -> Failure | None:
        return kernel(cells[start:stop], mines[start:stop], *settings, out[start:stop])

    run_boards(solve, cells.shape, workers)
