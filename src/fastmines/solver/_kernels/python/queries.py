"""The entry points that take one view: its risks, what fits it, and its best move.

Here and in the other entry points, the topology has no holes: each view shows its own.
"""

import random

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import FLAG, HOLE, Grid, View
from fastmines._support.topology import Topology, with_holes

from ..errors import no_layout
from ..levels import Logic
from ..records import NO_CLUE, NO_TOTAL, Totals
from .counting.analysis import Analysis, Knowledge, neighbors_on
from .playing.guess import guess
from .reasoning.settling import settled


def knowledge_of(
    view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
) -> Knowledge:
    rows, cols = view.shape
    cells = view.ravel().data  # Making a list of a huge view would hold up Ctrl-C.
    numbers = {cell: shown for cell, shown in enumerate(cells) if 0 <= shown < NO_CLUE}
    flags = {cell: 1 for cell, shown in enumerate(cells) if trust_flags and shown == FLAG}
    safe = {cell: 0 for cell, shown in enumerate(cells) if shown == NO_CLUE}
    if HOLE in view:
        topology = with_holes(topology, view == HOLE)
    around = neighbors_on(rows, cols, topology)
    return Knowledge(rows, cols, topology, around, mines, max_work, numbers, flags | safe)


def count(view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int) -> Analysis:
    """Pairs of clues go first, as they can settle a position that is far too wide to sweep."""
    knowledge = knowledge_of(view, topology, mines, trust_flags, max_work)
    return Analysis(knowledge.assuming({}, settled(knowledge, Logic.PAIR)))


def analyse(
    view: View, topology: Topology, mines: int, trust_flags: bool, max_work: int
) -> Analysis:
    analysis = count(view, topology, mines, trust_flags, max_work)
    if not analysis.layouts:
        raise no_layout(bool(analysis.layers[-1]), mines, trust_flags)
    return analysis


def safe_cells(analysis: Analysis) -> list[int]:
    knowledge, risks = analysis.knowledge, analysis.risks
    return [cell for cell in knowledge.cells if risks[cell] == 0 and cell not in knowledge.numbers]


def find_risks(
    view: View,
    topology: Topology,
    mines: int,
    trust_flags: bool,
    max_work: int,
    out: NDArray[np.float64],
) -> None:
    """Write the chance of a mine in each cell. `mines` may be NO_TOTAL."""
    out.flat[:] = analyse(view, topology, mines, trust_flags, max_work).risks


def has_layout(view: View, topology: Topology, trust_flags: bool, max_work: int) -> bool:
    """Return whether some layout fits the view, whatever its total."""
    return count(view, topology, NO_TOTAL, trust_flags, max_work).layouts > 0


def list_totals(view: View, topology: Topology, trust_flags: bool, max_work: int) -> Totals | None:
    """Return the totals of mines that fit the view, or None if none does."""
    analysis = count(view, topology, 0, trust_flags, max_work)
    on_frontier = sorted(mines for mines, _ in analysis.layers[-1])
    if not on_frontier:
        return None
    return Totals([[sum(analysis.known.values())], on_frontier], len(analysis.inland))


def draw_grids(
    view: View, topology: Topology, mines: int, seed: int, max_work: int, out: Grid
) -> None:
    """Fill `out` with grids drawn uniformly from those that fit the view."""
    analysis, rng = analyse(view, topology, mines, False, max_work), random.Random(seed)
    for grid in out:
        grid.fill(0)
        grid.put(list(analysis.layout(rng.randrange(analysis.layouts))), 1)


def choose_move(
    view: View, topology: Topology, mines: int, heuristics: int, max_work: int
) -> tuple[int, float] | None:
    """Return (`row * cols + col`, risk) of the move to make, or None if no cell can be safe."""
    analysis = analyse(view, topology, mines, False, max_work)
    if safe := safe_cells(analysis):
        return safe[0], 0.0
    if analysis.layouts == 1:
        return None
    cell = guess(analysis, heuristics)
    return cell, analysis.risks[cell]
