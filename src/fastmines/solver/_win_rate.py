"""How often a strategy wins, and whether one wins more than another."""

from typing import TYPE_CHECKING, SupportsIndex

from .._engine.shards import Runner, check_runner
from .._support.cells import Cell
from .._support.seed import Seed
from .._support.topology import TopologyLike
from ._fingerprints import fingerprint
from ._limits import MAX_WORK
from ._rates import Comparison, WinRate, agresti_min, wilson
from ._series import Series, check_series
from ._strategies import Strategy, check_batched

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
    first_click: str = "safe",
    topology: TopologyLike = "plane",
    start: Cell | None = (0, 0),
    strategy: Strategy = "best",
    batched: bool = False,
    workers: SupportsIndex = 1,
    executor: "Executor | None" = None,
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
        cell as ``(row, col)`` or a `Move`. The view is its own, to keep or change. For an
        executor it must pickle. When it gives the solver a view, `topology` is by default
        the game's.
    batched : bool, default False
        Give your own strategy the views of up to 1,024 unfinished games at once, with shape
        ``(n, rows, cols)``. It returns cells with shape ``(n, 2)``, or a `Move` of arrays.
    workers, executor, progress
        As for `fastmines.sample_stats`.
    max_work : int, default 10,000,000
        As for `probabilities`, for each position of a built-in strategy.

    Returns
    -------
    WinRate

    Notes
    -----
    If each move depends only on its own view, `batched` does not change the result. On a thread
    that a strategy starts, the solver does not know the game's topology, so pass it there. A
    `LimitError` names the game's index.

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
    _, (rate,) = _play(series, [strategy], check_runner(workers, executor, progress), seed)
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
    first_click: str = "safe",
    topology: TopologyLike = "plane",
    start: Cell | None = (0, 0),
    batched: bool = False,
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
    start : (row, col) or None, default (0, 0)
        As for `win_rate`. Mines are placed around the first click, so strategies that choose
        different ones play different boards, unless ``first_click="any"``.
    batched : bool, default False
        As for `win_rate`, for each strategy that is your own.
    rows, cols, mines, games, seed, index, first_click, topology
        As for `win_rate`.
    workers, executor, progress, max_work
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
    runner = check_runner(workers, executor, progress)
    (_, only_second, only_first, _), rates = _play(series, [first, second], runner, seed)
    return Comparison(
        rates[0],
        rates[1],
        (only_first - only_second) / series.games,
        agresti_min(only_first, only_second, series.games),
        rates[0].seed,
    )


def _play(
    series: Series, strategies: list[Strategy], runner: Runner, seed: Seed
) -> tuple[list[int], list[WinRate]]:
    """Return `Series.count_outcomes` of all the games, and each strategy's win rate."""
    if series.max_work != MAX_WORK and all(map(callable, strategies)):
        raise ValueError("max_work limits only a built-in strategy: leave it out for your own")
    before = [_identify(strategy) for strategy in strategies]
    counts, seed = series.play_all(strategies, runner, seed)
    names = ("rows", "cols", "mines", "index", "first_click", "topology", "start")
    rates = []
    for k, strategy in enumerate(strategies):
        bit = 1 << (len(strategies) - 1 - k)
        wins = sum(count for outcome, count in enumerate(counts) if outcome & bit)
        rate = WinRate(
            **wilson(wins, series.games),
            **{name: getattr(series, name) for name in names},
            seed=seed,
            strategy=None if callable(strategy) else str(strategy),
            fingerprints=(before[k], _identify(strategy)),
        )
        rates.append(rate)
    return counts, rates


def _identify(strategy: Strategy) -> str:
    return fingerprint(strategy) if callable(strategy) else str(strategy)
