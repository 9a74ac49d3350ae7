"""Observations and masks in arrays that every step reuses."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._engine.encoding import PLANES
from .._support.arrays import allocate, read_only
from .._support.records import GameArrays, Tallies


class Buffers:
    """They are read-only to the caller, as a step writes only what it has changed."""

    def __init__(self, games: GameArrays, tallies: Tallies, one_hot: bool) -> None:
        size, rows, cols = games.views.shape
        masks = allocate((size, rows * cols), np.bool_)
        planes = allocate((size, PLANES, rows, cols)) if one_hot else None
        self._observer = _kernels.active.Observer(
            games.views, games.opened, tallies.steps, masks, planes
        )
        self._arrays = read_only(games.views if planes is None else planes), read_only(masks)
        self._changes_missed = 1

    def expect_change(self) -> None:
        """Note that the games are about to change. Ctrl-C may keep `update` from following."""
        self._changes_missed += 1

    def update(self, clicked: NDArray[np.int64] | None) -> tuple[NDArray[Any], NDArray[Any]]:
        """Return the observations and the masks. `clicked` has the cells of a step, if it was."""
        self._observer.update(clicked if self._changes_missed == 1 else None)
        self._changes_missed = 0
        return self._arrays
