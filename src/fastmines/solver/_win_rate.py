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
from .._engine.shards import Counts, Runner, check_runner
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
    series = _check_series(rows, cols, mines, games, index, first_click, start, max_work)
    runner = check_runner(workers, executor, progress)
    (losses, wins), seed = _play_all([strategy], series, runner, seed)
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
    series = _check_series(rows, cols, mines, games, index, first_click, start, max_work)
    runner = check_runner(workers, executor, progress)
    (_, only_second, only_first, both), seed = _play_all([first, second], series, runner, seed)
    games = series.games
    lead = only_first - only_second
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
class _Series:
    """The games to play, but for their seed: checked, and able to go to another process."""

    rows: int
    cols: int
    mines: int
    games: int
    index: int  # of the first game
    first_click: str
    start: tuple[int, int]
    max_work: int

    def count_outcomes(
        self, players: list[Heuristic | Chooser], seed: int, indices: range
    ) -> Counts:
        """Count the games by who won them: a bit for each player, the first player's highest."""
        outcomes = np.zeros(len(indices), np.int64)
        for player in players:
            if isinstance(player, Heuristic):
                outcomes = 2 * outcomes + self.play_built_in(player, seed, indices)
            else:
                outcomes = 2 * outcomes + [self.play(player, seed, index) for index in indices]
        return np.bincount(outcomes, minlength=2 ** len(players)).astype(np.int64)

    def play_built_in(self, heuristics: Heuristic, seed: int, indices: range) -> NDArray[np.uint8]:
        boards = np.empty((len(indices), self.rows, self.cols), np.uint8)
        won = np.empty(len(indices), np.uint8)
        row, col = self.start
        clear = (row, col, CLEAR_SIDES[self.first_click])
        engine_kernels.active.generate_boards(boards, self.mines, seed, indices.start, clear)
        _kernels.active.play_boards(
            boards, self.mines, row * self.cols + col, heuristics, self.max_work, won
        )
        return won

    def play(self, choose: Chooser, seed: int, index: int) -> bool:
        size = (self.rows, self.cols)
        game = Game(*size, self.mines, seed=seed, index=index, first_click=self.first_click)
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


def _check_series(
    rows: object,
    cols: object,
    mines: object,
    games: object,
    index: object,
    first_click: object,
    start: object,
    max_work: object,
) -> _Series:
    rows, cols, mines, first_click = check_rules(rows, cols, mines, first_click)
    check_size(rows, cols)
    games = check_positive("games", games)
    index = check_index(index, games)
    start = check_pair("start", start, rows, cols)
    return _Series(rows, cols, mines, games, index, first_click, start, check_max_work(max_work))


def _play_all(
    strategies: list[Strategy], series: _Series, runner: Runner, seed: Seed
) -> tuple[list[int], int]:
    """Play the series with each strategy; return `count_outcomes` of it all, and the seed used."""
    players = [
        each if callable(each) else STRATEGIES[check_choice("strategy", each, STRATEGIES)]
        for each in strategies
    ]
    seed = resolve_seed(seed)  # last, so that a refusal advances no Generator
    task = partial(series.count_outcomes, players, seed)
    indices = range(series.index, series.index + series.games)
    chunk = _CHUNK_CELLS // (series.rows * series.cols)
    return runner.add_up(task, indices, chunk, "games").tolist(), seed
