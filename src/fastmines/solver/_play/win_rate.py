"""How often a strategy wins, and whether one wins more than another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, SupportsIndex

from ..._engine.studies.runner import CheckpointPath, Runner, check_runner
from ..._support.cells import Cell, FirstClick
from ..._support.checks import brief_repr
from ..._support.seed import Seed
from ..._support.topology import TopologyLike
from .._common.limits import MAX_WORK
from .._kernels.policy import REVISIONS
from .own_strategy import Strategy, check_batched
from .rate_results import Comparison, WinRate, comparison_of, totals
from .series import Series, check_series

if TYPE_CHECKING:
    from concurrent.futures import Executor


def win_rate(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    games: SupportsIndex,
    *,
    seed: Seed = None,
    index: SupportsIndex = 0,
    first_click: FirstClick = "safe",
    topology: TopologyLike | None = None,
    start: Cell | None = (0, 0),
    strategy: Strategy = "best",
    name: str | None = None,
    batched: bool = False,
    workers: SupportsIndex = 1,
    executor: Executor | None = None,
    checkpoint: CheckpointPath = None,
    progress: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> WinRate:
    """Play many games with a strategy. Game ``k`` is ``Game(..., index=index + k)``.

    Parameters
    ----------
    rows, cols, mines, seed, index, first_click, topology
        As for `fastmines.Game`.
    games : int
        How many.
    start : (row, col) or None, default (0, 0)
        The first click of every game. With None, the strategy chooses it. It cannot be a hole.
    strategy : {"best", "safest"} or callable, default "best"
        As for `best_move`, or your own ``strategy(view, mines)``, which returns a hidden
        cell as ``(row, col)`` or a `Move`, or a list of hidden cells to open in turn. The view is
        its own, to keep or change, and carries the game's topology. For an executor the strategy
        must pickle.
    name : str, optional
        What to call the strategy. Results of your own add up only under one name, so change it
        when the strategy changes.
    batched : bool, default False
        Give your own strategy the views of up to 1,024 unfinished games at once, with shape
        ``(n, rows, cols)``. It returns cells with shape ``(n, 2)``, or a `Move` of arrays.
        Shape ``(n, k, 2)`` gives `k` cells for each game, which may repeat.
    workers, executor, checkpoint, progress
        As for `fastmines.sample_stats`. A checkpoint files your own strategy under its `name`.
    max_work : int, default 10,000,000
        As for `probabilities`, for each position of a built-in strategy.

    Returns
    -------
    WinRate

    Notes
    -----
    If each move depends only on its own view, `batched` does not change the result. A strategy
    that draws random numbers of its own is not reproducible. A game in which the strategy meets a
    `LimitError` is undecided.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.win_rate(2, 2, 1, 300, seed=1, strategy="safest").wins
    106
    >>> solver.win_rate(2, 2, 1, 300, seed=1, strategy=solver.best_move, batched=True).wins
    106
    """
    batched = check_batched(batched, strategy)
    board = rows, cols, mines, first_click, topology
    series = check_series(board, games, index, start, batched, max_work)
    runner = check_runner(workers, executor, progress, checkpoint)
    _, (rate,) = _play(series, [strategy], [_check_name("name", name)], runner, seed)
    return rate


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
    first_click: FirstClick = "safe",
    topology: TopologyLike | None = None,
    start: Cell | None = (0, 0),
    names: Sequence[str | None] | None = None,
    batched: bool = False,
    workers: SupportsIndex = 1,
    executor: Executor | None = None,
    checkpoint: CheckpointPath = None,
    progress: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> Comparison:
    """Play two strategies on the same boards, which shows a difference in far fewer games.

    Parameters
    ----------
    first, second : {"best", "safest"} or callable
        The strategies.
    start : (row, col) or None, default (0, 0)
        As for `win_rate`. Mines are placed around the first click, so strategies that choose
        different ones play different boards, unless ``first_click="any"``.
    names : (str or None, str or None), optional
        The `name` of each, as for `win_rate`.
    batched : bool, default False
        As for `win_rate`, for each strategy that is your own.
    rows, cols, mines, games, seed, index, first_click, topology
        As for `win_rate`.
    workers, executor, checkpoint, progress, max_work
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
    batched = check_batched(batched, first, second)
    board = rows, cols, mines, first_click, topology
    series = check_series(board, games, index, start, batched, max_work)
    runner = check_runner(workers, executor, progress, checkpoint)
    differing, rates = _play(series, [first, second], _check_names(names), runner, seed)
    return comparison_of(rates[0], rates[1], differing)


def _play(
    series: Series, strategies: list[Strategy], names: list[str | None], runner: Runner, seed: Seed
) -> tuple[tuple[int, ...], list[WinRate]]:
    """Return the games that just one strategy won, and each strategy's win rate."""
    if series.max_work != MAX_WORK and all(map(callable, strategies)):
        raise ValueError("max_work limits only a built-in strategy: leave it out for your own")
    tally, seed = series.play_all(strategies, names, runner, seed)
    settings = ("rows", "cols", "mines", "index", "first_click", "topology", "start")
    rates = []
    for k, (strategy, name) in enumerate(zip(strategies, names, strict=True)):
        wins = int(tally.summaries[f"won {k}"].sums.total)
        built_in = None if callable(strategy) else str(strategy)
        rate = WinRate(
            **totals(wins, series.games, tally.listed(f"undecided {k}")),
            **{setting: getattr(series, setting) for setting in settings},
            seed=seed,
            strategy=built_in,
            name=built_in if name is None else name,
            revision=None if built_in is None else REVISIONS[built_in],
        )
        rates.append(rate)
    return tally.listed("differing"), rates


def _check_name(argument: str, name: object) -> str | None:
    if name is not None and not isinstance(name, str):
        raise TypeError(f"{argument} must be a str or None, got {brief_repr(name)}")
    return None if name is None else str(name)


def _check_names(names: object) -> list[str | None]:
    if names is None:
        return [None, None]
    if not isinstance(names, tuple | list) or len(names) != 2:
        raise TypeError(f"names must be a pair, one for each strategy, got {brief_repr(names)}")
    return [_check_name("each of names", name) for name in names]
