"""Win rates and their differences, with confidence intervals."""

import math
from dataclasses import dataclass, field, replace
from statistics import NormalDist
from typing import Any, Self

from .._support.topology import PLANE, Topology

_Z = NormalDist().inv_cdf(0.975)
_SETTINGS = ("rows", "cols", "mines", "index", "first_click", "start", "strategy")


def _setting() -> Any:
    """Declare a field that says which games were played, and by which strategy."""
    return field(repr=False, compare=False, kw_only=True)


@dataclass(frozen=True)
class WinRate:
    """The result of `win_rate`. Those of adjoining index ranges add up with ``+``.

    Attributes
    ----------
    wins, games : int
    rate : float
        ``wins / games``.
    interval : (float, float)
        Wilson's 95% interval for the rate.
    seed : int
        The integer that was used.
    rows, cols, mines, index, first_click, start, strategy
        The arguments that give this result, with None for a strategy of your own. Only ``+``
        looks at them: ``==`` and `repr` do not. Release 0.1 stored none, so its pickles give None.
    topology : Topology
        Likewise, but a result from a release that had no other shape gives the plane.
    fingerprints : (str, str) or None
        What the strategy was before the games and after them: a built-in one's name, or a hash of
        the code and state of your own. It is None, and ``+`` is refused, if a pickle does not say.

    Notes
    -----
    To add up, two results must have the same board, shape, seed, first click and strategy.

    Two callables are the same strategy if their code and state are, in any process: their closures,
    arguments and attributes, and the globals that they read. One may change as it plays, as with a
    cache, if both runs began alike or one began as the other ended. A network that was trained
    between two runs is another strategy.

    Installed libraries are known by name only, and files are not read, so a change in either goes
    unseen. An object that cannot be pickled, such as a generator, is the same only as itself.
    """

    __module__ = "fastmines.solver"

    wins: int
    games: int
    rate: float
    interval: tuple[float, float]
    seed: int
    rows: int = _setting()
    cols: int = _setting()
    mines: int = _setting()
    index: int = _setting()
    first_click: str = _setting()
    start: tuple[int, int] | None = _setting()
    strategy: str | None = _setting()
    topology: Topology = field(repr=False, compare=False, kw_only=True)
    fingerprints: tuple[str, str] | None = _setting()

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Release 0.1 stored no settings, and 0.2 nothing about a strategy of the caller's own."""
        if "fingerprints" not in state:
            state = dict.fromkeys(_SETTINGS) | state
            is_known = all(state[name] is not None for name in _SETTINGS if name != "start")
            state["fingerprints"] = (state["strategy"],) * 2 if is_known else None
        vars(self).update({"topology": PLANE} | state)

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, WinRate):
            return NotImplemented
        if self.fingerprints is None or other.fingerprints is None:
            raise ValueError(
                "win rates must say which games and which strategy they are of, but one was "
                "stored by a release that did not; add their wins and games yourself"
            )
        names = ("rows", "cols", "mines", "topology", "seed", "first_click", "start", "strategy")
        for name in names:
            ours, theirs = getattr(self, name), getattr(other, name)
            if ours != theirs:
                raise ValueError(
                    f"win rates must have the same {name}, got {ours!r} and {theirs!r}"
                )
        fingerprints = _join(self.fingerprints, other.fingerprints)
        (index, games), (later, _) = sorted([(self.index, self.games), (other.index, other.games)])
        if index + games != later:
            raise ValueError(
                f"win rates must adjoin, but one ends before index {index + games} "
                f"and the other starts at {later}"
            )
        totals = wilson(self.wins + other.wins, self.games + other.games)
        return replace(self, index=index, fingerprints=fingerprints, **totals)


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
    topology : Topology
        That of both win rates.
    """

    __module__ = "fastmines.solver"

    first: WinRate
    second: WinRate
    difference: float
    interval: tuple[float, float]
    seed: int

    @property
    def topology(self) -> Topology:
        return self.first.topology


def _join(ours: tuple[str, str], theirs: tuple[str, str]) -> tuple[str, str]:
    """Return the fingerprints of two runs together, if they are of one strategy.

    A strategy may change as it plays, as one with a cache or a random generator does. So it is
    the same if both runs began alike, or if one began as the other ended.
    """
    for first, second in ((ours, theirs), (theirs, ours)):
        if second[0] in first:
            return first[0], second[1]
    raise ValueError(
        "win rates must have the same strategy, got callables that differ in their code or state; "
        "if you know that they play alike, add their wins and games yourself"
    )


def wilson(wins: int, games: int) -> dict[str, Any]:
    """Return the fields of a `WinRate` that follow from its counts."""
    centre, margin = wins + _Z**2 / 2, _Z * math.sqrt(wins * (games - wins) / games + _Z**2 / 4)
    low, high = ((centre + side * margin) / (games + _Z**2) for side in (-1, 1))
    interval = (low if wins else 0.0, high if wins < games else 1.0)
    return {"wins": wins, "games": games, "rate": wins / games, "interval": interval}


def agresti_min(only_first: int, only_second: int, games: int) -> tuple[float, float]:
    """Return the interval for a difference of paired rates, from the games that only one won."""
    lead = only_first - only_second
    padded = games + 2  # half a game more of each kind keeps the interval honest near 0
    margin = _Z * math.sqrt(only_first + only_second + 1 - lead**2 / padded)
    return max((lead - margin) / padded, -1.0), min((lead + margin) / padded, 1.0)
