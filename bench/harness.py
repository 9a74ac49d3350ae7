"""What a benchmark is, and how one is run."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from fastmines._bench.lines import OURS
from fastmines._bench.timing import take_turns
from fastmines._bench.work import Work
from fastmines._kernels import using

TWIN = "fastmines, Python twin"


@dataclass(frozen=True)
class Scale:
    """A full run, or a tiny one that only shows that our side still works."""

    tiny: bool

    def __call__(self, full: int, tiny: int) -> int:
        return tiny if self.tiny else full


@dataclass(frozen=True)
class Contender:
    run: Callable[[], Any]
    check: Callable[[Any], object]  # whether a result of `run` is right
    units: float = 1  # of work in one run


@dataclass(frozen=True)
class Limit:
    """One contender may take at most so many times another's time."""

    name: str
    base: str
    needed: float
    aim: float | None = None


@dataclass(frozen=True)
class Race:
    title: str
    unit: str
    ours: Contender | None  # None if there is nothing to time, only `extra`
    # Made on demand, so that a tiny run needs no peer installed.
    others: dict[str, Callable[[], Contender]] = field(default_factory=dict)
    peers: tuple[str, ...] = ()  # the ratio is against the fastest of these
    needed: float | None = None
    aim: float | None = None
    seconds: float = 3.0
    extra: dict[str, Any] = field(default_factory=dict)  # reported beside the times
    limits: Sequence[Limit] = ()


Benchmark = Callable[[Scale], Iterator[Race]]
BENCHMARKS: dict[str, Benchmark] = {}


def benchmark(function: Benchmark) -> Benchmark:
    name = function.__name__.replace("_", "-")
    if BENCHMARKS.setdefault(name, function) is not function:
        raise ValueError(f"two benchmarks are named {name}")
    return function


def checked(work: Work, check: Callable[[Any], object]) -> Contender:
    return Contender(work.run, check, work.units)


def twin(contender: Contender) -> Contender:
    return Contender(using("python")(contender.run), contender.check, contender.units)


def run_race(race: Race, scale: Scale) -> dict[str, Any]:
    """Check every contender's result, which warms it up, then time them in turns.

    The times are in seconds a unit.
    """
    contenders = {OURS: race.ours} if race.ours else {}
    if not scale.tiny:
        contenders |= {name: make() for name, make in race.others.items()}
    for name, contender in contenders.items():
        if not contender.check(contender.run()):
            raise AssertionError(f"{race.title}: {name} gave a wrong result")
    result: dict[str, Any] = {"title": race.title, "unit": race.unit, "times": {}}
    result["extra"] = race.extra
    if scale.tiny or not contenders:
        return result

    turns = take_turns({name: each.run for name, each in contenders.items()}, 5, race.seconds)
    for name, times in turns.items():
        result["times"][name] = {
            "best": min(times) / contenders[name].units,
            "median": statistics.median(times) / contenders[name].units,
            "rounds": len(times),
        }
    best = {name: times["best"] for name, times in result["times"].items()}
    result["limits"] = [
        asdict(limit) | {"multiple": best[limit.name] / best[limit.base]} for limit in race.limits
    ]
    if race.peers:
        peer = min(race.peers, key=best.__getitem__)
        result |= {"peer": peer, "ratio": best[peer] / best[OURS]}
        result |= {"needed": race.needed, "aim": race.aim}
    return result
