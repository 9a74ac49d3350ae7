"""The verdict on a move: in a view, in each of a batch, or at each turn of a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from ... import _kernels as engine_kernels
from ..._engine.game import Game
from ..._support.actions import check_cells, first_bad
from ..._support.cells import FLAG, Action, AnyAxes, Mask, View
from ..._support.checks import brief_repr, check_cell, check_choice
from ..._support.records import ACTIONS
from ..._support.rules import check_mines
from ..._support.topology import Topology, TopologyLike
from .. import _kernels
from .._common.batches import check_batch_mines, run_boards
from .._common.conflicts import with_reason
from .._common.first_click import pending_rule, pending_rules
from .._common.limits import MAX_WORK, check_max_work
from .._common.positions import Mines, OneView, ViewLike, Views, has_position, read_position
from .._kernels.errors import Failure, LimitError
from .._kernels.levels import Logic
from .._kernels.records import JUDGED_MOVE, PROVED, REVEAL, WASTED
from .judgement import Judgement, JudgementBatch, Verdict

_CODES = {action: code for code, action in enumerate(ACTIONS)}
_VERDICTS = tuple(Verdict)
_VERDICT_NAMES = np.array([verdict.value for verdict in Verdict])
_LEVELS = {level.value: level for level in Logic}
_PROTECTED = Judgement(Verdict.PROVED, 0.0, 0.0, Logic.SINGLE)


# fmt: off
@overload
def judge(
    view: AnyAxes, mines: Mines = ..., row: Mines = ..., col: Mines = ..., *,
    action: Action | Sequence[Action] | NDArray[np.str_] = "reveal",
    topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Judgement[Any, Any, Any]: ...
@overload
def judge(
    view: OneView, mines: Mines = ..., row: Mines = ..., col: Mines = ..., *,
    action: Action = "reveal", topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Judgement: ...
@overload
def judge(
    view: Views, mines: Mines = ..., row: Mines = ..., col: Mines = ..., *,
    action: Action | Sequence[Action] | NDArray[np.str_] = "reveal",
    topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> JudgementBatch: ...
@overload
def judge(
    view: ViewLike, mines: Mines = ..., row: Mines = ..., col: Mines = ..., *,
    action: Action | Sequence[Action] | NDArray[np.str_] = "reveal",
    topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Judgement[Any, Any, Any]: ...
# fmt: on
def judge(
    view: ViewLike,
    mines: Mines = ...,
    row: Mines = ...,
    col: Mines = ...,
    *,
    action: Action | Sequence[Action] | NDArray[np.str_] = "reveal",
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    max_work: SupportsIndex = MAX_WORK,
) -> Judgement[Any, Any, Any]:
    """Judge a move that is about to be made, by the view alone, so that luck has no part in it.

    After a game, `mines` may be left out: ``judge(game, row, col)``.

    Parameters
    ----------
    view, mines, topology, workers, max_work
        As for `probabilities`, whose errors this shares, but `mines` cannot be None.
    row, col : int or array_like of int
        The cell. A batch may have one for each view.
    action : {"reveal", "flag", "chord"} or array_like of them, default "reveal"
        The method of `Game` that makes the move. A batch may have one for each view.

    Returns
    -------
    Judgement
        For a batch it holds arrays, and a move in a game that is over is wasted.

    Notes
    -----
    Flags are not trusted, so a flagged cell may be the one that is certainly safe. Lifting a flag
    is judged as revealing its cell would be.

    A chord has the worst verdict of the cells that it clicks, and the highest level of those with
    that verdict. Its risk is the chance that any of the cells is a mine.

    Only a game knows that its first click is protected, so pass the game, and not its view.

    Examples
    --------
    >>> from fastmines import solver
    >>> view = [[-1, 1, -1, -1, -1]]
    >>> solver.judge(view, 1, 0, 0)
    Judgement(verdict=<Verdict.NEEDLESS: 'needless'>, risk=0.5, least_risk=0.0, logic=<Logic.GUESS: 5>)
    >>> solver.judge(view, 1, 0, 3).logic
    <Logic.TOTAL: 4>
    >>> solver.judge([view] * 3, [1, 2, 3], 0, 3).verdict.tolist()
    ['proved', 'forced', 'blunder']
    """  # noqa: E501
    if (row is ... or col is ...) and has_position(view):
        mines, row, col = ..., mines, (col if row is ... else row)
    if row is ... or col is ...:
        raise TypeError(
            "row and col must be given: judge(view, mines, row, col), or judge(game, row, col)"
        )
    cells, count, _, topology = read_position(view, mines, topology, True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    if cells.ndim == 3:
        totals = check_batch_mines(count, cells.shape)
        moves = np.zeros(len(cells), JUDGED_MOVE)
        moves["cell"] = check_cells(row, col, cells.shape)
        moves["action"] = _codes(action, len(cells))
        pending = pending_rules(view)
        judge_moves(cells, topology, totals, moves, pending and pending[1], limit, threads)
        verdicts, levels = _VERDICT_NAMES.take(moves["verdict"]), moves["logic"].astype(np.int8)
        return Judgement(verdicts, moves["risk"].copy(), moves["least_risk"].copy(), levels)

    rows, cols = cells.shape
    total, code = check_mines(count, rows, cols), _CODES[check_choice("action", action, _CODES)]
    row, col = check_cell(row, col, rows, cols)
    try:
        verdict, level, risk, least = _kernels.active.judge_move(
            cells, topology, total, row * cols + col, code, limit
        )
    except ValueError as error:
        raise with_reason(error, cells, topology, total, False, limit) from None
    if pending_rule(view) and verdict != WASTED and (code == REVEAL or cells[row, col] == FLAG):
        return _PROTECTED
    return Judgement(_VERDICTS[verdict], risk, least, _LEVELS[level])


def review(game: Game, *, max_work: SupportsIndex = MAX_WORK) -> JudgementBatch:
    """Judge each move of a game, by the view that the player had before it.

    Parameters
    ----------
    game : Game
        It may be over or not, and is left as it is.
    max_work
        As for `probabilities`, for each move. A `LimitError` names the move.

    Returns
    -------
    Judgement
        It holds arrays, with an item for each of ``game.moves``.

    Notes
    -----
    The first click on a given grid is a guess, even if the grid was made for that click. To leave
    it out, begin the record after it, with ``Game.from_grid(game.grid, view=game.view)``.

    Examples
    --------
    >>> from fastmines import solver
    >>> game = fm.Game.from_grid([[1, 0, 0, 0, 0]])
    >>> game.reveal(0, 1), game.flag(0, 4), game.reveal(0, 0)
    (1, True, 0)
    >>> judged = solver.review(game)
    >>> judged.verdict.tolist(), judged.risk.tolist()
    (['forced', 'blunder', 'needless'], [0.2, 1.0, 0.5])
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, which keeps its moves, got {brief_repr(game)}")
    limit, still = check_max_work(max_work), game.copy()  # Another thread may be playing it.
    replay, judged = still._start(), []
    for k, (action, row, col) in enumerate(still.moves):
        try:
            judged.append(judge(replay, row, col, action=action, max_work=limit))
        except LimitError as error:
            raise LimitError(f"move {k}: {error}") from None
        getattr(replay, action)(row, col)
    return Judgement(
        np.array([each.verdict.value for each in judged], _VERDICT_NAMES.dtype),
        np.array([each.risk for each in judged], np.float64),
        np.array([each.least_risk for each in judged], np.float64),
        np.array([each.logic.value for each in judged], np.int8),
    )


