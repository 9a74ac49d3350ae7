"""Views as an agent gets them, in one-hot planes."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import FLAG, HIDDEN, MINE, View


def encode_views(views: View, out: NDArray[np.uint8]) -> None:
    """Write 11 planes for each view: 0 to 8, MINE, and the hidden and flagged cells."""
    for value in range(MINE + 1):
        out[:, value] = views == value
    out[:, MINE + 1] = (views == HIDDEN) | (views == FLAG)
