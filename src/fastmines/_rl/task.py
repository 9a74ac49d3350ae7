"""Minesweeper as a reinforcement-learning task: the boards, the rewards and the observations."""

import copy
import math
import numbers
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._engine.encoding import PLANES, encode
from .._engine.positions import check_positions
from .._support.cells import HIDDEN, HOLE, MINE, Status, View
from .._support.checks import (
    brief_repr,
    check_bool,
    check_choice,
    check_int,
    check_pair,
    check_positive,
)
from .._support.records import Blanks, EpisodeRules, Setup
from .._support.rules import CLEAR_SIDES, check_connectivity
from .._support.shapes import Shape, claimed_shape
from .._support.topology import PLANE, restore_topology, with_holes
from .._support.topology_array import attach, topology_of
from .sizes import (
    check_size,
    check_sizes,
    frame_around,
    framed_positions,
    framed_view,
    has_mixed_shapes,
    random_blanks,
    shapes_within,
)

_BEGINNER = {"rows": 9, "cols": 9, "mines": 10}
_REWARDS = ("reward_win", "reward_loss", "reward_wasted", "reward_progress")
_NO_LIMIT = 2**63 - 1


@dataclass(eq=False)
class Task:
    """The settings that every environment shares, checked on entry. `MinesweeperEnv` lists them."""

    rows: Any = None  # once they are checked, this and the next are those of an observation
    cols: Any = None
    mines: Any = None  # it stays None beside `sizes` or a pool, whose boards may differ in it
    first_click: Any = None
    connectivity: Any = 8
    one_hot: bool = False
    reward_win: float = 1.0
    reward_loss: float = -1.0
    reward_progress: float = 0.0
    reward_wasted: float = -0.1
    reward_cell: Any = "share"
    max_wasted: Any = "cells"
    grids: Any = None  # once they are checked, `blanks` has them
    start: Any = None
    sizes: Any = None
    topology: Any = None

    def __post_init__(self) -> None:
        self.topology = topology_of(self.topology, self.grids)
        self.blanks = self._take_random() if self.grids is None else self._take_pool()
        self.one_hot = check_bool("one_hot", self.one_hot)
        self.connectivity = check_connectivity(self.connectivity, self.topology)
        for name in _REWARDS:
            setattr(self, name, _check_reward(name, getattr(self, name)))
        if isinstance(self.reward_cell, str):
            self.reward_cell = check_choice("reward_cell", self.reward_cell, ["share"])
        else:
            self.reward_cell = _check_reward("reward_cell", self.reward_cell)
        if isinstance(self.max_wasted, str):
            self.max_wasted = check_choice("max_wasted", self.max_wasted, ["cells"])
        elif self.max_wasted is not None:
            self.max_wasted = check_positive("max_wasted", self.max_wasted)
        if self.start is not None:
            self.start = check_pair("start", self.start, self.rows, self.cols)
        self._check_playable(self.blanks)

    @property
    def has_pool(self) -> bool:
        return self.blanks.boards is not None

    @property
    def may_have_holes(self) -> bool:
        return self.sizes is not None or bool(self.blanks.present.min() < self.rows * self.cols)

    @property
    def observation_box(self) -> tuple[int, int, tuple[int, ...], type[np.integer[Any]]]:
        """The least and the greatest value of an observation, its shape and its dtype."""
        if self.one_hot:
            return 0, 1, (PLANES, self.rows, self.cols), np.uint8
        return HOLE if self.may_have_holes else HIDDEN, MINE, (self.rows, self.cols), np.int8

    def with_sizes(self, sizes: object) -> Self:
        """Return the task with other sizes, in observations of the same shape."""
        if self.sizes is None:
            raise ValueError("set_sizes needs an environment that was made with sizes=")
        task = copy.copy(self)
        task.sizes = check_sizes(sizes, self.first_click, self.topology)
        task.blanks = random_blanks(task.sizes, (self.rows, self.cols), self.topology)
        task._check_playable(task.blanks)
        return task

    def encode(self, views: View) -> NDArray[Any]:
        """Return the observation of one view or of a stack, which may share its memory."""
        observation = encode(views, None) if self.one_hot else views
        return observation if self.topology is PLANE else attach(observation, self.topology)

    def setup(self, seed: int) -> Setup:
        """Return the setup of the games on one seed's boards."""
        board = self.rows, self.cols, self.mines or 0
        return Setup(*board, self.first_click, self.connectivity, 0, seed, self.topology)

    def rules(self, max_steps: int | None) -> EpisodeRules:
        """Return the task in the form that the kernels take."""
        payoffs = np.empty((len(Status), 2))
        payoffs[Status.PLAYING] = self.reward_wasted, self.reward_progress
        payoffs[Status.WON], payoffs[Status.LOST] = self.reward_win, self.reward_loss
        per_cell = None if self.reward_cell == "share" else self.reward_cell
        if per_cell is None:  # A game that its start has won returns what any other win does.
            payoffs[Status.WON, 0] += 1
        start = None if self.start is None else self.start[0] * self.cols + self.start[1]
        max_wasted = self.rows * self.cols if self.max_wasted == "cells" else self.max_wasted
        limits = (min(limit or _NO_LIMIT, _NO_LIMIT) for limit in (max_steps, max_wasted))
        reports_mines = self.sizes is not None or len(self.blanks.views) > 1
        reports_mines |= bool(np.ptp(self.blanks.mines))
        return EpisodeRules(self.blanks, reports_mines, start, payoffs, per_cell, *limits)

    def check_grid(self, grid: object) -> Blanks | None:
        """Check the grid, if any, that an episode is to play in place of its own."""
        if grid is None:
            return None
        if len(shape := claimed_shape(grid)) == 2:  # A huge one is refused before it is copied.
            self._check_shape(shape, self.may_have_holes)
        topology = topology_of(None, grid)
        # An environment of mixed sizes hands out its grids with the padding as holes.
        has_padding = topology.holes is not None and with_holes(topology, None) == self.topology
        if not (has_padding and self.may_have_holes):
            topology = topology_of(self.topology, grid)
        if self.may_have_holes and not has_padding:
            position = framed_positions([grid], (self.rows, self.cols), topology)
        else:
            position = check_positions(grid, None, batch=False, topology=topology)
            self._check_shape(position.boards.shape[1:], may_pad=False)
        self._check_playable(blank := Blanks.of(position), name="the grid")
        return blank

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form: the arguments, with the pool as bytes."""
        views, _, _, boards = self.blanks
        stored = {field.name: getattr(self, field.name) for field in fields(self)}
        stored["topology"] = None if self.topology is PLANE else self.topology.__getstate__()
        if boards is not None:
            stored["grids"] = (boards == MINE).tobytes()
            if len(views) > 1:
                stored["shapes"] = shapes_within(views)
        return stored

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        settings, frame = dict(stored), (stored["rows"], stored["cols"])
        topology, shapes = settings.pop("topology", None), settings.pop("shapes", None)
        settings["topology"] = PLANE if topology is None else restore_topology(topology)
        if stored["grids"] is not None:
            grids: Any = np.frombuffer(stored["grids"], np.uint8).reshape(-1, *frame)
            if shapes is not None:
                grids = [grid[:r, :c] for grid, (r, c) in zip(grids, shapes, strict=True)]
            settings.update(grids=grids, rows=None, cols=None)
        elif stored.get("sizes") is not None:  # They may have shrunk within the observations.
            settings.update(sizes=[(*frame, 0)], rows=None, cols=None)
            return cls(**settings).with_sizes(stored["sizes"])
        return cls(**settings)

    def _check_shape(self, shape: Shape, may_pad: bool) -> None:
        if may_pad:
            framed_view(shape[0], shape[1], (self.rows, self.cols), self.topology)
        elif shape != (self.rows, self.cols):
            raise ValueError(f"grid must have shape {(self.rows, self.cols)}, got {shape}")

    def _take_random(self) -> Blanks:
        if self.first_click is None:
            self.first_click = "safe"
        asked = {name: value for name in _BEGINNER if (value := getattr(self, name)) is not None}
        if self.sizes is None:
            size = check_size([*(_BEGINNER | asked).values()], self.first_click, self.topology)
            self.rows, self.cols, self.mines = size
            return random_blanks([size], size[:2], self.topology)
        if asked:
            raise ValueError(f"give sizes or {' and '.join(asked)}, not both")
        self.sizes = check_sizes(self.sizes, self.first_click, self.topology)
        self.rows, self.cols = frame_around(self.sizes)
        return random_blanks(self.sizes, (self.rows, self.cols), self.topology)

    def _take_pool(self) -> Blanks:
        """Take the board from the grids. Whatever was said of it besides must be true of them."""
        if self.sizes is not None:
            raise ValueError("give sizes or grids, not both: the grids may have any sizes")
        if has_mixed_shapes(self.grids):
            shapes = np.array([claimed_shape(grid) for grid in self.grids])
            pool = framed_positions(self.grids, frame_around(shapes.tolist()), self.topology)
        else:
            pool = check_positions(self.grids, None, batch=True, topology=self.topology)
            shapes = np.array([pool.boards.shape[1:]])
        for name, found in zip(_BEGINNER, (*shapes.T, pool.mines), strict=True):
            asked = getattr(self, name)
            if asked is not None and np.any(check_int(name, asked) != found):
                raise ValueError(f"{name}={brief_repr(asked)} does not fit grids: leave it out")
        asked = self.first_click
        if asked is not None and check_choice("first_click", asked, CLEAR_SIDES) != "any":
            raise ValueError(
                f"first_click={asked!r} does not fit grids, whose mines cannot move: leave it "
                "out, and give start=(row, col) for a cell that is safe in all of them"
            )
        _, self.rows, self.cols = pool.boards.shape
        self.mines, self.first_click, self.grids = None, "any", None
        return Blanks.of(pool)

    def _check_playable(self, blanks: Blanks, name: str | None = None) -> None:
        """Refuse a board on which an episode could have nothing to learn from."""
        faults = {"has no safe cell": blanks.present == blanks.mines}
        if self.start is not None:
            faults[f"has no cell at start {self.start}"] = blanks.views[:, *self.start] == HOLE
            if blanks.boards is not None:
                faults[f"has a mine at start {self.start}"] = blanks.boards[:, *self.start] == MINE
        listed = "grids" if self.has_pool else "sizes" if self.sizes else None
        for fault, found in faults.items():
            if found.any():
                which = f"{listed}[{found.argmax()}]" if listed else "the board"
                raise ValueError(f"{name or which} {fault}")


def _check_reward(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, got {brief_repr(value)}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, got {brief_repr(value)}")
    return float(value)


SETTINGS = tuple(field.name for field in fields(Task))
