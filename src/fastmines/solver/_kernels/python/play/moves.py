"""The entries for the move to make in a view, or in each of a batch."""

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import MINE, View
from fastmines._support.topology import PLANE, Topology

from ...errors import BOARD_ERRORS, Failure
from ...records import NO_CELL
from ..risks.queries import analyse
from .guess import guess
from .plain_move import find_plain_move


def choose_move(
    view: View, topology: Topology, mines: int, heuristics: int, max_work: int
) -> tuple[int, float] | None:
    """Return (`row * cols + col`, risk) of the move to make, or None if no cell can be safe."""
    analysis = analyse(view, topology, mines, False, max_work)
    if topology is PLANE and (cell := find_plain_move(view)) != NO_CELL:
        return cell, 0.0
    for cell in analysis.knowledge.cells:
        if analysis.risks[cell] == 0 and cell not in analysis.knowledge.numbers:
            return cell, 0.0
    if analysis.layouts == 1:
        return None
    cell = guess(analysis, heuristics)
    return cell, analysis.risks[cell]


def choose_batch_moves(
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    heuristics: int,
    max_work: int,
    out: NDArray[np.void],
) -> Failure | None:
    """Write a `records.MOVE` for each view. Stop at the first board that fails."""
    for k, view in enumerate(views):
        try:
            move = None
            if MINE not in view:
                move = choose_move(view, topology, int(mines[k]), heuristics, max_work)
        except BOARD_ERRORS as error:
            return k, error
        out[k] = move or (NO_CELL, np.nan)
    return None
