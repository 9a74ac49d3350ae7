"""Many games as episodes, with rewards, truncation and autoreset, for any library's vector API."""

from enum import Enum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.cells import HIDDEN, Grid, Mask, Status, View
from .._support.checks import check_int, check_positive
from .._support.parallel import check_workers
from .batch_state import BatchState
from .task import Task

# As arrays, which NumPy need not convert on each step.
_WON, _HIDDEN = np.array(Status.WON, np.int8), np.array(HIDDEN, np.int8)
_NO_LIMIT = 2**63 - 1


class Autoreset(Enum):
    """When a finished game is replaced. The values are Gymnasium's, and are stored."""

    NEXT_STEP = "NextStep"  # whose action for that game is ignored
    SAME_STEP = "SameStep"
    DISABLED = "Disabled"


class Report(NamedTuple):
    """Where each game stands, in arrays that later steps do not change."""

    action_masks: Mask
    won: Mask
    indices: NDArray[np.uint64]
    opened: NDArray[np.int32]  # by the last step, or by the start of an episode that has had none


class Ending(NamedTuple):
    """The last of the episodes that a step ended and at once replaced."""

    which: Mask
    observations: NDArray[Any]  # of those games alone
    report: Report  # on all the games, before the replacement


class Step(NamedTuple):
    rewards: NDArray[np.float64]
    terminated: Mask
    truncated: Mask
    ending: Ending | None


class Episodes:
    """Many games, each followed by another. Slot ``k`` plays boards ``k``, ``k + size`` and so on.

    All but `start` and `to_dict` need the games to have been started.
    """

    games: BatchState

    def __init__(
        self, task: Task, size: int, autoreset: Autoreset, max_steps: object, workers: object
    ) -> None:
        self.task, self.size, self.autoreset, self.started = task, size, autoreset, False
        self.max_steps = _NO_LIMIT
        if max_steps is not None:
            self.max_steps = min(check_positive("max_episode_steps", max_steps), _NO_LIMIT)
        check_workers(workers)
        self.workers = check_int("workers", workers)
        self.steps = np.zeros(size, np.int64)  # of each episode so far
        self.ended = np.zeros(size, np.bool_)  # whether each is over, and not yet replaced
        self._scorekeeper = _kernels.active.Scorekeeper(
            task.payoffs, task.reward_cell, self.max_steps, self.steps, self.ended
        )

    @property
    def seed(self) -> int:
        return self.games.setup.seed or 0

    @property
    def views(self) -> View:
        return self.games.arrays.views

    def start(self, seed: int, index: object) -> None:
        """Start every game, on the boards from `index` on."""
        setup = self.task.setup(seed, index, self.size)
        self.games = BatchState.start(self.size, setup, self.workers, self.task.restart)
        self.steps[:], self.ended[:], self.started = 0, False, True

    def restart(self, chosen: Mask) -> None:
        """Start the chosen games on their next boards."""
        self.games.restart(chosen)
        self.steps[chosen], self.ended[chosen] = 0, False

    def step(self, actions: object) -> Step:
        """Reveal a cell in each game. An action off the board refuses the whole step."""
        games, size, ending = self.games, self.size, None
        games.click(actions)
        if self.autoreset is Autoreset.NEXT_STEP:
            games.restart(self.ended)  # which undoes any click on a game that had ended
        outcome = np.empty(size), np.empty(size, np.bool_), np.empty(size, np.bool_)
        self._scorekeeper.record(games.arrays.status, games.arrays.opened, outcome)
        if self.autoreset is Autoreset.SAME_STEP and np.count_nonzero(self.ended):
            which = self.ended.copy()
            ending = Ending(which, self.task.observe(self.views.compress(which, 0)), self.report())
            self.restart(which)
        return Step(*outcome, ending)

    def observe(self) -> NDArray[Any]:
        return self.task.observe(self.views)

    def action_masks(self) -> Mask:
        hidden: Mask = self.views.reshape(self.size, -1) == _HIDDEN
        return hidden

    def grid_of_each(self) -> list[Grid | None]:
        """Return what `Episode.grid` would for each game."""
        pairs = zip(self.games.grids(), self.games.placed(), strict=True)
        return [grid if placed else None for grid, placed in pairs]

    def report(self) -> Report:
        arrays = self.games.arrays
        return Report(
            self.action_masks(), arrays.status == _WON, arrays.indices.copy(), arrays.opened.copy()
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form, which names no private class."""
        return {
            "task": self.task.to_dict(),
            "autoreset": self.autoreset.value,
            "max_steps": self.max_steps,
            "workers": self.workers,
            "games": self.games.to_dict() if self.started else None,
            "steps": self.steps.tolist(),
            "ended": self.ended.tolist(),
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        task, autoreset = Task(**stored["task"]), Autoreset(stored["autoreset"])
        size = len(stored["steps"])
        episodes = cls(task, size, autoreset, stored["max_steps"], stored["workers"])
        episodes.steps[:], episodes.ended[:] = stored["steps"], stored["ended"]
        if stored["games"] is not None:
            episodes.games = BatchState.from_dict(stored["games"], task.restart)
            episodes.started = True
            if episodes.views.shape != (size, task.rows, task.cols):
                raise ValueError("cannot restore these episodes: their games have another shape")
        return episodes
