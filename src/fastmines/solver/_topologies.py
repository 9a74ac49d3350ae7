"""Which topology a call means, and the form in which the kernels take it.

The kernels find holes in the views, so that each board of a batch may have its own.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .._support.cells import HOLE, View
from .._support.topology import PLANE, Steps, Topology, as_topology, check_topology
from ._kernels.errors import name_board

# While a strategy of the caller's own plays a board that is not flat: its topology and its size.
in_play: ContextVar[tuple[Topology, tuple[int, ...]] | None] = ContextVar("in_play", default=None)


@contextmanager
def playing_on(topology: Topology, shape: tuple[int, ...]) -> Iterator[None]:
    """Make a game's topology the default, as the view that its strategy gets does not say it."""
    bare = without_holes(topology)
    token = in_play.set(None if bare is PLANE else (bare, shape[-2:]))
    try:
        yield
    finally:
        in_play.reset(token)


def topology_for(topology: object, shape: tuple[int, ...]) -> Topology:
    """Check the argument of a call on views or grids of this shape. None means "not given"."""
    if topology is not None:
        return check_topology(topology, *shape[-2:])
    if (game := in_play.get()) is None:
        return PLANE
    if game[1] != shape[-2:]:
        raise ValueError(
            f"topology must be given for a board of shape {shape[-2:]}, "
            f"as this strategy is playing one of shape {game[1]} on {game[0]}"
        )
    return game[0]


def without_holes(topology: Topology) -> Topology:
    """Equal topologies give the same object, so that the kernels can keep their tables."""
    return PLANE if topology is PLANE else _bare(topology.neighbors, topology.wrap)


@lru_cache(maxsize=64)
def _bare(neighbors: str | Steps, wrap: tuple[bool, bool]) -> Topology:
    return as_topology(Topology(neighbors, wrap=wrap))


def refuse_holes(name: str, cells: ArrayLike, views: View) -> None:
    """Refuse a click, as ``row * cols + col``, on a hole. One click or view may serve for all."""
    if views.item(views.argmin()) > HOLE:  # `min` takes five times as long on a small board
        return
    boards, cells = np.broadcast_arrays(np.arange(len(views)), cells)
    is_hole = views.reshape(len(views), -1)[boards, cells] == HOLE
    if is_hole.any():
        k = int(is_hole.argmax())
        error = ValueError(f"{name} cell {divmod(int(cells[k]), views.shape[2])} is a hole")
        raise name_board(k, error) if len(cells) > 1 else error
