"""The episode statistics of Stable-Baselines3's `Monitor`, kept for all the games at once."""

import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _kernels


class EpisodeTotals:
    """The return and the length of each game's episode so far."""

    def __init__(self, size: int) -> None:
        self.returns, self.lengths = np.zeros(size), np.zeros(size, np.int64)
        self.began = time.time()

    def clear(self) -> None:
        self.returns[:], self.lengths[:] = 0, 0

    def add(self, rewards: NDArray[np.float64]) -> None:
        self.returns += rewards
        self.lengths += 1

    def finish(self, games: NDArray[np.intp]) -> list[dict[str, Any]]:
        """Return ``info["episode"]`` for each of these games, and begin their next episodes."""
        totals = {
            "r": self.returns[games].round(6).tolist(),
            "l": self.lengths[games].tolist(),
            "t": [round(time.time() - self.began, 6)] * len(games),
        }
        self.returns[games], self.lengths[games] = 0, 0
        return _kernels.active.dicts_by_row(totals)

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> "EpisodeTotals":
        totals = cls(0)
        vars(totals).update(stored)
        return totals
