"""The move to make in a view, or in each of a batch."""

from __future__ import annotations

from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from ... import _kernels as engine_kernels
from ..._engine.game import Game
from ..._support.cells import FLAG, HIDDEN, AnyAxes, Status, View
from ..._support.checks import check_choice
from ..._support.rules import check_mines
from ..._support.topology import PLANE, Topology, TopologyLike
from .. import _kernels
from .._common.batches import check_batch_mines, solve_batch
from .._common.conflicts import with_reason
from .._common.first_click import pending_rule, pending_rules
from .._common.limits import MAX_WORK, MOST_CELLS, check_max_work
from .._common.positions import Mines, OneView, ViewLike, Views, read_position
from .._kernels.errors import BOARD_ERRORS, name_board
from .._kernels.policy import STRATEGIES, TIE, BuiltIn
from .._kernels.records import MOVE, NO_CELL
from .first_move import first_move
from .results import Move, MoveBatch

_PLAYING = Status.PLAYING.value  # Looking up a member of an enum is slow.


# fmt: off
@overload
def best_move(
    view: AnyAxes, mines: Mines = ..., *, topology: TopologyLike | None = None,
    strategy: BuiltIn = "best", workers: SupportsIndex = 1, max_work: SupportsIndex = MAX_WORK,
) -> Move[Any, Any]: ...
@overload
def best_move(
    view: OneView, mines: Mines = ..., *, topology: TopologyLike | None = None,
    strategy: BuiltIn = "best", workers: SupportsIndex = 1, max_work: SupportsIndex = MAX_WORK,
) -> Move: ...
@overload
def best_move(
    view: Views, mines: Mines = ..., *, topology: TopologyLike | None = None,
    strategy: BuiltIn = "best", workers: SupportsIndex = 1, max_work: SupportsIndex = MAX_WORK,
) -> MoveBatch: ...
@overload
def best_move(
    view: ViewLike, mines: Mines = ..., *, topology: TopologyLike | None = None,
    strategy: BuiltIn = "best", workers: SupportsIndex = 1, max_work: SupportsIndex = MAX_WORK,
) -> Move[Any, Any]: ...
# fmt: on
def best_move(
    view: ViewLike,
    mines: Mines = ...,
    *,
    topology: TopologyLike | None = None,
    strategy: BuiltIn = "best",
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Move[Any, Any]:
    """Choose a cell to reveal: one that is certainly safe, or else a guess.

    Parameters
    ----------
    view, mines, topology, workers, max_work
        As for `probabilities`, but `mines` cannot be None. A guess of ``"best"`` counts up to some
        hundreds of positions that could follow, each within `max_work`.
    strategy : {"best", "safest"}, default "best"
        ``"safest"`` guesses the cell of lowest risk. ``"best"`` aims at winning the game,
        and its guesses may change as releases improve it. Both are deterministic.

    Returns
    -------
    Move
        For a batch it holds arrays, with (-1, -1) and a risk of NaN for a game that is over.
        A game's protected first click has a risk of 0.

    Raises
    ------
    ValueError
        As for `probabilities`, if a single game is won, and if a flag must be lifted first: every
        safe cell is flagged, or every cell that could be guessed. The message names the flag.

    Notes
    -----
    Which of several safe cells it names depends only on the position, and may change in a release.

    Flags are not trusted, but a click does not open one. So where the move would be a flagged cell,
    it is the safest of the others.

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
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    heuristics = STRATEGIES[check_choice("strategy", strategy, STRATEGIES)]
    if type(view) is Game and mines is ... and topology is None and _is_plain(view):
        # Its own layout fits its view, so no count is needed to check that.
        cells = view.view
        cell = _kernels.active.find_plain_move(cells)
        if cell != NO_CELL and cells.item(cell) != FLAG:
            row, col = divmod(cell, cells.shape[1])
            return Move(row, col, 0.0)
        total, topology = view.mines, PLANE
    else:
        cells, count, _, topology = read_position(view, mines, topology, True)
        if cells.ndim == 3:
            totals = check_batch_mines(count, cells.shape)
            return _batch_moves(view, cells, topology, totals, heuristics, limit, threads)
        total = check_mines(count, *cells.shape)
    if rule := pending_rule(view):
        cell, risk = first_move(cells, topology, total, rule, heuristics, limit), 0.0
    else:
        try:
            move = _kernels.active.choose_move(cells, topology, total, heuristics, limit)
        except ValueError as error:
            raise with_reason(error, cells, topology, total, False, limit) from None
        if move is None:
            raise ValueError(
                "view has no move left: every hidden cell is a mine, so the game is won"
            )
        cell, risk = move
    if cells.item(cell) == FLAG:
        risks = np.zeros(cells.shape) if rule else _risks(cells, topology, total, limit)
        cell, risk = _unflagged_move(cells, risks, cell)
    row, col = divmod(cell, cells.shape[1])
    return Move(row, col, risk)


def _is_plain(game: Game) -> bool:
    """Whether a game is on, on a flat board without holes that the solver can take."""
    core = game._core
    return bool(core.status == _PLAYING and core.view.size <= MOST_CELLS and game.topology is PLANE)


def _batch_moves(
    batch: object,
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    heuristics: int,
    max_work: int,
    workers: int,
) -> MoveBatch:
    moves, kernel = np.zeros(len(views), MOVE), _kernels.active.choose_batch_moves
    solve_batch(kernel, views, topology, mines, heuristics, max_work, moves, workers)
    if (pending := pending_rules(batch)) and pending[1].any():
        rule, is_new = pending
        k = int(is_new.argmax())  # a batch's random games all begin alike
        moves[is_new] = first_move(views[k], topology, int(mines[k]), rule, heuristics, max_work), 0
    is_over = moves["cell"] == NO_CELL
    rows, cols = np.divmod(moves["cell"], views.shape[2])
    risks = moves["risk"].copy()
    for k in np.flatnonzero((views[np.arange(len(views)), rows, cols] == FLAG) & ~is_over).tolist():
        try:
            found = _risks(views[k], topology, int(mines[k]), max_work)
            cell, risks[k] = _unflagged_move(views[k], found, int(moves["cell"][k]))
        except BOARD_ERRORS as error:
            raise name_board(k, error) from None
        rows[k], cols[k] = divmod(cell, views.shape[2])
    cols[is_over] = -1  # as its row is already
    return Move(rows, cols, risks)


def _risks(view: View, topology: Topology, mines: int, max_work: int) -> NDArray[np.float64]:
    risks = np.empty(view.shape)
    _kernels.active.find_risks(view, topology, mines, False, max_work, risks)
    return risks


def _unflagged_move(view: View, risks: NDArray[np.float64], flagged: int) -> tuple[int, float]:
    """Return the safest cell that a click would open, in place of a flagged one, and its risk.

    If the flagged cell is certainly safe, a guess would stake the game on nothing, as it cannot be
    won while that flag stands.
    """
    others = np.where(view == HIDDEN, risks, 1.0)
    least, is_safe = others.min(), risks.item(flagged) == 0
    if least == 1 or (is_safe and least > 0):
        raise ValueError(
            f"every cell that {'is' if is_safe else 'may be'} safe is flagged, and a click does "
            f"not open a flag: lift the one at {divmod(flagged, view.shape[1])}"
        )
    cell = int(((others <= least + TIE * (least > 0)) & (others < 1)).argmax())
    return cell, others.item(cell)
