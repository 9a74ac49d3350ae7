"""Arrays that know their board's topology, and the rule by which a call finds it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .arrays import as_array
from .cells import HOLE, MINE
from .topology import PLANE, Topology, TopologyLike, as_topology, check_topology, name_of

_Array = TypeVar("_Array", bound=NDArray[Any])

# NumPy's functions that would return a plain array. The first kind join boards, so all of their
# boards must agree. In the second a plain argument is a mask or a value to fill with.
_JOINING = {np.stack, np.concatenate, np.vstack, np.hstack, np.block, np.append}
_COPYING = {np.where, np.select, np.choose, np.copy, np.broadcast_to, np.pad, np.isin}


class TopologyArray(np.ndarray[Any, np.dtype[Any]]):
    """A grid, a board or a view that is not flat, or a batch of them. Calls use its `topology`.

    fastmines returns these by itself. Make one only for an array that comes from elsewhere.

    Parameters
    ----------
    array : array_like
        The cells. An array is not copied.
    topology : {"torus", "hex"} or Topology

    Notes
    -----
    The topology survives copying, `astype`, indexing, arithmetic, `numpy.stack`, `numpy.where` and
    pickling. `numpy.asarray` drops it, as does whatever leaves NumPy, such as `tolist`. Stacking
    boards of different topologies is a `ValueError`, except into an `out`, which stays plain.

    It says how the cells touch as they now lie. So a cropped or flipped array is another board of
    the same kind, and one whose holes no longer fit is refused by the call that gets it.

    Examples
    --------
    >>> grid = fm.TopologyArray([[1, 0, 0, 0]], fm.Topology(wrap=(False, True)))
    >>> board = fm.make_board(grid)
    >>> board.tolist(), (board == fm.MINE).topology
    ([[9, 1, 0, 1]], Topology(wrap=(False, True)))
    """

    __module__ = "fastmines"
    __slots__ = ("_topology",)
    _topology: Topology

    def __new__(cls, array: ArrayLike, topology: TopologyLike) -> Self:
        self = as_array("array", array).view(cls)
        self._topology = as_topology(topology)
        return self

    @property
    def topology(self) -> Topology:
        """Which cells touch, and which are missing."""
        return self._topology

    def __array_finalize__(self, source: object) -> None:
        self._topology = getattr(source, "_topology", PLANE)

    def __array_wrap__(
        self, array: NDArray[Any], context: Any = None, return_scalar: bool = False
    ) -> Any:
        """Give the result of a ufunc this topology, if it still has a value for each cell."""
        if array.ndim == 0:
            return array[()]
        if context is None:  # a reduction, such as a sum for each board
            is_board = array.ndim > 1 and array.shape[-2:] == self.shape[-2:]
            return attach(array, self._topology) if is_board else np.asarray(array)
        ufunc, arguments, _ = context
        found = [each.topology for each in _carriers(arguments[: ufunc.nin])] or [self._topology]
        if found.count(found[0]) < len(found):
            return np.asarray(array)  # The difference between a torus and hexagons is neither.
        return attach(array, found[0])

    def __array_function__(
        self, function: Callable[..., Any], types: Any, args: Any, kwargs: Any
    ) -> Any:
        if function not in _JOINING and function not in _COPYING:
            return super().__array_function__(function, types, args, kwargs)
        arrays = list(_arrays_in((args, [kwargs[name] for name in kwargs if name != "out"])))
        boards = arrays if function in _JOINING else list(_carriers(arrays))
        # Stable-Baselines3 appends an observation to a plain copy of the earlier ones.
        if function is np.concatenate and arrays and arrays[-1] is self and _is_one_board(self):
            boards = list(_carriers(arrays))
        found = {getattr(each, "topology", PLANE) for each in boards}
        # Gymnasium stacks padding, or unlike environments, into an `out`, which is left plain.
        if len(found) > 1 and min(each.ndim for each in boards) > 1 and kwargs.get("out") is None:
            raise ValueError(
                "cannot join arrays of different topologies, "
                f"{' and '.join(sorted(map(name_of, found)))}; np.asarray(array) drops one's own"
            )
        result = super().__array_function__(function, types, args, kwargs)
        if not isinstance(result, np.ndarray) or isinstance(result, np.ma.MaskedArray):
            return result
        return attach(np.asarray(result), found.pop() if len(found) == 1 else PLANE)

    def argmax(self, *args: Any, **kwargs: Any) -> Any:
        """As for any array. Positions are no board, so they are plain."""
        return np.asarray(self).argmax(*args, **kwargs)

    def argmin(self, *args: Any, **kwargs: Any) -> Any:
        """As for any array. Positions are no board, so they are plain."""
        return np.asarray(self).argmin(*args, **kwargs)

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return type(self), (np.asarray(self), self._topology)

    def __repr__(self) -> str:
        name = name_of(self._topology)
        return f"{super().__repr__()[:-1]}, topology={repr(name) if name.isalpha() else name})"


def attach(array: _Array, topology: Topology) -> _Array:
    """Return an array as a board of this topology, on the same memory. A flat one stays as is."""
    if topology is PLANE or (isinstance(array, TopologyArray) and array.topology is topology):
        return array
    carrier = np.ndarray.view(array, TopologyArray)
    carrier._topology = topology
    return carrier  # type: ignore[return-value]


def topology_of(topology: object, *arrays: object) -> Topology:
    """Return a call's topology: that of its arrays, else its `topology=`, else the plane.

    An argument may also be a list of boards, or anything else, which has no topology. Those that
    have one must agree. A view that shows its holes agrees with a topology with or without them.
    """
    for argument in arrays:
        if argument is not None and type(argument) is not np.ndarray:
            return _agreed(topology, arrays)
    return PLANE if topology is None else as_topology(topology)


def _agreed(topology: object, arrays: tuple[object, ...]) -> Topology:
    found = None if topology is None else as_topology(topology)
    shown = False  # whether `found` comes from a view that shows its holes
    for argument in arrays:
        for array in _boards_in(argument):
            own = array.topology if isinstance(array, TopologyArray) else PLANE
            shows = _shows_holes(array, own)
            if found is None or found == own or (shows and _adds_holes(own, found)):
                found, shown = own, shows
            elif not (_adds_holes(found, own) and (shown or _shows_holes(array, found))):
                raise ValueError(
                    f"an array has the topology {name_of(own)}, but this call already has "
                    f"{name_of(found)}; np.asarray(array) drops an array's own"
                )
    return PLANE if found is None else found


def _boards_in(argument: object) -> list[Any]:
    """List the arrays that say what an argument's topology is."""
    if isinstance(argument, TopologyArray):
        return [argument]
    # Rows of numbers are far more common than a list of arrays, so only the first is looked at.
    if isinstance(argument, list | tuple) and argument and isinstance(argument[0], np.ndarray):
        boards = [each for each in argument if isinstance(each, np.ndarray)]
        if any(isinstance(each, TopologyArray) for each in boards):
            return boards
    return []


