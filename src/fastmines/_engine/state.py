"""Reading a game or a batch back from a pickle that may be damaged."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.cells import Grid, Mask, Status, View
from .._support.checks import brief_repr, check_int
from .._support.records import Positions, Setup
from .._support.topology import PLANE, Topology, restore_topology
from .positions import check_positions


@contextmanager
def reading(kind: str, state: object, version: int) -> Iterator[dict[str, Any]]:
    """Give the state's fields, and report whatever is wrong with them as one ValueError."""
    try:
        if not isinstance(state, dict):
            raise TypeError(f"its state must be a dict, got {brief_repr(state)}")
        if check_int("version", state["version"]) not in range(1, version + 1):
            raise ValueError(
                f"it has format version {brief_repr(state['version'])}, "
                f"and this release reads up to {version}"
            )
        yield state
    except KeyError as missing:
        raise ValueError(f"cannot restore this {kind}: it has no {missing}") from None
    except (IndexError, TypeError, ValueError) as error:
        raise ValueError(f"cannot restore this {kind}: {error}") from None


def store_setup(setup: Setup) -> dict[str, Any]:
    """Return the fields of a stored form. A flat board's has no topology."""
    fields = setup._asdict()
    topology = fields.pop("topology")
    return fields if topology is PLANE else fields | {"topology": topology.__getstate__()}


def read_setup(state: dict[str, Any], needs_seed: bool, has_topology: bool) -> Setup:
    has_seed = needs_seed or state["seed"] is not None
    fields = [state[name] for name in Setup._fields[:-2]]
    fields.append(check_int("seed", state["seed"]) if has_seed else 0)
    fields.append(restore_topology(state["topology"]) if has_topology else None)
    setup = Setup._make(_kernels.active.check_game(*fields))
    return setup if has_seed else setup._replace(seed=None)


def read_array(state: dict[str, Any], name: str, dtype: str, *shape: int) -> NDArray[Any]:
    """Return a writable copy of the array that a field holds as bytes."""
    data, length = state[name], math.prod(shape) * np.dtype(dtype).itemsize
    if not isinstance(data, bytes) or len(data) != length:
        raise ValueError(f"its {name} must be {brief_repr(length)} bytes, got {brief_repr(data)}")
    return np.frombuffer(data, dtype).reshape(shape).copy()


def validate_state(
    grids: Grid, views: View, placed: Mask, mines: Any, given: Mask | np.bool_, topology: Topology
) -> Positions:
    """Check that stacked views fit their grids, and that each random one has `mines`.

    A game that has yet to place its mines has an empty grid, and stands as if it had them.
    """
    found = check_positions(grids, views, batch=True, topology=topology)
    if ((found.mines != placed * mines) & ~given).any():
        raise ValueError(f"its grid does not hold {mines} mines")
    if (views[~placed] >= 0).any():
        raise ValueError("its view has an open cell, though its mines are not placed")
    to_place = np.where(placed, 0, mines).astype(np.int32)
    safe_left = found.safe_left - to_place
    if (safe_left < 0).any():
        raise ValueError("it has no room for its mines")
    status = np.where(~placed & (safe_left == 0), np.int32(Status.WON), found.status)
    return found._replace(mines=found.mines + to_place, safe_left=safe_left, status=status)
