"""The entry point that shows the look-ahead's features, from which its weights are fitted."""

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import View
from fastmines._support.topology import PLANE

from ..policy import FEATURES, STRATEGIES
from .playing.guess import candidates, describe_cell, find_sure_move, look_ahead, unknown_cells
from .queries import analyse, safe_cells


def describe_guesses(
    view: View, mines: int, max_work: int
) -> tuple[list[int], NDArray[np.float64]]:
    """Return the cells that "best" would choose from, and a row of `policy.FEATURES` for each.

    The view is of a flat board, and must need a guess. One that is known to be the best comes
    alone, with only its risk.
    """
    analysis, heuristics = analyse(view, PLANE, mines, False, max_work), STRATEGIES["best"]
    unknown = unknown_cells(analysis)
    if safe_cells(analysis) or not unknown:
        raise ValueError("the view needs no guess")
    move, flip_chances = find_sure_move(analysis, unknown, heuristics)
    if move is not None:
        return [move], np.array([[analysis.risks[move]] + [0] * (len(FEATURES) - 1)])
    cells = [cell for cell, _ in candidates(analysis, unknown, flip_chances, heuristics)]
    rows = [
        [*describe_cell(analysis, cell, flip_chances), *look_ahead(analysis, cell)[1]]
        for cell in cells
    ]
    return cells, np.array(rows, np.float64)
