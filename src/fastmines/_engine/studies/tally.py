"""Summaries of the values of many boards.

They hold only exact numbers, so their sum does not depend on how the boards were split, nor on the
order in which the pieces came.
"""

import json
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

HISTOGRAM_BINS = 1 << 16  # a bound on memory


class Sums(NamedTuple):
    boards: int
    total: int | Fraction
    squares: int | Fraction  # the sum of them


class Summary(NamedTuple):
    """One value, over the boards that have it."""

    kept: NDArray[np.int64] | Sums  # a histogram, for as long as each value has a bin
    is_bool: bool = False

    @property
    def counts(self) -> NDArray[np.int64] | None:
        if isinstance(self.kept, Sums):
            return None
        return self.kept if self.is_bool else np.trim_zeros(self.kept, "b")

    @property
    def sums(self) -> Sums:
        if isinstance(self.kept, Sums):
            return self.kept
        values = np.flatnonzero(self.kept)
        counts = self.kept[values].astype(object)  # Python's integers, which cannot overflow
        return Sums(*((counts * values.astype(object) ** power).sum() for power in range(3)))

    def plus(self, other: "Summary") -> "Summary":
        if isinstance(self.kept, Sums) or isinstance(other.kept, Sums):
            return Summary(Sums(*map(operator.add, self.sums, other.sums)))
        shorter, longer = sorted((self.kept, other.kept), key=len)
        counts = longer.copy()
        counts[: len(shorter)] += shorter
        return Summary(counts, self.is_bool and other.is_bool)


class Values(NamedTuple):
    """What was found on one piece of the boards."""

    columns: Mapping[str, NDArray[Any] | Summary]  # an array has an element for each board
    lists: Mapping[str, list[int]]  # the indices of some boards, such as the undecided ones


@dataclass
class Tally:
    """The same for any number of pieces."""

    summaries: dict[str, Summary] = field(default_factory=dict)
    lists: dict[str, list[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, values: Values) -> Self:
        summaries = {
            name: column if isinstance(column, Summary) else summarize(column)
            for name, column in values.columns.items()
        }
        return cls(summaries, {name: each for name, each in values.lists.items() if each})

    def add(self, other: Self) -> None:
        ours, theirs = self.summaries, other.summaries
        if ours and theirs:
            check_names(ours, theirs)
            self.summaries = {name: ours[name].plus(theirs[name]) for name in ours}
        else:
            self.summaries = ours or theirs
        for name, indices in other.lists.items():
            self.lists.setdefault(name, []).extend(indices)

    def listed(self, name: str) -> tuple[int, ...]:
        return tuple(sorted(self.lists.get(name, ())))

    def to_json(self) -> str:
        """Return the stored form, which checkpoints and pickled studies hold."""
        summaries = {}
        for name, each in self.summaries.items():
            (boards, total, squares), counts = each.sums, each.counts
            bins = None if counts is None else counts.tolist()
            summaries[name] = [boards, str(total), str(squares), each.is_bool, bins]
        lists = {name: self.listed(name) for name in sorted(self.lists)}
        return json.dumps({"summaries": summaries, "lists": lists}, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        stored, summaries = json.loads(text), {}
        for name, (boards, total, squares, is_bool, bins) in stored["summaries"].items():
            sums = Sums(boards, Fraction(total), Fraction(squares))
            summaries[name] = Summary(sums if bins is None else np.array(bins, np.int64), is_bool)
        return cls(summaries, stored["lists"])


def check_names(ours: Mapping[str, object], theirs: Mapping[str, object]) -> None:
    if ours.keys() != theirs.keys():
        raise ValueError(
            "measure must return the same names for every board of a setting, "
            f"got {list(ours)} and {list(theirs)}"
        )


def summarize(values: NDArray[Any]) -> Summary:
    """Summarize bools, integers or finite floats, of which there is at least one."""
    boards = len(values)
    if values.dtype.kind == "b":
        true = int(np.count_nonzero(values))
        return Summary(np.array([boards - true, true], np.int64), is_bool=True)
    if values.dtype.kind != "f":
        if values.min() >= 0 and int(values.max()) < HISTOGRAM_BINS:
            return Summary(np.bincount(values.astype(np.intp, copy=False)))
        return Summary(Sums(boards, *_integer_sums(values)))
    # A float is an integer times a power of two, so those of one exponent add up as integers.
    mantissas, exponents = np.frexp(values.astype(np.float64, copy=False))
    integers, least = np.ldexp(mantissas, 53).astype(np.int64), int(exponents.min())
    total = squares = 0
    for shift in np.flatnonzero(np.bincount(exponents - least)).tolist():
        sums = _integer_sums(integers[exponents == least + shift])
        total, squares = total + (sums[0] << shift), squares + (sums[1] << 2 * shift)
    unit = Fraction(2) ** (least - 53)
    return Summary(Sums(boards, total * unit, squares * unit**2))


def _integer_sums(values: NDArray[Any]) -> tuple[int, int]:
    """Return the sum and the sum of squares, by 16-bit digits so that nothing overflows."""
    wide = values if values.dtype.itemsize == 8 else values.astype(np.int64)
    digits = np.array([wide & 0xFFFF, wide >> 16 & 0xFFFF, wide >> 32 & 0xFFFF, wide >> 48], "i8")
    sums, products = digits.sum(axis=1).tolist(), (digits @ digits.T).tolist()
    total = sum(each << 16 * i for i, each in enumerate(sums))
    return total, sum(products[i][j] << 16 * (i + j) for i in range(4) for j in range(4))
