"""Questions about one view: its risks, its best move, and grids that fit it."""

from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels as engine_kernels
from .._support.arrays import allocate
from .._support.cells import MINE, Grid, View
from .._support.checks import check_bool, check_choice, check_mines, check_positive
from .._support.seed import Seed, resolve_seed
from . import _kernels
from ._kernels.policy import STRATEGIES
from ._limits import MAX_WORK, check_max_work, check_size
from ._seeds import derive_seed


@dataclass(frozen=True)
class Move:
    """The result of `best_move`.

    Attributes
    ----------
    row, col : int
        The cell to reveal.
    risk : float
        The chance that it holds a mine.
    """

    __module__ = "fastmines.solver"

    row: int
    col: int
    risk: float


def probabilities(
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> NDArray[np.float64]:
    """Work out the exact chance of a mine in each cell.

    Parameters
    ----------
    view : array_like
        What a player sees, such as `Game.view`.
    mines : int
        How many mines the whole board has, flagged or not.
    trust_flags : bool, default False
        Take flags to be mines. Otherwise they are hidden cells like any other.
    max_work : int, default 10,000,000
        The most steps to spend. A step takes some tens of nanoseconds and of bytes.

    Returns
    -------
    ndarray of float64
        It sums to `mines`. A cell is exactly 0.0 or 1.0 if and only if it is certain,
        and open cells are 0.0.

    Raises
    ------
    ValueError
        If no layout fits the view, or none with that many mines, or the game is lost.
    LimitError
        If the position needs more than `max_work`.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.probabilities([[-1, 1, -1, -1, -1]], 2)
    array([[0.5, 0. , 0.5, 0.5, 0.5]])
    """
    cells, mines = _check_position(view, mines)
    trust_flags = check_bool("trust_flags", trust_flags)
    risks = np.empty(cells.shape)
    _kernels.active.find_risks(cells, mines, trust_flags, check_max_work(max_work), risks)
    return risks


def best_move(
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    strategy: str = "best",
    max_work: SupportsIndex = MAX_WORK,
) -> Move:
    """Choose a cell to reveal: the first safe one in row order, or else a guess.

    Parameters
    ----------
    view, mines, max_work
        As for `probabilities`. Flags count as hidden cells. A guess of ``"best"`` counts
        up to about a thousand positions that could follow, each within `max_work`.
    strategy : {"best", "safest"}, default "best"
        ``"safest"`` guesses the cell of lowest risk. ``"best"`` aims at winning the game,
        and its guesses may change as releases improve it. Both are deterministic.

    Returns
    -------
    Move

    Raises
    ------
    ValueError
        As for `probabilities`, and if the game is won.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.best_move([[-1, 1, -1, -1, -1]], 1)
    Move(row=0, col=3, risk=0.0)
    """
    cells, mines = _check_position(view, mines)
    heuristics = STRATEGIES[check_choice("strategy", strategy, STRATEGIES)]
    move = _kernels.active.choose_move(cells, mines, heuristics, check_max_work(max_work))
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
        As for `probabilities`. Flags count as hidden cells.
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
    cells, mines = _check_position(view, mines)
    limit = check_max_work(max_work)
    grids = allocate((check_positive("size", size), *cells.shape))
    own_seed = derive_seed(resolve_seed(seed), b"sample_grids")
    _kernels.active.draw_grids(cells, mines, own_seed, limit, grids)
    return grids


def _check_position(view: object, mines: object) -> tuple[View, int]:
    cells = engine_kernels.active.as_view("view", view, batch=False)
    check_size(*cells.shape)
    if MINE in cells.tobytes():  # a tenth of the time of a comparison by NumPy
        row, col = np.argwhere(cells == MINE)[0]
        raise ValueError(f"view is of a lost game: it shows a mine at cell ({row}, {col})")
    return cells, check_mines(mines, *cells.shape)
