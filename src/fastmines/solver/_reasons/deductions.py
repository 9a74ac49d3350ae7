"""Why the certain cells of a view are so."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, SupportsIndex, overload

import numpy as np

from ..._support.actions import flat_cells, per_board
from ..._support.cells import FLAG, HIDDEN, MINE, AnyAxes, View
from ..._support.checks import check_bool, check_cell
from ..._support.rules import check_mines
from ..._support.topology import Topology, TopologyLike
from .._common.batches import check_batch_mines, each_board
from .._common.levels import LogicLike, check_logic
from .._common.limits import MAX_WORK, check_max_work
from .._common.positions import Mines, OneView, ViewLike, Views, has_position, read_position
from .._kernels.records import NO_TOTAL
from .sentences import Deduction
from .step_finder import StepFinder


# fmt: off
@overload
def deductions(
    view: AnyAxes, mines: Mines | None = ..., *, logic: LogicLike = "total",
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Any]: ...
@overload
def deductions(
    view: OneView, mines: Mines | None = ..., *, logic: LogicLike = "total",
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Deduction]: ...
@overload
def deductions(
    view: Views, mines: Mines | None = ..., *, logic: LogicLike = "total",
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[list[Deduction]]: ...
@overload
def deductions(
    view: ViewLike, mines: Mines | None = ..., *, logic: LogicLike = "total",
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Any]: ...
# fmt: on
def deductions(
    view: ViewLike,
    mines: Mines | None = ...,
    *,
    logic: LogicLike = "total",
    topology: TopologyLike | None = None,
    trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Any]:
    """List the steps that settle a view's cells, in an order that a person could follow.

    Each step is of the lowest level that settles anything, given the steps before it. A safe cell
    is not opened, so no step uses its number.

    Parameters
    ----------
    view, mines, topology, trust_flags, max_work
        As for `probabilities`, whose errors this shares. With `mines` None, no step is of the
        level "total". A trusted flag needs no step. A step may take many counts, each of which
        is within `max_work`.
    logic : {"single", "pair", "clues", "total"} or Logic, default "total"
        The hardest logic allowed. With "total", the steps settle just the hidden cells that
        `probabilities` calls certain in the view. A protected first click needs no step.

    Returns
    -------
    list of Deduction
        For a batch, such a list for each view, which is empty for a lost game.

    Notes
    -----
    A step below "total" has no clue to spare, though another set of clues may be smaller. A step of
    "total" lists every clue that still touches an unsettled cell. A step above "pair" has an
    `argument` by contradiction, wherever easy steps give one.

    Examples
    --------
    >>> from fastmines import solver
    >>> for step in solver.deductions([[1, 2, 1], [-1, -1, -1]], 2):
    ...     print(step.logic.name, step)
    PAIR The 2 at (0, 1) can share only some of its mines with the 1 at (0, 0), so (1, 2) is a mine.
    SINGLE The 1 at (0, 2) already has its mine, so (1, 1) is safe.
    SINGLE The 1 at (0, 0) has only 1 neighbour where a mine can be, so (1, 0) is a mine.
    """
    cells, count, _, topology = read_position(view, mines, topology, True)
    level = check_logic(logic)
    return _for_each(
        cells, count, topology, trust_flags, max_work, lambda each, _: each.all_steps(level)
    )


# fmt: off
@overload
def explain(
    view: AnyAxes, mines: Mines | None = ..., row: Mines = ..., col: Mines = ..., *,
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Any]: ...
@overload
def explain(
    view: OneView, mines: Mines | None = ..., row: Mines = ..., col: Mines = ..., *,
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Deduction]: ...
@overload
def explain(
    view: Views, mines: Mines | None = ..., row: Mines = ..., col: Mines = ..., *,
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[list[Deduction]]: ...
@overload
def explain(
    view: ViewLike, mines: Mines | None = ..., row: Mines = ..., col: Mines = ..., *,
    topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Any]: ...
# fmt: on
def explain(
    view: ViewLike,
    mines: Mines | None = ...,
    row: Mines = ...,
    col: Mines = ...,
    *,
    topology: TopologyLike | None = None,
    trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> list[Any]:
    """List those steps of `deductions` that one cell needs. The last of them settles it.

    After a game, `mines` may be left out: ``explain(game, row, col)``. It then starts from those
    of the game's other flags that can be proved, as their player knows why, and ignores the rest.

    Parameters
    ----------
    view, mines, topology, trust_flags, max_work
        As for `deductions`.
    row, col : int or array_like of int
        The cell. A batch may have one for each view.

    Returns
    -------
    list of Deduction
        It is empty for a cell that is not certain, and for one that needs no step: an open cell,
        a hole or a trusted flag. For a batch, such a list for each view.

    Examples
    --------
    >>> from fastmines import solver
    >>> for step in solver.explain([[1, -1, 1, -1, 1, -1, -1]], None, 0, 3):
    ...     print(step)
    The 1 at (0, 0) has only 1 neighbour where a mine can be, so (0, 1) is a mine.
    The 1 at (0, 2) already has its mine, so (0, 3) is safe.
    >>> solver.explain([[1, -1, 1, -1, 1, -1, -1]], None, 0, 6)
    []
    """
    if (row is ... or col is ...) and mines is not None and has_position(view):
        mines, row, col = ..., mines, (col if row is ... else row)
    if row is ... or col is ...:
        raise TypeError(
            "row and col must be given: explain(view, mines, row, col), or explain(game, row, col)"
        )
    cells, count, _, topology = read_position(view, mines, topology, True)
    rows, cols = cells.shape[-2:]
    if cells.ndim == 2:
        row, col = check_cell(row, col, rows, cols)
        targets = [row * cols + col]
    else:
        pairs = per_board("row", row, cells.shape), per_board("col", col, cells.shape)
        targets = np.broadcast_to(flat_cells(*pairs, rows, cols), len(cells)).tolist()
    if not check_bool("trust_flags", trust_flags) and has_position(view) and _has_flag(cells):
        proved = _for_each(cells, count, topology, False, max_work, _provable_flags)
        cells[cells == FLAG], trust_flags = HIDDEN, True
        cells.flat[[cell for cell in proved if cell != targets[0]]] = FLAG
    return _for_each(
        cells, count, topology, trust_flags, max_work, lambda each, k: each.steps_for(targets[k])
    )


def _has_flag(cells: View) -> bool:
    """Whether it is one view with a flag. The games of a batch have none."""
    return cells.ndim == 2 and FLAG % 256 in cells.tobytes()


def _provable_flags(finder: StepFinder, _: int) -> list[int]:
    return finder.provable_flags()


def _for_each(
    cells: View,
    mines: object,
    topology: Topology,
    trust_flags: object,
    max_work: object,
    ask: Callable[[StepFinder, int], list[Any]],
) -> list[Any]:
    """Ask for the steps of a view, or of each in a batch, given its finder and its index."""
    trust_flags, limit = check_bool("trust_flags", trust_flags), check_max_work(max_work)
    if cells.ndim == 2:
        total = NO_TOTAL if mines is None else check_mines(mines, *cells.shape)
        return ask(StepFinder(cells, topology, total, trust_flags, limit), 0)
    totals = [NO_TOTAL] * len(cells) if mines is None else check_batch_mines(mines, cells.shape)
    results: list[list[Deduction]] = [[] for _ in cells]

    def answer(k: int) -> None:
        if MINE not in cells[k].tobytes():
            results[k] = ask(StepFinder(cells[k], topology, int(totals[k]), trust_flags, limit), k)

    each_board(answer, cells.shape)
    return results
