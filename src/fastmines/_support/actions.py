"""Checks of the cell to click on each board of a batch. An action is ``row * cols + col``."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .arrays import as_indices, as_integers
from .cells import Mask, Status
from .checks import brief_repr, check_cell, check_int


def check_action(action: object, cells: int, is_over: bool) -> int:
    """A game that is over takes any integer."""
    cell = check_int("action", action)
    if 0 <= cell < cells:
        return cell
    if is_over:
        return 0
    raise IndexError(f"action must be from 0 to {cells - 1}, got {brief_repr(cell)}")


def check_actions(
    actions: object, cells: int, status: NDArray[np.int8], ended: Mask | bool
) -> NDArray[np.int64]:
    """Return a private array, with 0 for an action off the board in a game that is over."""
    games = len(status)
    try:
        checked = as_indices("actions", actions, cells)
    except IndexError:  # Only now is it worth the time to see whose actions matter.
        checked = as_integers("actions", actions)
        if len(checked) == games:
            checked[(status != Status.PLAYING) | ended] = 0
            checked = as_indices("actions", checked, cells)
    if len(checked) != games:
        raise ValueError(f"actions must have one for each of {games} games, got {len(checked)}")
    return checked


def check_cells(row: object, col: object, shape: tuple[int, ...]) -> NDArray[np.int64]:
    """Return the action on each board of a batch, from a row and a column for each, or for all."""
    rows, cols = per_board("row", row, shape), per_board("col", col, shape)
    return np.full(shape[0], flat_cells(rows, cols, shape[1], shape[2]), np.int64)


def per_board(name: str, values: object, shape: tuple[int, ...]) -> NDArray[Any]:
    """Return one integer with no dimension, or one for each board if `shape` is a batch's."""
    array = as_integers(name, values if len(shape) == 3 else check_int(name, values))
    if array.shape not in ((), shape[:1]):
        raise ValueError(
            f"{name} must be an integer, or one for each board with shape {shape[:1]}, "
            f"got shape {array.shape}"
        )
    return array


@contextmanager
def first_bad(is_bad: NDArray[np.bool_]) -> Iterator[tuple[int, ...]]:
    """Give the index of the first bad value, and name its board in the error that follows."""
    index = (int(is_bad.argmax()),) if is_bad.ndim else ()
    try:
        yield index
    except (ValueError, IndexError) as error:
        raise (type(error)(f"board {index[0]}: {error}") if index else error) from None


def flat_cells(
    row: NDArray[Any], col: NDArray[Any], rows: int, cols: int, of: str = ""
) -> NDArray[np.int32]:
    """Return `row * cols + col` of cells on the board. `of` prefixes the names in a message."""
    row, col = np.broadcast_arrays(row, col)
    is_bad = np.asarray((row < 0) | (row >= rows) | (col < 0) | (col >= cols))
    if is_bad.any():
        with first_bad(is_bad) as index:
            check_cell(row[index], col[index], rows, cols, of)
    return np.asarray(row.astype(np.int32) * cols + col.astype(np.int32))
