"""The lowest level of logic that settles a cell of a view."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import FLAG, HIDDEN, MINE, View
from fastmines._support.topology import Topology

from ...errors import BOARD_ERRORS, Failure
from ...levels import Logic
from ..logic.knowledge import Knowledge, knowledge_of
from ..risks.queries import analyse
from ..risks.settling import settled


def levels_of(cells: Iterable[int], knowledge: Knowledge, risks: list[float]) -> dict[int, Logic]:
    """Return the level of each of some hidden cells, given only the view and its risks."""
    levels = {cell: Logic.GUESS if 0 < risks[cell] < 1 else Logic.TOTAL for cell in cells}
    for level in Logic.SINGLE, Logic.PAIR, Logic.CLUES:
        if waiting := [cell for cell in levels if levels[cell] == Logic.TOTAL]:
            known = settled(knowledge, level)
            levels |= {cell: level for cell in waiting if cell in known}
            knowledge = knowledge.assuming({}, known)
    return levels


def find_batch_levels(
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    max_work: int,
    risks: NDArray[np.float64],
    levels: NDArray[np.int8],
) -> Failure | None:
    """Write the risk of each cell of each view, as `find_batch_risks` does, and its level.

    The level is 0 for an open cell or a hole, and all over a lost game. Flags are not trusted.
    """
    for k, view in enumerate(views):
        risks[k], levels[k] = np.nan, 0
        if MINE in view:
            continue
        position = view, topology, int(mines[k]), False, max_work
        hidden = np.flatnonzero((view == HIDDEN) | (view == FLAG)).tolist()
        try:
            risks[k].flat[:] = found = analyse(*position).risks
            levels[k].put(hidden, list(levels_of(hidden, knowledge_of(*position), found).values()))
        except BOARD_ERRORS as error:
            return k, error
    return None
