"""Many games in a struct of arrays, with a click or a restart in each."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import HIDDEN, Status
from ..._support.records import GameArrays, Setup
from .rules import GameState, reveal


class BatchCore:
    """The arrays of a `GameArrays`, with the moves on them."""

    def __init__(self, arrays: GameArrays, setup: Setup) -> None:
        self._arrays, self._setup = arrays, setup
        self._safe_cells = setup.rows * setup.cols - setup.mines

    def step(
        self, cells: NDArray[np.int64], opened: NDArray[np.int32], start: int, stop: int
    ) -> None:
        """In games `start` to `stop`, reveal `cells[k]` and write how many cells opened."""
        boards, views, indices, status, safe_left = self._arrays
        for k in range(start, stop):
            placed = safe_left[k] < self._safe_cells  # by the first click
            game = GameState(
                boards[k], views[k], int(indices[k]), placed, int(status[k]), int(safe_left[k])
            )
            opened[k] = reveal(self._setup, game, int(cells[k]))
            status[k], safe_left[k] = game.status, game.safe_left

    def restart(self, chosen: NDArray[np.bool_], start: int, stride: int) -> bool:
        """Start game `start + k` afresh if `chosen[k]`, `stride` boards further on.

        Return False, having changed no game, if one has no such board.
        """
        _, views, indices, status, safe_left = self._arrays
        games = start + np.flatnonzero(chosen)
        if int(indices[games].max(initial=0)) + stride >= 2**64:
            return False
        views[games] = HIDDEN
        indices[games] += np.uint64(stride)
        status[games] = Status.PLAYING if self._safe_cells else Status.WON
        safe_left[games] = self._safe_cells
        return True
