"""Games as episodes, with rewards, truncation and autoreset, for any library's environments."""

import operator
from enum import Enum
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.cells import HIDDEN, Mask, Status, View
from .._support.checks import brief_repr, check_int, check_positive
from .._support.parallel import check_workers
from .batch_state import BatchState
from .game import restore_game, store_game
from .task import Task

if TYPE_CHECKING:
    from .._kernels.python import GameCore

PLAYING, WON = int(Status.PLAYING), int(Status.WON)  # as looking up an enum's member is slow
_WON, _HIDDEN = np.array(WON, np.int8), np.array(HIDDEN, np.int8)  # which NumPy need not convert
_NO_LIMIT = 2**63 - 1


class Episode:
    """One game after another. All but `start` and `to_dict` need a game to have been started.

    A step is so short that each attribute and NumPy call in it shows, so it keeps them few.
    """

    game: "GameCore"
    seed: int
    index: np.uint64  # of its board

    def __init__(self, task: Task) -> None:
        self.task, self.started = task, False
        self._payoffs: list[list[float]] = task.payoffs.tolist()
        self._cells = task.rows * task.cols

    def start(self, seed: int, index: Any) -> None:
        task = self.task
        game = _kernels.active.start_game(
            task.rows, task.cols, task.mines, task.first_click, task.connectivity, index, seed
        )
        self._set_game(game, seed, operator.index(index))

    def step(self, action: object) -> float:
        """Reveal the cell ``row * cols + col``; return the reward, which is 0 after the end."""
        game, cell = self.game, check_int("action", action)
        if not 0 <= cell < self._cells:
            last = self._cells - 1
            raise IndexError(f"action must be from 0 to {last}, got {brief_repr(cell)}")
        if game.status != PLAYING:
            return 0.0
        row, col = divmod(cell, self.task.cols)
        opened = game.reveal(row, col)
        return self._payoffs[game.status][opened > 0]

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form, which names no private class."""
        return {
            "task": self.task.to_dict(),
            "game": store_game(self.game) if self.started else None,
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        episode = cls(Task(**stored["task"]))
        if stored["game"] is not None:
            game = restore_game(stored["game"])
            episode._set_game(game, game.setup.seed or 0, game.setup.index)
        return episode

    def _set_game(self, game: "GameCore", seed: int, index: int) -> None:
        self.game, self.seed, self.index, self.started = game, seed, np.uint64(index), True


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
            task.payoffs, self.max_steps, self.steps, self.ended
        )

    @property
    def seed(self) -> int:
        return self.games.setup.seed or 0

    @property
    def views(self) -> View:
        return self.games.arrays.views

    def start(self, seed: int, index: object) -> None:
        """Start every game, on the seed's boards from `index` on."""
        setup = self.task.setup(seed, index, self.size)
        self.games, self.started = BatchState.start(self.size, setup, self.workers), True
        self.steps[:], self.ended[:] = 0, False

    def restart(self, chosen: Mask) -> None:
        """Start the chosen games on their next boards."""
        self.games.restart(chosen)
        self.steps[chosen], self.ended[chosen] = 0, False

    def step(self, actions: object) -> Step:
        """Reveal a cell in each game. An action off the board refuses the whole step."""
        games, size, ending = self.games, self.size, None
        opened = games.click(actions)
        if self.autoreset is Autoreset.NEXT_STEP:
            games.restart(self.ended)  # which undoes any click on a game that had ended
        outcome = np.empty(size), np.empty(size, np.bool_), np.empty(size, np.bool_)
        self._scorekeeper.record(games.arrays.status, opened, outcome)
        if self.autoreset is Autoreset.SAME_STEP and self.ended.any():
            which = self.ended.copy()
            ending = Ending(which, self.task.observe(self.views[which]), self.report())
            self.restart(which)
        return Step(*outcome, ending)

    def observe(self) -> NDArray[Any]:
        return self.task.observe(self.views)

    def action_masks(self) -> Mask:
        hidden: Mask = self.views.reshape(self.size, -1) == _HIDDEN
        return hidden

    def report(self) -> Report:
        arrays = self.games.arrays
        return Report(self.action_masks(), arrays.status == _WON, arrays.indices.copy())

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
            episodes.games, episodes.started = BatchState.from_dict(stored["games"]), True
            if episodes.games.size != size:
                raise ValueError(f"cannot restore {size} episodes of {episodes.games.size} games")
        return episodes
