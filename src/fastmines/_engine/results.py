"""What the dataclasses of results share."""

from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Tabular:
    """The base of the results that hold numbers for each board of a batch."""

    def table(self) -> dict[str, NDArray[Any]]:
        """Return columns for ``pandas.DataFrame``, with a row for each board.

        They are the fields that hold a number for each. Grids, views and the topology are left out.
        """
        arrays = {name: np.atleast_1d(value) for name, value in vars(self).items()}
        names = [name for name, each in arrays.items() if each.ndim == 1 and each.dtype != object]
        columns = np.broadcast_arrays(*(arrays[name] for name in names))
        return {name: column.copy() for name, column in zip(names, columns, strict=True)}


def same_fields(ours: Any, theirs: Any) -> Any:
    """The `__eq__` of a dataclass that may hold arrays, for which the generated one would raise."""
    if not isinstance(theirs, type(ours)):
        return NotImplemented
    pairs = ((getattr(ours, each.name), getattr(theirs, each.name)) for each in fields(ours))
    return all(_same(*pair) for pair in pairs)


def _same(ours: Any, theirs: Any) -> bool:
    if not hasattr(ours, "__array__") and not hasattr(theirs, "__array__"):
        return bool(ours == theirs)
    are_floats = all(np.asarray(each).dtype.kind == "f" for each in (ours, theirs))
    return np.array_equal(ours, theirs, equal_nan=are_floats)  # NumPy refuses that for strings.
