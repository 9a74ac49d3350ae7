"""What the results of runs share: intervals, adding up, and tables that any data frame takes."""

import decimal
import math
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..._support.topology import Topology, name_of
from .tally import Summary

RESULT_COLUMNS = ("name", "boards", "undecided", "mean", "sem", "low", "high", "seed")
Z = 1.9599639845400536  # A normal variable is within so many deviations 95% of the time.


class Summable:
    """The base of the results that add up, which lets the built-in `sum` start from its 0."""

    def __radd__(self, other: int) -> Self:
        return self if type(other) is int and other == 0 else NotImplemented


def check_same(kind: str, ours: object, theirs: object, names: Iterable[str]) -> None:
    for name in names:
        one, other = getattr(ours, name), getattr(theirs, name)
        if one != other:
            raise ValueError(f"{kind} must have the same {name}, got {one!r} and {other!r}")


def check_adjoin(kind: str, ours: tuple[int, int], theirs: tuple[int, int]) -> int:
    """Return the first index of two runs, each given as its index and its size."""
    (index, size), (later, _) = sorted([ours, theirs])
    if index + size != later:
        raise ValueError(
            f"{kind} must adjoin, but one ends before index {index + size} "
            f"and the other starts at {later}"
        )
    return index


def wilson(true: int, undecided: int, boards: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share, widened for either outcome of the undecided."""

    def bound(count: int, side: int) -> float:
        margin = Z * math.sqrt(count * (boards - count) / boards + Z**2 / 4)
        return (count + Z**2 / 2 + side * margin) / (boards + Z**2)

    most = true + undecided
    return bound(true, -1) if true else 0.0, bound(most, 1) if most < boards else 1.0


def estimate(name: str, summary: Summary, undecided: int, seed: int) -> dict[str, Any]:
    """Return a table's row for one value."""
    boards, total, squares = summary.sums
    mean, sem = float(Fraction(total, boards)) if boards else math.nan, math.nan
    if boards > 1:
        variance = Fraction(squares * boards - total**2, boards**2 * (boards - 1))
        wide = decimal.Context(prec=40)  # The square of a float may be beyond a float's range.
        sem = float(wide.sqrt(wide.divide(variance.numerator, variance.denominator)))
    low, high = mean - Z * sem, mean + Z * sem
    if summary.is_bool:
        low, high = wilson(int(total), undecided, boards + undecided)
    row = name, boards + undecided, undecided, mean, sem, low, high, str(seed)
    return dict(zip(RESULT_COLUMNS, row, strict=True))


def as_table(rows: Sequence[Mapping[str, Any]]) -> dict[str, NDArray[Any]]:
    """Turn rows into columns of numbers or of text. What a row lacks is NaN, or empty text."""
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: _column([row.get(name) for row in rows]) for name in names}


def _column(values: list[Any]) -> NDArray[Any]:
    values = [each.item() if isinstance(each, np.generic) else each for each in values]
    given = [each for each in values if each is not None]
    if given and all(
        isinstance(x, float) or (isinstance(x, int) and abs(x) < 2**63) for x in given
    ):
        return np.array([math.nan if each is None else each for each in values])
    return np.array([_text(each) for each in values], str)


def _text(value: object) -> str:
    if isinstance(value, Topology):
        return name_of(value)
    return "" if value is None else str(getattr(value, "__name__", value))
