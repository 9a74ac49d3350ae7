"""How often a strategy wins, and whether one wins more than another."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from statistics import NormalDist
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _kernels as engine_kernels
from .._engine.game import Game
from .._engine.shards import Counts, check_runner
from .._support.cells import HIDDEN, Cell, Status, View
from .._support.checks import (
    CLEAR_SIDES,
    check_choice,
    check_index,
    check_pair,
    check_positive,
    check_rules,
)
from .._support.interrupt import checkpoint
from .._support.seed import Seed, resolve_seed
from . import _kernels
from ._kernels.policy import STRATEGIES, Heuristic
from ._limits import MAX_WORK, check_max_work, check_size
from ._views import Move

if TYPE_CHECKING:
    from concurrent.futures import Executor

Chooser: TypeAlias = Callable[[View, int], Cell | Move]
Strategy: TypeAlias = str | Chooser

_CHUNK_CELLS = 8192  # 17 expert games, some milliseconds
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class WinRate:
    """The result of `win_rate`.

    Attributes
    ----------
    wins, games : int
    rate : float
        ``wins / games``.
    interval : (float, float)
        Wilson's 95% interval for the rate.
    seed : int
        The integer that was used.
    """

    __module__ = "fastmines.solver"

    wins: int
    games: int
    rate: float
    interval: tuple[float, float]
    seed: int


@dataclass(frozen=True)
class Comparison:
    """The result of `compare`.

    Attributes
    ----------
    first, second : WinRate
    difference : float
        The first rate less the second.
    interval : (float, float)
        Agresti and Min's 95% interval for the difference of paired rates.
    seed : int
        The integer that was used.
    """

    __module__ = "fastmines.solver"

    first: WinRate
    second: WinRate
    difference: float
    interval: tuple[float, float]
    seed: int


def win_rate(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    games: SupportsIndex,
    *,
    seed: Seed = None,
    index: SupportsIndex = 0,
    first_click: str = "safe",
    start: Cell = (0, 0),
    strategy: Strategy = "best",
    workers: SupportsIndex = 1,
    executor: "Executor | None" = None,
    progress: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> WinRate:
    """Play many games with a strategy. Game ``k`` is ``Game(..., index=index + k)``.

    Parameters
    ----------
    rows, cols, mines, seed, index, first_click
        As for `fastmines.Game`.
    games : int
        How many.
    start : (row, col), default (0, 0)
        The first click of every game.
    strategy : {"best", "safest"} or callable, default "best"
        As for `best_move`, or your own ``strategy(view, mines)``, which returns a hidden
        cell as ``(row, col)`` or a `Move`. For an executor it must pickle.
    workers, executor, progress
        As for `fastmines.sample_stats`.
    max_work : int, default 10,000,000
        As for `probabilities`, for each position.

    Returns
    -------
    WinRate

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.win_rate(2, 2, 1, 300, seed=1, strategy="safest").wins
    106
    """
    (losses, wins), seed = _play_all(
        [strategy], rows, cols, mines, games, seed, index, first_click, start,
        workers, executor, progress, max_work,
    )  # fmt: skip
    return _wilson(wins, wins + losses, seed)


def compare(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    games: SupportsIndex,
    first: Strategy,
    second: Strategy,
    *,
    seed: Seed = None,
    index: SupportsIndex = 0,
    first_click: str = "safe",
    start: Cell = (0, 0),
    workers: SupportsIndex = 1,
    executor: "Executor | None" = None,
    progress: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> Comparison:
    """Play two strategies on the same boards, which shows a difference in far fewer games.

    Parameters
    ----------
    first, second : {"best", "safest"} or callable
        The strategies.
    rows, cols, mines, games, seed, index, first_click, start, workers, executor, progress, max_work
        As for `win_rate`.

    Returns
    -------
    Comparison

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.compare(2, 2, 1, 300, "best", "safest", seed=1).difference
    0.0
    """
    (neither, only_second, only_first, both), seed = _play_all(
        [first, second], rows, cols, mines, games, seed, index, first_click, start,
        workers, executor, progress, max_work,
    )  # fmt: skip
    games, lead = neither + only_second + only_first + both, only_first - only_second
    padded = games + 2  # half a game more of each kind keeps the interval honest near 0
    margin = _Z * math.sqrt(only_first + only_second + 1 - lead**2 / padded)
    return Comparison(
        _wilson(only_first + both, games, seed),
        _wilson(only_second + both, games, seed),
        lead / games,
        (max((lead - margin) / padded, -1.0), min((lead + margin) / padded, 1.0)),
        seed,
    )


def _wilson(wins: int, games: int, seed: int) -> WinRate:
    centre, margin = wins + _Z**2 / 2, _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = ((centre + side * margin) / (games + _Z**2) for side in (-1, 1))
    interval = (low if wins else 0.0, high if wins < games else 1.0)
    return WinRate(wins, games, wins / games, interval, seed)


@dataclass(frozen=True)
class _Match:
    """Checked arguments, in a form that can go to another process."""

    rows: int
    cols: int
    mines: int
    first_click: str
    start: tuple[int, int]
    max_work: int
    seed: int

    def tally(self, players: list[Heuristic | Chooser], indices: range) -> Counts:
        """Count the games by who won them, a bit for each player."""
        outcomes = np.zeros(len(indices), np.int64)
        for player in players:
            if isinstance(player, Heuristic):
                outcomes = 2 * outcomes + self.play_built_in(player, indices)
            else:
                outcomes = 2 * outcomes + [self.play(player, index) for index in indices]
        return np.bincount(outcomes, minlength=2 ** len(players)).astype(np.int64)

    def play_built_in(self, ideas: Heuristic, indices: range) -> NDArray[np.uint8]:
        boards = np.empty((len(indices), self.rows, self.cols), np.uint8)
        won = np.empty(len(indices), np.uint8)
        row, col = self.start
        clear = (row, col, CLEAR_SIDES[self.first_click])
        engine_kernels.active.generate_boards(boards, self.mines, self.seed, indices.start, clear)
        _kernels.active.play_boards(
            boards, self.mines, row * self.cols + col, ideas, self.max_work, won
        )
        return won

    def play(self, choose: Chooser, index: int) -> bool:
        size = (self.rows, self.cols)
        game = Game(*size, self.mines, seed=self.seed, index=index, first_click=self.first_click)
        game.reveal(*self.start)
        while game.status == Status.PLAYING:
            checkpoint()
            move = choose(game.view, self.mines)
            pair = (move.row, move.col) if isinstance(move, Move) else move
            cell = check_pair("the strategy's move", pair, *size)
            if game.view[cell] != HIDDEN:
                raise ValueError(f"strategy must return a hidden cell, got the open cell {cell}")
            game.reveal(*cell)
        return game.status == Status.WON


def _play_all(
    strategies: list[Strategy],
    rows: object,
    cols: object,
    mines: object,
    games: object,
    seed: object,
    index: object,
    first_click: object,
    start: object,
    workers: object,
    executor: "Executor | None",
    progress: object,
    max_work: object,
) -> tuple[list[int], int]:
    rows, cols, mines, first_click = check_rules(rows, cols, mines, first_click)
    check_size(rows, cols)
    games = check_positive("games", games)
    index = check_index(index, games)
    start = check_pair("start", start, rows, cols)
    players = [
        each if callable(each) else STRATEGIES[check_choice("strategy", each, STRATEGIES)]
        for each in strategies
    ]
    runner = check_runner(workers, executor, progress)
    limit = check_max_work(max_work)
    match = _Match(rows, cols, mines, first_click, start, limit, resolve_seed(seed))
    task, chunk = partial(match.tally, players), _CHUNK_CELLS // (rows * cols)
    return runner.add_up(task, range(index, index + games), chunk, "games").tolist(), match.seed
