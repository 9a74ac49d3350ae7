"""Timing on a noisy machine."""

import time
from collections.abc import Callable, Mapping
from typing import TypeVar

Name = TypeVar("Name")


def take_turns(
    contenders: Mapping[Name, Callable[[], object]], rounds: int, seconds: float, turn: float = 0
) -> dict[Name, list[float]]:
    """Time each contender in turn, for at least so many rounds and `seconds` in all.

    Taking turns gives each the same share of the machine's slow moments. A turn is one call or,
    if that is shorter than `turn` seconds, the best of the calls that fill them.
    """
    times: dict[Name, list[float]] = {name: [] for name in contenders}
    deadline = time.perf_counter() + seconds
    while rounds > 0 or time.perf_counter() < deadline:
        rounds -= 1
        for name, run in contenders.items():
            times[name].append(_best_time(run, turn))
    return times


def _best_time(run: Callable[[], object], seconds: float) -> float:
    times: list[float] = []
    deadline = time.perf_counter() + seconds
    while not times or time.perf_counter() < deadline:
        start = time.perf_counter()
        run()
        times.append(time.perf_counter() - start)
    return min(times)
