"""Views as an agent gets them: one-hot planes, and masks of the hidden cells."""

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import FLAG, HIDDEN, MINE, Mask, View


def encode_views(views: View, out: NDArray[np.uint8]) -> None:
    """Write 11 planes for each view: 0 to 8, MINE, and the hidden and flagged cells."""
    for value in range(MINE + 1):
        out[:, value] = views == value
    out[:, MINE + 1] = (views == HIDDEN) | (views == FLAG)


class Observer:
    """It keeps the masks of some games up to date, and their planes unless those are None."""

    def __init__(
        self,
        views: View,
        opened: NDArray[np.int32],
        steps: NDArray[np.int64],
        masks: Mask,
        planes: NDArray[np.uint8] | None,
    ) -> None:
        """`opened` and `steps` let the compiled kernel see which cells a step has changed."""
        self._views, self._masks, self._planes = views, masks, planes

    def update(self, clicked: NDArray[np.int64] | None) -> None:
        """Catch up with one step that clicked these cells, or for None with any change."""
        self._masks[:] = self._views.reshape(self._masks.shape) == HIDDEN
        if self._planes is not None:
            encode_views(self._views, self._planes)
