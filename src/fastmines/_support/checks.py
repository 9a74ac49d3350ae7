"""Checks of scalar arguments. Both backends get their error messages from here."""

import operator
import reprlib
import sys
from collections.abc import Collection, Sequence
from typing import Any, TypeVar

import numpy as np

MAX_CELLS = 2**31 - 1

_Choice = TypeVar("_Choice", bound=str)


def brief_repr(value: object) -> str:
    """Quote a value in a message, briefly."""
    try:
        return reprlib.repr(value)
    except ValueError:  # an int with too many digits to print
        return "a huge number"


def refuse_masked(name: str, value: object, depth: int = 0) -> None:
    """Refuse a `numpy.ma` array with a masked cell, also within `depth` levels of lists."""
    # The module is slow to import, and nothing is masked until that is done. It is listed before
    # it has its names, so they may be missing while another thread imports it.
    masked_array = getattr(sys.modules.get("numpy.ma"), "MaskedArray", None)
    if masked_array is None:
        return
    if isinstance(value, masked_array) and np.ma.is_masked(value):
        raise ValueError(f"{name} has a masked value: say what it is, as with `.filled(0)`")
    if depth and isinstance(value, list | tuple):
        for item in value:
            refuse_masked(name, item, depth - 1)


def check_int(name: str, value: Any) -> int:
    if type(value) is int:
        return value
    if isinstance(value, np.ndarray):
        refuse_masked(name, value)
    if not isinstance(value, bool | np.bool_):
        try:
            return int(operator.index(value))
        except TypeError:
            pass
    raise TypeError(f"{name} must be an integer, got {brief_repr(value)}")


def check_positive(name: str, value: object) -> int:
    number = check_int(name, value)
    if number < 1:
        raise ValueError(f"{name} must be at least 1, got {brief_repr(number)}")
    return number


def check_bool(name: str, value: object) -> bool:
    if type(value) is bool:
        return value
    if not isinstance(value, np.bool_):
        raise TypeError(f"{name} must be True or False, got {brief_repr(value)}")
    return bool(value)


def check_choice(name: str, value: object, choices: Collection[_Choice]) -> _Choice:
    if type(value) is str and value in choices:
        return value  # type: ignore[return-value]  # `cast` would be one more call
    if isinstance(value, str) and value in choices:
        return next(choice for choice in choices if choice == value)  # never a subclass of str
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name} must be one of {', '.join(map(repr, choices))}, got {brief_repr(value)}")


def check_shape(rows: object, cols: object) -> tuple[int, int]:
    rows, cols = check_positive("rows", rows), check_positive("cols", cols)
    if rows * cols > MAX_CELLS:
        raise ValueError(
            f"rows x cols must be at most 2**31 - 1, got {brief_repr(rows)} x {brief_repr(cols)}"
        )
    return rows, cols


def check_cell(row: object, col: object, rows: int, cols: int, of: str = "") -> tuple[int, int]:
    """Return a cell on the board. `of` prefixes the names in a message."""
    row, col = check_int(f"{of}row", row), check_int(f"{of}col", col)
    if not (0 <= row < rows and 0 <= col < cols):
        raise IndexError(
            f"{of}cell ({brief_repr(row)}, {brief_repr(col)}) is off the board: "
            f"row must be from 0 to {rows - 1} and col from 0 to {cols - 1}"
        )
    return row, col


def check_pair(name: str, cell: Any, rows: int, cols: int) -> tuple[int, int]:
    """Return the cell that a ``(row, col)`` argument names: a sequence, or any library's array."""
    row, col = cell if type(cell) is tuple and len(cell) == 2 else _two_items(name, cell)
    return check_cell(row, col, rows, cols, of=f"{name} ")


def _two_items(name: str, cell: Any) -> Any:
    if isinstance(cell, np.ndarray):
        refuse_masked(name, cell)
        cell = np.asarray(cell)  # whose shape is its memory's, whatever a subclass says
    if isinstance(cell, Sequence):
        is_sequence = not isinstance(cell, str | bytes)
    else:
        is_sequence = hasattr(cell, "__array__") and np.ndim(cell) > 0
    if not is_sequence or len(cell) != 2:
        error = ValueError if is_sequence else TypeError
        raise error(f"{name} must be a (row, col) pair, got {brief_repr(cell)}")
    # A tensor's own items would pass for integers even if they were bools, or rows of one item.
    return cell.tolist() if hasattr(cell, "tolist") else cell


def check_index(index: object, count: int = 1) -> int:
    """Return the first of `count` consecutive board indices."""
    index = check_int("index", index)
    if not 0 <= index <= 2**64 - count:
        span = f" for each of {brief_repr(count)} boards" if count > 1 else ""
        raise ValueError(f"index must be from 0 to 2**64 - 1{span}, got {brief_repr(index)}")
    return index
