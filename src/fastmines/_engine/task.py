"""Minesweeper as a reinforcement-learning task: the board, the rewards and the observations."""

import math
import numbers
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.cells import HIDDEN, MINE, Status, View
from .._support.checks import brief_repr, check_bool, check_connectivity, check_index, check_rules
from .._support.records import Setup

_PLANES = np.array([*range(MINE + 1), HIDDEN], np.int8).reshape(-1, 1, 1)


@dataclass
class Task:
    """The settings that every environment shares, checked on entry. `MinesweeperEnv` lists them."""

    rows: Any = 9
    cols: Any = 9
    mines: Any = 10
    first_click: str = "safe"
    connectivity: Any = 8
    one_hot: bool = False
    reward_win: float = 1.0
    reward_loss: float = -1.0
    reward_progress: float = 0.1
    reward_wasted: float = -0.1

    def __post_init__(self) -> None:
        rows, cols, mines, self.first_click = check_rules(
            self.rows, self.cols, self.mines, self.first_click
        )
        if mines == rows * cols:  # such a game is won before its first step
            raise ValueError(f"mines must be from 0 to {mines - 1} in an environment, got {mines}")
        self.rows, self.cols, self.mines = rows, cols, mines
        self.one_hot = check_bool("one_hot", self.one_hot)
        self.connectivity = check_connectivity(self.connectivity)
        for name in ("reward_win", "reward_loss", "reward_wasted", "reward_progress"):
            setattr(self, name, _check_reward(name, getattr(self, name)))

    @cached_property
    def payoffs(self) -> NDArray[np.float64]:
        """The reward for a click, by the status after it and by whether it opened any cell."""
        payoffs = np.empty((len(Status), 2))
        payoffs[Status.PLAYING] = self.reward_wasted, self.reward_progress
        payoffs[Status.WON], payoffs[Status.LOST] = self.reward_win, self.reward_loss
        return payoffs

    @property
    def observation_box(self) -> tuple[int, int, tuple[int, ...], type[np.integer[Any]]]:
        """The least and the greatest value of an observation, its shape and its dtype."""
        if self.one_hot:
            return 0, 1, (len(_PLANES), self.rows, self.cols), np.uint8
        return HIDDEN, MINE, (self.rows, self.cols), np.int8

    def observe(self, views: View) -> NDArray[Any]:
        """Return a new array for one view, or for a stack of them."""
        if self.one_hot:
            return np.equal(views[..., None, :, :], _PLANES).view(np.uint8)
        return views.copy()

    def setup(self, seed: int, index: object, count: int = 1) -> Setup:
        """Return the setup of `count` games, on the seed's boards from `index` on."""
        board = (self.rows, self.cols, self.mines, self.first_click, self.connectivity)
        return Setup(*board, check_index(index, count), seed)

    def to_dict(self) -> dict[str, Any]:
        """Return the arguments that make this task again."""
        return asdict(self)


def _check_reward(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, got {brief_repr(value)}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, got {brief_repr(value)}")
    return float(value)
