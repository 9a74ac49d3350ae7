"""The entry for the chance of winning from each cell of one view."""

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import HOLE, View
from fastmines._support.topology import Topology

from ...errors import too_much_work
from ..risks.queries import analyse
from .endgame import Endgame, OverBudgetError


def find_win_chances(
    view: View, topology: Topology, mines: int, max_work: int, budget: int, out: NDArray[np.float64]
) -> None:
    """Write the chance of winning by clicking each cell, or NaN if it is open or a hole."""
    analysis = analyse(view, topology, mines, False, max_work)
    risks, around = analysis.risks, analysis.knowledge.around
    cells = [  # the unknown ones, and the safe ones beside them
        cell
        for cell, risk in enumerate(risks)
        if view.flat[cell] < 0
        and risk < 1
        and any(0 < risks[near] < 1 for near in (cell, *around[cell]))
    ]
    try:
        endgame = Endgame(analysis, cells, budget)
        chances = [endgame.wins(k) / analysis.layouts for k in range(len(cells))]
    except OverBudgetError:
        raise too_much_work(max_work) from None
    # Any other safe cell changes nothing, so it is worth as much as the best move.
    out.flat[:] = np.where(np.equal(risks, 1), 0, max(chances, default=1))
    out.put(cells, chances)
    out[(view >= 0) | (view == HOLE)] = np.nan
