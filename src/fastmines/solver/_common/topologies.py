"""Which topology a call means, and the form in which the kernels take it.

The kernels find holes in the views, so that each board of a batch may have its own.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..._support.cells import HOLE, View
from ..._support.topology import PLANE, Steps, Tiling, Topology, as_topology, check_topology
from ..._support.topology_array import TopologyArray, topology_of
from .._kernels.errors import name_board


def topology_for(
    topology: object, shape: tuple[int, ...], cells: object, views: object = None
) -> Topology:
    """Return the topology of a call on grids or views of this shape, as the caller gave them."""
    if views is None:  # The usual cases are told at once, as a small board is soon solved.
        if topology is None and type(cells) is np.ndarray:
            return PLANE
        if type(cells) is TopologyArray and cells.topology.holes is None:
            own = cells.topology
            if topology is None or as_topology(topology) is own:
                return check_topology(own, shape[-2], shape[-1])
    return check_topology(topology_of(topology, cells, views), *shape[-2:])


def without_holes(topology: Topology) -> Topology:
    """Equal topologies give the same object, so that the kernels can keep their tables."""
    return PLANE if topology is PLANE else _holeless(topology.neighbors, topology.wrap)


@lru_cache(maxsize=64)
def _holeless(neighbors: Tiling | Steps, wrap: tuple[bool, bool]) -> Topology:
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
