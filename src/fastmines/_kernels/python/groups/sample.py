"""Histograms of the statistics of seeded boards."""

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import Clear
from ...._support.records import SCORE, STATISTICS
from ...._support.topology import Topology
from ..place import place_mines
from .stats import score_grids


def count_scores(
    shape: tuple[int, int, int], mines: int, seed: int, index: int, clear: Clear, topology: Topology
) -> NDArray[np.int64]:
    """Count how many of the boards from `index` on have each value of each statistic.

    `shape` is that of the batch. The result has a column for each statistic.
    """
    grids, scores = np.empty(shape, np.uint8), np.empty(shape[0], SCORE)
    place_mines(grids, mines, seed, index, clear, topology)
    score_grids(grids, scores, topology)
    length = int(scores["bbbv"].max()) + 1  # which neither of the others can exceed
    histograms = [np.bincount(scores[name], minlength=length) for name in STATISTICS]
    return np.stack(histograms, axis=1, dtype=np.int64)
