"""Reading a game or a batch back from a pickle that may be damaged."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.cells import FLAG, HIDDEN, MINE, Board, Grid, Status, View
from .._support.checks import brief_repr, check_int
from .._support.records import Setup, check_setup
from .grid import make_board


@contextmanager
def reading(kind: str, state: object, version: int) -> Iterator[dict[str, Any]]:
    """Give the state's fields, and report whatever is wrong with them as one ValueError."""
    try:
        if not isinstance(state, dict):
            raise TypeError(f"its state must be a dict, got {brief_repr(state)}")
        if state["version"] != version:
            raise ValueError(
                f"it has format version {brief_repr(state['version'])}, "
                f"and this release reads {version}"
            )
        yield state
    except KeyError as missing:
        raise ValueError(f"cannot restore this {kind}: it has no {missing}") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"cannot restore this {kind}: {error}") from None


def read_setup(state: dict[str, Any], needs_seed: bool) -> Setup:
    fields = {name: state[name] for name in Setup._fields}
    if fields["seed"] is None and not needs_seed:
        return check_setup(**fields | {"seed": 0})._replace(seed=None)
    check_int("seed", fields["seed"])
    return check_setup(**fields)


def read_array(state: dict[str, Any], name: str, dtype: str, *shape: int) -> NDArray[Any]:
    """Return a writable copy of the array that a field holds as bytes."""
    data, length = state[name], math.prod(shape) * np.dtype(dtype).itemsize
    if not isinstance(data, bytes) or len(data) != length:
        raise ValueError(f"its {name} must be {brief_repr(length)} bytes, got {brief_repr(data)}")
    return np.frombuffer(data, dtype).reshape(shape).copy()


def validate_state(
    grids: Grid, views: View, placed: NDArray[np.bool_], mines: int
) -> tuple[Board, NDArray[np.int8], NDArray[np.int32]]:
    """Check that stacked views fit their grids; return boards, statuses and safe cells left."""
    boards = make_board(grids)
    is_open = (views != HIDDEN) & (views != FLAG)
    if (np.count_nonzero(grids, axis=(1, 2)) != placed * mines).any():
        raise ValueError(f"its grid does not hold {mines} mines")
    if (is_open & (views != boards)).any() or is_open[~placed].any():
        raise ValueError("its view does not fit its grid")
    hits = np.count_nonzero(views == MINE, axis=(1, 2))
    safe_left = views[0].size - mines - np.count_nonzero(is_open, axis=(1, 2)) + hits
    status = np.select([hits > 0, safe_left == 0], [Status.LOST, Status.WON], Status.PLAYING)
    return boards, status.astype(np.int8), safe_left.astype(np.int32)
