"""The verdict on a move, from the view alone. Flags are not trusted."""

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import FLAG, HIDDEN, MINE, View
from fastmines._support.topology import Topology

from ...errors import BOARD_ERRORS, Failure
from ...levels import Logic
from ...policy import TIE
from ...records import BLUNDER, CHORD, FORCED, NEEDLESS, PROVED, TOGGLE_FLAG, WASTED
from ..logic.knowledge import knowledge_of
from ..risks.analysis import Analysis, share
from ..risks.queries import analyse
from .cell_levels import levels_of

_NO_CHANGE = WASTED, Logic.SINGLE, 0.0, 0.0


def judge_move(
    view: View, topology: Topology, mines: int, cell: int, action: int, max_work: int
) -> tuple[int, int, float, float]:
    """Return the verdict, level, risk and least risk of a move."""
    analysis = analyse(view, topology, mines, False, max_work)
    knowledge, risks = knowledge_of(view, topology, mines, False, max_work), analysis.risks
    cells = _changed(view, knowledge.around[cell], cell, action)
    least = min((risks[k] for k in knowledge.cells if k not in knowledge.numbers), default=1.0)
    if not cells or least == 1:  # With no cell that may be safe, the game is won.
        return _NO_CHANGE

    if action == TOGGLE_FLAG and view.item(cell) == HIDDEN:
        # A flag is wrong if its cell is safe, and no flag is ever needed.
        level = levels_of(cells, knowledge, risks)[cell]
        risk = _chance_of_none(analysis, cells)[0] if level == Logic.GUESS else 1 - risks[cell]
        return _verdict(risk, 0), level, risk, 0.0

    risk = max(risks[k] for k in cells)
    verdict = _verdict(risk, least)
    worst = [k for k in cells if _verdict(risks[k], least) == verdict]
    level = max(levels_of(worst, knowledge, risks).values())
    if len(cells) > 1 and level == Logic.GUESS:
        risk = _chance_of_none(analysis, cells)[1]
    return verdict, level, risk, risk if risk - least <= TIE * least else least


def judge_batch_moves(
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    max_work: int,
    moves: NDArray[np.void],
) -> Failure | None:
    """Complete a `records.JUDGED_MOVE` for each view. Stop at the first board that fails."""
    for k, view in enumerate(views):
        move = int(moves[k]["cell"]), int(moves[k]["action"])
        try:
            if MINE in view:
                moves[k] = move + _NO_CHANGE
            else:
                moves[k] = move + judge_move(view, topology, int(mines[k]), *move, max_work)
        except BOARD_ERRORS as error:
            return k, error
    return None


def _changed(view: View, around: list[int], cell: int, action: int) -> list[int]:
    """List the cells that a move clicks or flags."""
    shown = view.item(cell)
    if action != CHORD:
        return [cell] if shown == HIDDEN or (shown == FLAG and action == TOGGLE_FLAG) else []
    flags = sum(view.item(near) == FLAG for near in around)
    return [near for near in around if view.item(near) == HIDDEN] if flags == shown else []


def _verdict(risk: float, least: float) -> int:
    if risk == 0:
        return PROVED
    if risk == 1:
        return BLUNDER
    return FORCED if least else NEEDLESS


def _chance_of_none(analysis: Analysis, cells: list[int]) -> tuple[float, float]:
    """Return the chance that none of some cells is a mine, and the chance that any is."""
    clear = Analysis(analysis.knowledge.assuming({}, dict.fromkeys(cells, 0))).layouts
    return share(clear, analysis.layouts), share(analysis.layouts - clear, analysis.layouts)
