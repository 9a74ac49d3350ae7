"""Checks of actions, each ``row * cols + col``. A game that is over takes any integer."""

import numpy as np
from numpy.typing import NDArray

from .arrays import as_indices, as_integers
from .cells import Mask, Status
from .checks import brief_repr, check_int


def check_action(action: object, cells: int, is_over: bool) -> int:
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
