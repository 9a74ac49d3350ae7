"""What the dataclasses of results share."""

from __future__ import annotations

import typing
from collections.abc import Callable
from dataclasses import fields
from enum import IntEnum
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._display.printing import PrintsTable
from .._support.cells import Array2D

if TYPE_CHECKING:
    from typing_extensions import TypeVar as TypeVar  # That of `typing` has no default before 3.13.
else:

    def TypeVar(name, default):
        return typing.TypeVar(name)


# A result has numbers for one board and arrays for a batch, so its class is generic in the types of
# those fields. By default they are one board's: `Move` is `Move[int, float]`.
BoolT = TypeVar("BoolT", default=bool)
IntT = TypeVar("IntT", default=int)
FloatT = TypeVar("FloatT", default=float)
GridT = TypeVar("GridT", default=Array2D[np.uint8])
ViewT = TypeVar("ViewT", default=Array2D[np.int8])
_Result = typing.TypeVar("_Result", bound=type[Any])


def public(module: str) -> Callable[[_Result], _Result]:
    """Make a dataclass belong to a public module, which is then the one that its pickles name.

    Libraries such as pydantic would look there for the names in its annotations, so those are
    resolved first. Its signature keeps them as they are written.
    """

    def publish(cls: _Result) -> _Result:
        cls.__init__.__annotations__ = dict(cls.__init__.__annotations__)  # 3.14 makes them late.
        cls.__annotations__ = typing.get_type_hints(cls, localns={cls.__name__: cls})
        for each in fields(cls):
            each.type = cls.__annotations__[each.name]
        cls.__module__ = module
        return cls

    return publish


class Tabular(PrintsTable):
    """The base of the results that hold numbers for each board of a batch."""

    def table(self) -> dict[str, NDArray[Any]]:
        """Return columns for ``pandas.DataFrame``, with a row for each board.

        They are the fields that hold a number for each. Grids, views and the topology are left out.
        """
        arrays = {name: np.atleast_1d(value) for name, value in vars(self).items()}
        names = [name for name, each in arrays.items() if each.ndim == 1 and each.dtype != object]
        columns = np.broadcast_arrays(*(arrays[name] for name in names))
        return {name: column.copy() for name, column in zip(names, columns, strict=True)}

    def _columns(self) -> dict[str, Any]:
        """Number the rows of a batch. The result for one board has no table to show."""
        sizes = [len(value) for value in vars(self).values() if np.ndim(value)]
        return {"": range(sizes[0])} | self.table() if sizes else {}


def names_of(members: type[IntEnum], values: NDArray[np.int8]) -> NDArray[np.str_]:
    """Turn an array of an enum's values into their names."""
    names = {member.value: member.name for member in members}
    return np.array([names.get(value, "") for value in range(max(names) + 1)])[values]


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