def judge_moves(
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    moves: NDArray[np.void],
    is_protected: Mask | None,
    max_work: int,
    workers: int,
) -> None:
    """Complete a `JUDGED_MOVE` for each view. `is_protected` marks those of a safe first click."""

    def solve(start: int, stop: int) -> Failure | None:
        part, totals = views[start:stop], mines[start:stop]
        kernel = _kernels.active.judge_batch_moves
        if (failure := kernel(part, topology, totals, max_work, moves[start:stop])) is None:
            return None
        k, error = failure
        return k, with_reason(error, part[k], topology, int(totals[k]), False, max_work)

    run_boards(solve, views.shape, workers)
    if is_protected is not None and is_protected.any():
        shown = views.reshape(len(views), -1)[np.arange(len(views)), moves["cell"]]
        is_click = (moves["verdict"] != WASTED) & ((moves["action"] == REVEAL) | (shown == FLAG))
        results = moves[["verdict", "logic", "risk", "least_risk"]]
        results[is_protected & is_click] = PROVED, Logic.SINGLE, 0, 0


def _codes(action: object, count: int) -> int | NDArray[np.intp]:
    """Return the code of a batch's one action, or of each."""
    if isinstance(action, str) or not np.iterable(action):
        return _CODES[check_choice("action", action, _CODES)]
    names = np.asarray(action, str)
    if names.shape != (count,):
        raise ValueError(
            f"action must be a string, or one for each board with shape {(count,)}, "
            f"got shape {names.shape}"
        )
    codes = np.select([names == name for name in ACTIONS], list(_CODES.values()), -1)
    if (codes < 0).any():
        with first_bad(codes < 0) as index:
            check_choice("action", names[index].item(), ACTIONS)
    return codes
