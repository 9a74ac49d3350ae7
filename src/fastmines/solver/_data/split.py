"""The split into training and test positions. It is a stored format: see the manual.

The hash is of a graph invariant, and not of a canonical form. It sees only how many cells have each
value and each count of hidden neighbours. No symmetry of any topology changes that, so none has to
be listed, though a torus has hundreds.
"""

from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from ..._engine.grid import neighbor_counts
from ..._support.cells import HIDDEN, HOLE, MINE, Mask, View
from ..._support.topology import Topology

Split: TypeAlias = Literal["train", "test"]
SPLITS: tuple[Split, ...] = get_args(Split)
_TEST_BELOW = 2**64 // 10


def mix(words: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64, as in the mapping from seeds to layouts."""
    words = words + np.uint64(0x9E3779B97F4A7C15)
    words = (words ^ words >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    words = (words ^ words >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return words ^ words >> np.uint64(31)


# What a cell adds to the hash, by its value from HOLE on, and by its hidden neighbours.
_TERMS = np.zeros((MINE - HOLE + 1, 9), np.uint64)
_TERMS[HIDDEN - HOLE : MINE - HOLE] = mix(np.arange(90, dtype=np.uint64)).reshape(10, 9)


def is_test(views: View, topology: Topology) -> Mask:
    """Tell which of a batch of plain views, with no flags, are test positions."""
    hidden = np.asarray(neighbor_counts(views == HIDDEN, topology=topology))
    kinds = 9 * (views - HOLE).view(np.uint8) + hidden
    totals: NDArray[np.uint64] = _TERMS.take(kinds).sum(axis=(1, 2))
    return totals < np.uint64(_TEST_BELOW)
