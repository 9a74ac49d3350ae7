"""Views as an agent gets them, in one-hot planes."""

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import FLAG, HIDDEN, MINE, View


def encode_views(views: View, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
    """Return 11 planes for a view, or for each of a stack: 0 to 8, MINE, and the covered cells.

    Both arrays must be C-contiguous.
    """
    if out is None:
        out = np.empty((*views.shape[:-2], MINE + 2, *views.shape[-2:]), np.uint8)
    for value in range(MINE + 1):
        out[..., value, :, :] = views == value
    out[..., MINE + 1, :, :] = (views == HIDDEN) | (views == FLAG)
    return out
