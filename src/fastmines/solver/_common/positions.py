"""Reading a position: a view with its mine count and topology, or a game that has all three."""

from types import EllipsisType
from typing import Any, Protocol, SupportsIndex, TypeAlias, TypeGuard, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ... import _kernels as engine_kernels
from ..._support.actions import per_board
from ..._support.cells import HOLE, MINE, Array2D, Array3D, Batch, OneBoard, View
from ..._support.checks import brief_repr
from ..._support.shapes import claimed_shape, is_large
from ..._support.topology import PLANE, Topology, as_topology, show_holes
from ..._support.topology_array import topology_of
from .limits import MOST_CELLS, check_size
from .topologies import topology_for, without_holes

_View = TypeVar("_View", covariant=True)


class HasPosition(Protocol[_View]):
    """A `Game`, a `GameBatch` or a `Position`."""

    @property
    def view(self) -> _View: ...
    @property
    def mines(self) -> Any: ...


ViewLike: TypeAlias = ArrayLike | HasPosition[View]
OneView: TypeAlias = OneBoard | HasPosition[Array2D[np.int8]]
Views: TypeAlias = Batch | HasPosition[Array3D[np.int8]]
Mines: TypeAlias = SupportsIndex | ArrayLike | EllipsisType  # `...` is "not given"


def read_position(
    view: Any, mines: object, topology: object, batch: bool
) -> tuple[View, object, Topology, Topology]:
    """Return a plain copy of the view with all its holes, `mines`, and the topology twice.

    The second is without its holes, for the kernels. `mines` is yet to be checked. A view that is
    too large is refused before it is copied, and so is a single one of a lost game. In a batch,
    such a view has a result of its own.
    """
    if type(view) is not np.ndarray and type(view) is not list and has_position(view):
        view, mines, topology = unpack(view, mines, topology)
    kind = type(view)
    if view.size > MOST_CELLS if kind is np.ndarray else is_large(view):
        check_size(claimed_shape(view))
    cells = engine_kernels.active.as_view("view", view, batch=batch)
    if cells.size > MOST_CELLS:
        check_size(cells.shape)
    if mines is ...:
        raise TypeError("mines must be given with a view: only a game brings its own count")
    if cells.ndim == 2 and MINE in cells.tobytes():  # a tenth of the time of a comparison by NumPy
        row, col = np.argwhere(cells == MINE)[0]
        raise ValueError(f"view is of a lost game: it shows a mine at cell ({row}, {col})")
    is_plain = kind is np.ndarray or (kind is list and type(view[0]) is list)
    if is_plain and (topology is None or topology is PLANE):  # the usual case, with no further call
        return cells, mines, PLANE, PLANE
    checked = topology_for(topology, cells.shape, view)
    return show_holes(cells, checked), mines, checked, without_holes(checked)


def has_position(value: object) -> TypeGuard[HasPosition[View]]:
    """Go by the attributes, as `Position` is in a layer that the solver does not import."""
    return hasattr(value, "mines") and hasattr(value, "view")


def unpack(
    game: HasPosition[View], mines: object, topology: object
) -> tuple[View, object, Topology]:
    """Return a game's view, mines and topology, which those that were given must not contradict.

    A `mines` of None stays, as it asks for the total to be ignored.
    """
    view, kind = game.view, type(game).__name__
    own = getattr(game, "topology", None) or topology_of(None, view)
    if mines is ...:
        mines = game.mines
    elif mines is not None and np.any(per_board("mines", mines, view.shape) != game.mines):
        raise ValueError(
            f"mines must be left out or be the {kind}'s {brief_repr(game.mines)}, "
            f"got {brief_repr(mines)}"
        )
    if topology is not None and not _describes(given := as_topology(topology), own, view):
        raise ValueError(f"topology must be left out or be the {kind}'s {own}, got {given}")
    return view, mines, own


def _describes(given: Topology, own: Topology, view: View) -> bool:
    """Whether a topology is a game's. It may leave the holes to the view."""
    if (given.neighbors, given.wrap) != (own.neighbors, own.wrap):
        return False
    holes = given.holes
    return holes is None or (
        holes.shape == view.shape[-2:] and np.all(holes == (view == HOLE)).item()
    )
