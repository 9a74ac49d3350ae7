"""The entries for a view's risks, and for what fits it.

Here and in the other entries, the topology has no holes: each view shows its own. A batch stops at
the first board that fails, and returns its index and its error.
"""

import random

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import MINE, Grid, View
from fastmines._support.topology import Topology

from ...errors import BOARD_ERRORS, Failure, no_layout
from ...levels import Logic
from ...records import NO_TOTAL, Totals
from ..logic.knowledge import knowledge_of
from .analysis import Analysis
from .settling import settled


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


def find_batch_risks(
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    trust_flags: bool,
    max_work: int,
    out: NDArray[np.float64],
) -> Failure | None:
    """Write the chance of a mine in each cell of each view, or NaN all over a lost game."""
    for k, view in enumerate(views):
        try:
            if MINE in view:
                out[k] = np.nan
            else:
                find_risks(view, topology, int(mines[k]), trust_flags, max_work, out[k])
        except BOARD_ERRORS as error:
            return k, error
    return None


def has_layout(view: View, topology: Topology, trust_flags: bool, max_work: int) -> bool:
    """Return whether some layout fits the view, whatever its total."""
    return count(view, topology, NO_TOTAL, trust_flags, max_work).layouts > 0


def list_totals(view: View, topology: Topology, trust_flags: bool, max_work: int) -> Totals | None:
    """Return the totals of mines that fit the view, or None if none does."""
    analysis = count(view, topology, 0, trust_flags, max_work)
    on_frontier = sorted(mines for mines, _ in analysis.layers[-1])
    if not on_frontier:
        return None
    return Totals([[sum(analysis.known.values())], on_frontier], len(analysis.interior))


def draw_grids(
    view: View, topology: Topology, mines: int, seed: int, max_work: int, out: Grid
) -> None:
    """Fill `out` with grids drawn uniformly from those that fit the view."""
    analysis, rng = analyse(view, topology, mines, False, max_work), random.Random(seed)
    for grid in out:
        grid.fill(0)
        grid.put(list(analysis.layout(rng.randrange(analysis.layouts))), 1)
