"""Finding the boards of a series whose 3BV is within a range, by rejection."""

from collections.abc import Callable

import numpy as np

from .._support.cells import Grid
from .._support.parallel import SCORE_CHUNK_CELLS
from .._support.topology import PLANE, Topology
from .stats import board_stats

MOST_TRIES = 1_000_000
_MOST_CELLS = 10**9  # some seconds of placing and scoring


def default_tries(cells: int) -> int:
    return max(min(MOST_TRIES, _MOST_CELLS // cells), 1)


def indices_with_bbbv(
    grids_from: Callable[[int, int], Grid],
    bbbv: tuple[int, int],
    first: int,
    count: int,
    tries: int,
    topology: Topology = PLANE,
) -> list[int]:
    """Return the first `count` indices that fit, or fewer if `tries` boards in a row do not.

    ``grids_from(index, size)`` gives a batch of at least one and at most `size` grids.
    """
    found: list[int] = []
    index, size = first, 1
    while len(found) < count:
        end = min((found[-1] + 1 if found else first) + tries, 2**64)
        if index == end:
            break
        grids = grids_from(index, min(size, end - index))
        scores = board_stats(grids, topology=topology).bbbv
        fitting = np.flatnonzero((bbbv[0] <= scores) & (scores <= bbbv[1]))
        found += [index + k for k in fitting.tolist()]
        index += len(grids)
        size = max(min(2 * size, SCORE_CHUNK_CELLS // grids[0].size), 1)
    return found[:count]
