"""How many boards had each value of a statistic."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, overload

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike, NDArray

from .._support.arrays import as_integers, read_only
from .._support.checks import brief_repr
from .results import public

# The attributes of an array that mean the same for a histogram as for its counts.
_OF_COUNTS = {"argmax", "astype", "copy", "cumsum", "dtype", "ndim", "nonzero", "shape", "tolist"}


@public("fastmines")
@dataclass(frozen=True, eq=False, repr=False)
class Histogram(NDArrayOperatorsMixin):
    """How many boards had each value: ``h[k]`` of them had the value ``k``.

    Its statistics are those of the boards' values, and so are NumPy's, as in ``np.median(h)``.
    ``h + h`` pools two. In other arithmetic, and in ``np.asarray(h)``, it is its array of counts.

    Parameters
    ----------
    counts : array_like of int
        As from `numpy.bincount`. They are copied.

    Examples
    --------
    >>> h = fm.Histogram([0, 0, 3, 0, 1])  # the values 2, 2, 2 and 4
    >>> h.sum(), h.mean(), h.quantile(0.5), h.max()
    (4, 2.5, 2.0, 4)
    >>> (h / h.sum()).tolist()
    [0.0, 0.0, 0.75, 0.0, 0.25]
    """

    counts: NDArray[np.int64]

    def __init__(self, counts: ArrayLike) -> None:
        array = as_integers("counts", counts)
        if array.ndim != 1 or not 0 <= array.min(initial=0) <= array.max(initial=0) < 2**63:
            raise ValueError(f"counts must be a vector of 0 to 2**63 - 1, got {brief_repr(counts)}")
        vars(self)["counts"] = read_only(array.astype(np.int64, copy=False))

    def sum(self) -> int:
        """Return how many boards there are."""
        return int(self.counts.sum())

    def mean(self) -> float:
        """Return the mean of the values."""
        values = self._values()
        return float(np.average(values, weights=self.counts[values]))

    def var(self, *, ddof: int = 0) -> float:
        """Return the variance of the values, as `numpy.var` would."""
        values = self._values()
        squares = (values - self.mean()) ** 2 @ self.counts[values]
        return float(squares / (self.sum() - ddof))

    def std(self, *, ddof: int = 0) -> float:
        """Return the standard deviation of the values, as `numpy.std` would."""
        return float(np.sqrt(self.var(ddof=ddof)))

    def min(self) -> int:
        """Return the least value that a board had."""
        return int(self._values()[0])

    def max(self) -> int:
        """Return the greatest value that a board had."""
        return int(self._values()[-1])

    @overload
    def quantile(self, q: float) -> float: ...
    @overload
    def quantile(self, q: Sequence[float] | NDArray[Any]) -> NDArray[np.float64]: ...
    def quantile(self, q: ArrayLike) -> Any:
        """Return the value below which a share `q` of the boards lie, as `numpy.quantile` would."""
        shares = np.asarray(q, np.float64)
        if not ((shares >= 0) & (shares <= 1)).all():
            raise ValueError(f"q must be from 0 to 1, got {brief_repr(q)}")
        values, rank = self._values(), shares * (self.sum() - 1)
        ends = self.counts[values].cumsum()  # the rank past the last board of each value
        below, above = values[ends.searchsorted([np.floor(rank), np.ceil(rank)], side="right")]
        found = below + (above - below) * (rank % 1)
        return found if found.ndim else float(found)

    def _values(self) -> NDArray[np.intp]:
        """List the values that occur."""
        if not (values := np.flatnonzero(self.counts)).size:
            raise ValueError("a histogram of no boards has no statistics")
        return values

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, value: Any) -> Any:
        return self.counts[value]

    def __iter__(self) -> Iterator[np.int64]:
        return iter(self.counts)

    def __getattr__(self, name: str) -> Any:
        if name not in _OF_COUNTS:
            raise AttributeError(f"a Histogram has no {name!r}; np.asarray(h) gives its counts")
        return getattr(self.counts, name)

    def __add__(self, other: Any) -> Any:
        if isinstance(other, int) and other == 0:  # where the built-in `sum` starts
            return self
        if not isinstance(other, Histogram):
            return self.counts + other
        shorter, longer = sorted((self.counts, other.counts), key=len)
        return Histogram(longer + np.pad(shorter, (0, len(longer) - len(shorter))))

    __radd__ = __iadd__ = __add__

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.counts, dtype) if copy else np.asarray(self.counts, dtype)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        if "out" in kwargs:
            kwargs["out"] = _as_counts(kwargs["out"])  # which NumPy then refuses, as read-only
        return getattr(ufunc, method)(*_as_counts(inputs), **kwargs)

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Any, kwargs: Any
    ) -> Any:
        if function in _STATISTICS and args and args[0] is self:
            return _STATISTICS[function](*args, **kwargs)
        return function(*_as_counts(args), **{k: _as_counts(v) for k, v in kwargs.items()})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.counts,)

    def __repr__(self) -> str:
        if not self.counts.any():
            return "<Histogram of no boards>"
        span = f"from {self.min()} to {self.max()}"
        return f"<Histogram of {self.sum():,} boards: {span}, mean {self.mean():.6g}>"


def _as_counts(value: Any) -> Any:
    """Replace each histogram with its counts, also within lists and tuples."""
    if isinstance(value, list | tuple):
        return (list if isinstance(value, list) else tuple)(map(_as_counts, value))
    return value.counts if isinstance(value, Histogram) else value


_STATISTICS: dict[Callable[..., Any], Callable[..., Any]] = {
    np.mean: Histogram.mean,
    np.average: Histogram.mean,
    np.var: Histogram.var,
    np.std: Histogram.std,
    np.min: Histogram.min,
    np.max: Histogram.max,
    np.quantile: Histogram.quantile,
    np.median: lambda histogram: histogram.quantile(0.5),
    np.percentile: lambda histogram, q: histogram.quantile(np.divide(q, 100)),
}
