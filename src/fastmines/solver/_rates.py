"""Win rates and their differences, with confidence intervals."""

import math
from dataclasses import dataclass, field, replace
from statistics import NormalDist
from typing import Any, Self

from .._support.topology import PLANE, Topology

_Z = NormalDist().inv_cdf(0.975)
_SHARED = ("rows", "cols", "mines", "topology", "seed", "first_click", "start", "strategy", "name")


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
    rows, cols, mines, index, first_click, topology, start, strategy
        The arguments that give this result, with None for a strategy of your own. Only ``+``
        looks at them: ``==`` and `repr` do not. What an old pickle does not say is None.
    name : str or None
        The name that the strategy was given, or else that of a built-in one.
    revision : int or None
        That of a built-in strategy. It goes up when a release changes the strategy's moves.

    Notes
    -----
    To add up, two results must have the same board, topology, seed, first click, strategy, name
    and revision. A strategy of your own must have a name. To give it one afterwards, use
    ``dataclasses.replace(result, name=...)``.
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
    name: str | None = _setting()
    revision: int | None = _setting()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state if "name" in state else _migrate(state))

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, WinRate):
            return NotImplemented
        if self.rows is None or other.rows is None:
            raise ValueError(
                "win rates must say which games they are of, but one was stored by a release that "
                "did not; add their wins and games yourself"
            )
        for field_name in _SHARED:
            ours, theirs = getattr(self, field_name), getattr(other, field_name)
            if ours != theirs:
                raise ValueError(
                    f"win rates must have the same {field_name}, got {ours!r} and {theirs!r}"
                )
        if self.name is None:
            raise ValueError(
                "win rates of your own strategy add up only if both have its name, as in "
                'win_rate(..., name="v1"), since nothing else tells whether it has changed'
            )
        if self.revision != other.revision:
            raise ValueError(
                f"win rates must be of the same revision of {self.strategy!r}, got {self.revision} "
                f"and {other.revision}: a release has changed its moves, so play those games again"
            )
        (index, games), (later, _) = sorted([(self.index, self.games), (other.index, other.games)])
        if index + games != later:
            raise ValueError(
                f"win rates must adjoin, but one ends before index {index + games} "
                f"and the other starts at {later}"
            )
        totals = wilson(self.wins + other.wins, self.games + other.games)
        return replace(self, index=index, **totals)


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


def _migrate(state: dict[str, Any]) -> dict[str, Any]:
    """Complete a `WinRate` that was stored before release 0.4.

    Release 0.1 stored no settings. Release 0.3 added the topology and `fingerprints`, a hash that
    could miss a change in a callable, and so is dropped.
    """
    fields = dict.fromkeys((*_SHARED, "index")) | {"topology": PLANE} | state
    revision = None if fields["strategy"] is None else 1
    if fields.pop("fingerprints", None) and fields["strategy"] == "best":
        # Revision 3 differs from the 2 of release 0.3 only in where it chooses an opening.
        revision = 2 if (fields["start"], fields["first_click"]) == (None, "opening") else 3
    return fields | {"name": fields["strategy"], "revision": revision}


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
