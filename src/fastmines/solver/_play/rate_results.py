"""Win rates and their differences, with confidence intervals."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import Any, Self

from numpy.typing import NDArray

from ..._display.printing import show_as_printed
from ..._engine.results import public
from ..._engine.studies.results import Summable, Z, as_table, check_adjoin, check_same, wilson
from ..._support.cells import FirstClick
from ..._support.topology import PLANE, Topology

_SHARED = ("rows", "cols", "mines", "topology", "seed", "first_click", "start", "strategy", "name")
_SHOWN = ("wins", "games", "rate", "interval", "seed")


def _setting() -> Any:
    """Declare a field that says which games were played, and by which strategy."""
    return field(repr=False, compare=False, kw_only=True)


@public("fastmines.solver")
@dataclass(frozen=True, repr=False)
class WinRate(Summable):
    """The result of `win_rate`. Those of adjoining index ranges add up with ``+``.

    Attributes
    ----------
    wins, games : int
    rate : float
        ``wins / games``.
    interval : (float, float)
        Wilson's 95% interval for the rate, widened to cover either outcome of undecided games.
    undecided : tuple of int
        The indices of the games in which the strategy met a `LimitError`. They are not among
        the wins.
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

    wins: int
    games: int
    rate: float
    interval: tuple[float, float]
    seed: int
    undecided: tuple[int, ...] = field(kw_only=True)
    rows: int = _setting()
    cols: int = _setting()
    mines: int = _setting()
    index: int = _setting()
    first_click: FirstClick = _setting()  # noqa: RUF009
    start: tuple[int, int] | None = _setting()
    strategy: str | None = _setting()
    topology: Topology = field(repr=False, compare=False, kw_only=True)
    name: str | None = _setting()
    revision: int | None = _setting()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"undecided": ()} | (state if "name" in state else _migrate(state)))

    def __repr__(self) -> str:
        shown = [f"{name}={getattr(self, name)}" for name in _SHOWN]
        shown += [f"undecided=<{len(self.undecided)} of them>"] * bool(self.undecided)
        return f"WinRate({', '.join(shown)})"

    def __str__(self) -> str:
        return f"{_with_name(self, 'the strategy')}; seed={self.seed}"

    _repr_pretty_ = show_as_printed

    def table(self) -> dict[str, NDArray[Any]]:
        """Return one row for pandas, Polars or Arrow, in the manner of `fastmines.Study.table`."""
        row = _games(self) | {"name": self.name, "wins": self.wins}
        row |= {"undecided": len(self.undecided), "rate": self.rate}
        return as_table([row | {"low": self.interval[0], "high": self.interval[1]}])

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, WinRate):
            return NotImplemented
        if self.rows is None or other.rows is None:
            raise ValueError(
                "win rates must say which games they are of, but one was stored by a release that "
                "did not; add their wins and games yourself"
            )
        check_same("win rates", self, other, _SHARED)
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
        index = check_adjoin("win rates", (self.index, self.games), (other.index, other.games))
        undecided = tuple(sorted(self.undecided + other.undecided))
        sums = totals(self.wins + other.wins, self.games + other.games, undecided)
        return replace(self, index=index, **sums)


@public("fastmines.solver")
@dataclass(frozen=True)
class Comparison(Summable):
    """The result of `compare`. Comparisons add up with ``+`` if their win rates do.

    Attributes
    ----------
    first, second : WinRate
    difference : float
        The first rate less the second.
    interval : (float, float)
        Agresti and Min's 95% interval for the difference of paired rates, widened to cover
        either outcome of undecided games.
    differing : tuple of int
        The indices of the games that one won and the other lost. It is None in a pickle from
        before release 0.4.
    seed : int
        The integer that was used.
    topology : Topology
        That of both win rates.
    """

    first: WinRate
    second: WinRate
    difference: float
    interval: tuple[float, float]
    seed: int
    differing: tuple[int, ...] = field(repr=False, compare=False, kw_only=True)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"differing": None} | state)

    def __str__(self) -> str:
        low, high = self.interval
        return (
            f"{_with_name(self.first, 'the first')}\n{_with_name(self.second, 'the second')}\n"
            f"first less second: {self.difference:+.2%} (95% interval {low:+.2%} to {high:+.2%}); "
            f"seed={self.seed}"
        )

    _repr_pretty_ = show_as_printed

    @property
    def topology(self) -> Topology:
        return self.first.topology

    def table(self) -> dict[str, NDArray[Any]]:
        """Return one row for pandas, Polars or Arrow, in the manner of `fastmines.Study.table`."""
        row = _games(self.first) | {"first": self.first.name, "second": self.second.name}
        row |= {"undecided": len({*self.first.undecided, *self.second.undecided})}
        low, high = self.interval
        return as_table([row | {"difference": self.difference, "low": low, "high": high}])

    def __add__(self, other: Self) -> Comparison:
        if not isinstance(other, Comparison):
            return NotImplemented
        if self.differing is None or other.differing is None:
            raise ValueError(
                "comparisons must say which games differ, but one was stored by a release that "
                "did not; play those games again"
            )
        differing = tuple(sorted(self.differing + other.differing))
        return comparison_of(self.first + other.first, self.second + other.second, differing)


def in_words(rate: WinRate) -> str:
    low, high = rate.interval
    return (
        f"won {rate.wins:,} of {rate.games:,} games: "
        f"{rate.rate:.2%} (95% interval {low:.2%} to {high:.2%})"
    )


def _with_name(rate: WinRate, unnamed: str) -> str:
    undecided = f", with {len(rate.undecided):,} undecided" * bool(rate.undecided)
    return f"{unnamed if rate.name is None else repr(rate.name)} {in_words(rate)}{undecided}"


def _games(rate: WinRate) -> dict[str, Any]:
    """Return the columns that say which games were played. A seed or an index may need text."""
    names = ("rows", "cols", "mines", "topology", "first_click", "start", "games")
    wide = {"seed": str(rate.seed), "index": str(rate.index)}
    return {name: getattr(rate, name) for name in names} | wide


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


def totals(wins: int, games: int, undecided: tuple[int, ...]) -> dict[str, Any]:
    """Return the fields of a `WinRate` that follow from its counts."""
    counts = {"wins": wins, "games": games, "undecided": undecided}
    return counts | {"rate": wins / games, "interval": wilson(wins, len(undecided), games)}


def comparison_of(first: WinRate, second: WinRate, differing: tuple[int, ...]) -> Comparison:
    lead, games = first.wins - second.wins, first.games
    # Each end takes the undecided games at their worst, and as games that differ.
    unlike = len(differing) + len({*first.undecided, *second.undecided})
    low, _ = _agresti_min(lead - len(second.undecided), unlike, games)
    _, high = _agresti_min(lead + len(first.undecided), unlike, games)
    return Comparison(first, second, lead / games, (low, high), first.seed, differing=differing)


def _agresti_min(lead: int, unlike: int, games: int) -> tuple[float, float]:
    """Return the interval for a difference of paired rates, of which `unlike` games differ."""
    padded = games + 2  # half a game more of each kind keeps the interval honest near 0
    margin = Z * math.sqrt(unlike + 1 - lead**2 / padded)
    return max((lead - margin) / padded, -1.0), min((lead + margin) / padded, 1.0)
