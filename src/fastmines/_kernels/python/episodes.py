"""The rewards, ends and infos of many episodes."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import Mask, Status


@dataclass
class Scorekeeper:
    """It keeps `steps` and `ended` up to date, in the arrays that it is given."""

    payoffs: NDArray[np.float64]  # the reward, by status and by whether any cell opened
    per_cell: float  # the reward for each cell that opened, besides
    limit: int  # the steps after which an episode is truncated
    steps: NDArray[np.int64]  # of each episode so far
    ended: Mask  # whether each was terminated or truncated by the last step

    def record(
        self,
        status: NDArray[np.int8],
        opened: NDArray[np.int32],
        out: tuple[NDArray[np.float64], Mask, Mask],
    ) -> None:
        """Count a step of each episode, and write its rewards, terminated and truncated to `out`.

        An episode that had ended begins anew instead, with no reward.
        """
        rewards, terminated, truncated = out
        self.steps[:] = np.where(self.ended, 0, self.steps + 1)
        earned = self.payoffs[status, np.minimum(opened, 1)] + self.per_cell * opened
        rewards[:] = np.where(self.ended, 0, earned)
        terminated[:] = (status != Status.PLAYING) & ~self.ended
        truncated[:] = self.steps >= self.limit
        self.ended[:] = terminated | truncated


def dicts_by_row(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Turn a dict of equally long lists into a list of dicts."""
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
