"""One game after another as episodes, for any library's single environment."""

import operator
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from .. import _kernels
from .._support.cells import HIDDEN, MINE, Grid, Status
from .._support.checks import brief_repr, check_index, check_int
from .._support.records import Positions, Progress, Setup
from .game import restore_game, store_game
from .task import Task

if TYPE_CHECKING:
    from .._kernels.python import GameCore

PLAYING, WON = int(Status.PLAYING), int(Status.WON)  # as looking up an enum's member is slow


class Episode:
    """All but `start` and `to_dict` need a game to have been started.

    A step is so short that each attribute and NumPy call in it shows, so it keeps them few.
    """

    game: "GameCore"
    seed: int  # of the random boards
    index: np.uint64  # of the episode, and so of its board
    opened: int  # how many cells the last step opened, or else the start
    ended: bool  # whether a step has reported the end of the game

    def __init__(self, task: Task) -> None:
        self.task, self.started = task, False
        self._payoffs: list[list[float]] = task.payoffs.tolist()
        self._cells = task.rows * task.cols

    def start(self, seed: int, index: Any, grid: object = None) -> None:
        """Start on the board with this index, or else on `grid`."""
        task, pool = self.task, self.task.restart.pool
        if grid is None and pool is None:
            game = _kernels.active.start_game(
                task.rows, task.cols, task.mines, task.first_click, task.connectivity, index, seed
            )
        else:
            index = check_index(index)
            boards = pool if grid is None and pool is not None else task.check_grid(grid)
            game = self._game_on(boards, index % len(boards.boards))
        self.opened = 0 if task.start is None else game.reveal(*task.start)
        self.game, self.seed, self.index = game, seed, np.uint64(operator.index(index))
        self.started, self.ended = True, False

    def step(self, action: object) -> float:
        """Reveal the cell ``row * cols + col``; return the reward, which is 0 after the end."""
        game, cell = self.game, check_int("action", action)
        if not 0 <= cell < self._cells:
            raise IndexError(f"action must be from 0 to {self._cells - 1}, got {brief_repr(cell)}")
        if self.ended:
            self.opened = 0
            return 0.0
        row, col = divmod(cell, self.task.cols)
        self.opened = opened = game.reveal(row, col)
        status = game.status
        self.ended = status != PLAYING
        return self._payoffs[status][opened > 0] + self.task.reward_cell * opened

    def grid(self) -> Grid | None:
        return np.equal(self.game.board, MINE).view(np.uint8) if self.game.placed else None

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form, which names no private class."""
        if not self.started:
            return {"task": self.task.to_dict(), "game": None}
        return {
            "task": self.task.to_dict(),
            "game": store_game(self.game),
            "seed": self.seed,
            "index": int(self.index),
            "ended": self.ended,
        }

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        episode = cls(Task(**stored["task"]))
        if stored["game"] is not None:
            episode.game, episode.started, episode.opened = restore_game(stored["game"]), True, 0
            episode.seed, episode.index = stored["seed"], np.uint64(stored["index"])
            episode.ended = stored["ended"]
        return episode

    def _game_on(self, pool: Positions, n: int) -> "GameCore":
        """Start on one of these boards. No game changes its board, so they can share it."""
        task, board = self.task, pool.boards[n]
        setup = Setup(task.rows, task.cols, pool.mines.item(n), "any", task.connectivity, 0, None)
        progress = Progress(True, PLAYING, pool.safe_left.item(n), 0)
        view = np.empty(board.shape, np.int8)
        view.fill(HIDDEN)  # in a third of the time of np.full
        return _kernels.active.resume_game(setup, board, view, progress)
