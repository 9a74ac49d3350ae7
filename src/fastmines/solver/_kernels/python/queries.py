"""The entry points that take one view: its risks, what fits it, and its best move."""

import random

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import FLAG, Grid, View

from ..errors import no_layout
from ..records import NO_CLUE, NO_TOTAL, Totals
from .counting.analysis import Analysis, Knowledge
from .playing.guess import guess


def knowledge_of(view: View, mines: int, trust_flags: bool, max_work: int) -> Knowledge:
    rows, cols = view.shape
    cells = view.ravel().tolist()
    numbers = {cell: shown for cell, shown in enumerate(cells) if 0 <= shown < NO_CLUE}
    flags = {cell: 1 for cell, shown in enumerate(cells) if trust_flags and shown == FLAG}
    safe = {cell: 0 for cell, shown in enumerate(cells) if shown == NO_CLUE}
    return Knowledge(rows, cols, mines, max_work, numbers, flags | safe)


def analyse(view: View, mines: int, trust_flags: bool, max_work: int) -> Analysis:
    analysis = Analysis(knowledge_of(view, mines, trust_flags, max_work))
    if not analysis.layouts:
        raise no_layout(bool(analysis.layers[-1]), mines, trust_flags)
    return analysis


def safe_cells(analysis: Analysis) -> list[int]:
    numbers = analysis.knowledge.numbers
    return [cell for cell, risk in enumerate(analysis.risks) if risk == 0 and cell not in numbers]


def find_risks(
    view: View, mines: int, trust_flags: bool, max_work: int, out: NDArray[np.float64]
) -> None:
    """Write the chance of a mine in each cell. `mines` may be NO_TOTAL."""
    out.flat[:] = analyse(view, mines, trust_flags, max_work).risks


def has_layout(view: View, trust_flags: bool, max_work: int) -> bool:
    """Return whether some layout fits the view, whatever its total."""
    return Analysis(knowledge_of(view, NO_TOTAL, trust_flags, max_work)).layouts > 0


def list_totals(view: View, trust_flags: bool, max_work: int) -> Totals | None:
    """Return the totals of mines that fit the view, or None if none does."""
    analysis = Analysis(knowledge_of(view, 0, trust_flags, max_work))
    on_frontier = sorted(mines for mines, _ in analysis.layers[-1])
    if not on_frontier:
        return None
    return Totals([[sum(analysis.known.values())], on_frontier], len(analysis.inland))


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
