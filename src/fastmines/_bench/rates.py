"""Rates with their spread, and whether two of them really differ."""

import statistics
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import TypeVar

from .timing import take_turns
from .work import Work

Name = TypeVar("Name")

ROUNDS = 12
LEAST_CHANGE = 1.1  # Where a process's memory happens to lie can shift all its rounds alike.

# These do not depend on fastmines, so they show how fast the machine was during a run. The short
# one fits between interruptions, and shows the core's speed. The long one adds our share of it.
REFERENCES = {
    "short": Work(lambda: sum(range(50_000)), 1),
    "long": Work(lambda: sum(range(3_000_000)), 1),
}


@dataclass(frozen=True)
class Rate:
    """Units a second in the median round, and in the second slowest and second fastest."""

    rate: float
    low: float
    high: float


def measure(works: Mapping[Name, Work], seconds: float) -> dict[Name, Rate]:
    """Give each work about `seconds`, in rounds that spread them over the whole run."""
    runs = {name: work.run for name, work in works.items()}
    rates = {}
    for name, times in take_turns(runs, ROUNDS, 0, turn=seconds / ROUNDS).items():
        rounds = sorted(works[name].units / time for time in times)
        rates[name] = Rate(statistics.median(rounds), rounds[1], rounds[-2])
    return rates


def verdict(old: Rate, new: Rate, machine: Collection[float]) -> str:
    """Return "faster", "slower" or "noise". `machine` has each reference's new rate over its old.

    No spread shows a slow spell that lasts a whole run. So the gap between the two spreads must
    also be more than the machine's own change explains.
    """
    if new.low > old.high * max(1, *machine) * LEAST_CHANGE:
        return "faster"
    if new.high < old.low * min(1, *machine) / LEAST_CHANGE:
        return "slower"
    return "noise"
