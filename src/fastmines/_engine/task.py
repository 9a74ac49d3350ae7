"""Minesweeper as a reinforcement-learning task: the boards, the rewards and the observations."""

import math
import numbers
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.cells import HIDDEN, MINE, Status, View
from .._support.checks import (
    brief_repr,
    check_bool,
    check_connectivity,
    check_index,
    check_int,
    check_pair,
    check_rules,
)
from .._support.records import Positions, Restart, Setup
from .encoding import PLANES, encode
from .positions import check_positions

_REWARDS = ("reward_win", "reward_loss", "reward_wasted", "reward_progress", "reward_cell")


@dataclass(eq=False)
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
    reward_cell: float = 0.0
    grids: Any = None  # once it is checked, `restart.pool` has it
    start: Any = None

    def __post_init__(self) -> None:
        pool = None if self.grids is None else self._take_pool()
        self.rows, self.cols, self.mines, self.first_click = check_rules(
            self.rows, self.cols, self.mines, self.first_click
        )
        if pool is None and self.mines == self.rows * self.cols:  # it is won before any click
            raise ValueError(
                f"mines must be from 0 to {self.mines - 1} in an environment, got {self.mines}"
            )
        self.one_hot = check_bool("one_hot", self.one_hot)
        self.connectivity = check_connectivity(self.connectivity)
        for name in _REWARDS:
            setattr(self, name, _check_reward(name, getattr(self, name)))
        if self.start is not None:
            self.start = check_pair("start", self.start, self.rows, self.cols)
        if pool is not None:
            self._check_playable(pool)
        cell = None if self.start is None else self.start[0] * self.cols + self.start[1]
        self.restart = Restart(pool, cell)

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
            return 0, 1, (PLANES, self.rows, self.cols), np.uint8
        return HIDDEN, MINE, (self.rows, self.cols), np.int8

    def observe(self, views: View) -> NDArray[Any]:
        """Return a new array for one view, or for a stack of them."""
        return encode(views, None) if self.one_hot else views.copy()

    def setup(self, seed: int, index: object, count: int = 1) -> Setup:
        """Return the setup of `count` games, on the boards from `index` on."""
        board = (self.rows, self.cols, self.mines, self.first_click, self.connectivity)
        return Setup(*board, check_index(index, count), seed)

    def check_grid(self, grid: object) -> Positions:
        """Check one grid that an episode is to play in place of its own."""
        position = check_positions(grid, None, batch=False)
        shape = position.boards.shape[1:]
        if shape != (self.rows, self.cols):
            raise ValueError(f"grid must have shape {(self.rows, self.cols)}, got {shape}")
        self._check_playable(position)
        return position

    def to_dict(self) -> dict[str, Any]:
        """Return the arguments that make this task again."""
        pool = self.restart.pool
        grids = None if pool is None else pool.boards == MINE
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        return stored | {"grids": grids, "mines": self.mines if pool is None else Task.mines}

    def _take_pool(self) -> Positions:
        """Take the size from the grids. A size other than the default must agree with them."""
        pool = check_positions(self.grids, None, batch=True)
        _, rows, cols = pool.boards.shape
        for name, found in {
            "rows": {rows},
            "cols": {cols},
            "mines": {*pool.mines.tolist()},
        }.items():
            asked = check_int(name, getattr(self, name))
            if asked != getattr(Task, name) and {asked} != found:
                raise ValueError(f"{name}={brief_repr(asked)} does not fit grids: leave it out")
        self.rows, self.cols, self.mines, self.grids = rows, cols, 0, None
        return pool

    def _check_playable(self, positions: Positions) -> None:
        """Refuse a grid on which an episode could have nothing to learn from."""
        faults = {"has no safe cell": positions.safe_left == 0}
        if self.start is not None:
            faults[f"has a mine at start {self.start}"] = positions.boards[:, *self.start] == MINE
        for fault, found in faults.items():
            if found.any():
                name = f"grids[{found.argmax()}]" if positions.is_batch else "the grid"
                raise ValueError(f"{name} {fault}")


def _check_reward(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, got {brief_repr(value)}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, got {brief_repr(value)}")
    return float(value)
