"""The entry points that take one view: its risks, grids that fit it, and its best move."""

import random

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import FLAG, Grid, View

from ..errors import no_layout
from .counting.analysis import Analysis, Knowledge
from .playing.guess import guess


def analyse(view: View, mines: int, trust_flags: bool, max_work: int) -> Analysis:
    rows, cols = view.shape
    cells = view.ravel().tolist()
    numbers = {cell: shown for cell, shown in enumerate(cells) if shown >= 0}
    flags = {cell: 1 for cell, shown in enumerate(cells) if trust_flags and shown == FLAG}
    analysis = Analysis(Knowledge(rows, cols, mines, max_work, numbers, flags))
    if not analysis.layouts:
        raise no_layout(bool(analysis.layers[-1]), mines, trust_flags)
    return analysis


def safe_cells(analysis: Analysis) -> list[int]:
    numbers = analysis.knowledge.numbers
    return [cell for cell, risk in enumerate(analysis.risks) if risk == 0 and cell not in numbers]


def find_risks(
    view: View, mines: int, trust_flags: bool, max_work: int, out: NDArray[np.float64]
) -> None:
    """Write the chance of a mine in each cell."""
    out.flat[:] = analyse(view, mines, trust_flags, max_work).risks


def draw_grids(view: View, mines: int, seed: int, max_work: int, out: Grid) -> None:
    """Fill `out` with grids drawn uniformly from those that fit the view."""
    analysis, rng = analyse(view, mines, False, max_work), random.Random(seed)
    for grid in out:
        grid.fill(0)
        grid.put(list(analysis.layout(rng.randrange(analysis.layouts))), 1)


def choose_move(view: View, mines: int, heuristics: int, max_work: int) -> tuple[int, float] | None:
    """Return (`row * cols + col`, risk) of the move to make, or None if no cell can be safe."""
    analysis = analyse(view, mines, False, max_work)
    if safe := safe_cells(analysis):
        return safe[0], 0.0
    if analysis.layouts == 1:
        return None
    cell = guess(analysis, heuristics)
    return cell, analysis.risks[cell]