def _shows_holes(array: NDArray[Any], topology: Topology) -> bool:
    """Whether it is a view with `HOLE` in it. Refuse one that was cropped, flipped or turned."""
    if array.ndim < 2 or topology.holes is None:
        return False
    check_topology(topology, *array.shape[-2:])
    if array.dtype.kind not in "if" or not (holes := np.asarray(array) == HOLE).any():
        return False
    if not holes[..., topology.holes].all():
        raise ValueError(
            "the view's holes are not where its topology has them, as after a flip or a turn; "
            "np.asarray(view) drops that topology"
        )
    return True


def _is_one_board(array: NDArray[Any]) -> bool:
    """Whether it is no batch, but the cells of one board, or the planes of `one_hot`."""
    is_planes = array.ndim == 3 and len(array) == MINE + 2 and np.isin(array.sum(0), (0, 1)).all()
    return array.ndim == 2 or bool(is_planes)


def _adds_holes(holed: Topology, other: Topology) -> bool:
    return other.holes is None and (other.neighbors, other.wrap) == (holed.neighbors, holed.wrap)


def _arrays_in(values: Any) -> Iterator[NDArray[Any]]:
    for value in values:
        if isinstance(value, np.ndarray):
            yield value
        elif isinstance(value, list | tuple):
            yield from _arrays_in(value)


def _carriers(values: Any) -> Iterator[TopologyArray]:
    return (value for value in values if isinstance(value, TopologyArray))
