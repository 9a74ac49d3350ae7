"""Minesweeper as a reinforcement-learning task: the boards, the rewards and the observations."""

import math
import numbers
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._engine.encoding import PLANES, encode
from .._engine.positions import check_positions
from .._support.cells import HIDDEN, MINE, Status, View
from .._support.checks import (
    CLEAR_SIDES,
    brief_repr,
    check_bool,
    check_choice,
    check_connectivity,
    check_int,
    check_pair,
    check_positive,
    check_rules,
)
from .._support.records import EpisodeRules, Positions, Setup
from .._support.shapes import Shape, claimed_shape

_BEGINNER = {"rows": 9, "cols": 9, "mines": 10, "first_click": "safe"}
_REWARDS = ("reward_win", "reward_loss", "reward_wasted", "reward_progress", "reward_cell")
_NO_LIMIT = 2**63 - 1


@dataclass(eq=False)
class Task:
    """The settings that every environment shares, checked on entry. `MinesweeperEnv` lists them."""

    rows: Any = None
    cols: Any = None
    mines: Any = None  # it stays None beside a pool, whose grids may differ in it
    first_click: Any = None
    connectivity: Any = 8
    one_hot: bool = False
    reward_win: float = 1.0
    reward_loss: float = -1.0
    reward_progress: float = 0.1
    reward_wasted: float = -0.1
    reward_cell: float = 0.0
    max_wasted: Any = "cells"
    grids: Any = None  # once they are checked, `pool` has them
    start: Any = None

    def __post_init__(self) -> None:
        self.pool: Positions | None = None
        if self.grids is None:
            self._check_board()
        else:
            self._take_pool(check_positions(self.grids, None, batch=True))
        self.one_hot = check_bool("one_hot", self.one_hot)
        self.connectivity = check_connectivity(self.connectivity)
        for name in _REWARDS:
            setattr(self, name, _check_reward(name, getattr(self, name)))
        if isinstance(self.max_wasted, str):
            self.max_wasted = check_choice("max_wasted", self.max_wasted, ["cells"])
        elif self.max_wasted is not None:
            self.max_wasted = check_positive("max_wasted", self.max_wasted)
        if self.start is not None:
            self.start = check_pair("start", self.start, self.rows, self.cols)
        if self.pool is not None:
            self._check_playable(self.pool)

    @property
    def observation_box(self) -> tuple[int, int, tuple[int, ...], type[np.integer[Any]]]:
        """The least and the greatest value of an observation, its shape and its dtype."""
        if self.one_hot:
            return 0, 1, (PLANES, self.rows, self.cols), np.uint8
        return HIDDEN, MINE, (self.rows, self.cols), np.int8

    def encode(self, views: View) -> NDArray[Any]:
        """Return the observation of one view or of a stack, which may be the array itself."""
        return encode(views, None) if self.one_hot else views

    def setup(self, seed: int) -> Setup:
        """Return the setup of the games on one seed's boards."""
        mines = self.mines or 0
        return Setup(self.rows, self.cols, mines, self.first_click, self.connectivity, 0, seed)

    def rules(self, max_steps: int | None) -> EpisodeRules:
        """Return the task in the form that the kernels take."""
        payoffs = np.empty((len(Status), 2))
        payoffs[Status.PLAYING] = self.reward_wasted, self.reward_progress
        payoffs[Status.WON], payoffs[Status.LOST] = self.reward_win, self.reward_loss
        start = None if self.start is None else self.start[0] * self.cols + self.start[1]
        max_wasted = self.rows * self.cols if self.max_wasted == "cells" else self.max_wasted
        limits = (min(limit or _NO_LIMIT, _NO_LIMIT) for limit in (max_steps, max_wasted))
        return EpisodeRules(self.pool, start, payoffs, self.reward_cell, *limits)

    def check_grid(self, grid: object) -> Positions:
        """Check one grid that an episode is to play in place of its own."""
        if len(shape := claimed_shape(grid)) == 2:  # A huge one is refused before it is copied.
            self._check_shape(shape)
        position = check_positions(grid, None, batch=False)
        self._check_shape(position.boards.shape[1:])
        self._check_playable(position)
        return position

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form: the arguments, with the pool as bytes."""
        grids = None if self.pool is None else (self.pool.boards == MINE).tobytes()
        return {field.name: getattr(self, field.name) for field in fields(self)} | {"grids": grids}

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        grids = stored["grids"]
        if grids is not None:
            grids = np.frombuffer(grids, np.uint8).reshape(-1, stored["rows"], stored["cols"])
        return cls(**stored | {"grids": grids})

    def _check_shape(self, shape: Shape) -> None:
        if shape != (self.rows, self.cols):
            raise ValueError(f"grid must have shape {(self.rows, self.cols)}, got {shape}")

    def _check_board(self) -> None:
        asked = (
            default if getattr(self, name) is None else getattr(self, name)
            for name, default in _BEGINNER.items()
        )
        self.rows, self.cols, self.mines, self.first_click = check_rules(*asked)
        if self.mines == self.rows * self.cols:  # Such a game is won before any click.
            raise ValueError(
                f"mines must be from 0 to {self.mines - 1} in an environment, got {self.mines}"
            )

    def _take_pool(self, pool: Positions) -> None:
        """Take the board from the grids. Whatever was said of it besides must be true of them."""
        _, rows, cols = pool.boards.shape
        for name, found in {"rows": rows, "cols": cols, "mines": pool.mines}.items():
            asked = getattr(self, name)
            if asked is not None and np.any(check_int(name, asked) != found):
                raise ValueError(f"{name}={brief_repr(asked)} does not fit grids: leave it out")
        asked = self.first_click
        if asked is not None and check_choice("first_click", asked, CLEAR_SIDES) != "any":
            raise ValueError(
                f"first_click={asked!r} does not fit grids, whose mines cannot move: leave it "
                "out, and give start=(row, col) for a cell that is safe in all of them"
            )
        self.rows, self.cols, self.mines, self.first_click = rows, cols, None, "any"
        self.pool, self.grids = pool, None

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


SETTINGS = tuple(field.name for field in fields(Task))
