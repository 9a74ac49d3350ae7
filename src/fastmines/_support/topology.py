"""A board's topology: which cells touch, whether its edges join, and which cells are missing."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .arrays import as_array, as_cells, as_integers, convert_cells
from .cells import HOLE, Cell, Mask, View
from .checks import brief_repr, check_bool, check_choice

Steps: TypeAlias = tuple[tuple[int, int], ...]  # each the (rows, cols) from a cell to a neighbour
Tiling: TypeAlias = Literal["square", "hex"]

MOST_STEPS = 8  # so that no number can be taken for MINE
_PARTS = ("neighbors", "wrap", "holes")  # the arguments of a Topology
_SQUARE: Steps = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))
_NAMED_STEPS: dict[Tiling, tuple[Steps, Steps]] = {  # from an even row, and from an odd one
    "square": (_SQUARE, _SQUARE),
    "hex": (
        ((-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)),
        ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)),
    ),
}


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Topology:
    """How a board's cells touch. ``topology=`` takes one, or the name "plane", "torus" or "hex".

    Parameters
    ----------
    neighbors : {"square", "hex"} or sequence of (rows, cols), default "square"
        Which cells a number counts, and an opening spreads to. In "hex", odd rows lie half a cell
        to the right. Steps of your own are at most eight, each with its opposite among them.
    wrap : bool or (bool, bool), default False
        Whether the top edge joins the bottom, and the left the right. A board on which a cell
        would then touch itself, or another twice, is refused, and so is an odd number of wrapped
        rows of hexagons.
    holes : array_like of bool, optional
        The cells that are not there. They get no mine, stop the fill and need not be opened. They
        are 0 in a grid or a board, and `HOLE` in a view.

    Attributes
    ----------
    neighbors : str or tuple of (int, int)
    wrap : (bool, bool)
    holes : ndarray of bool or None
        Read-only, and None if no cell is missing.

    Examples
    --------
    >>> fm.neighbor_counts([[1, 0, 0, 0]], topology=fm.Topology(wrap=(False, True))).tolist()
    [[0, 1, 0, 1]]
    >>> knight = [(r, c) for r in (-2, -1, 1, 2) for c in (-2, -1, 1, 2) if abs(r) != abs(c)]
    >>> fm.make_board([[1, 0, 0], [0, 0, 0]], topology=fm.Topology(knight)).tolist()
    [[9, 0, 0], [0, 0, 1]]
    """

    __module__ = "fastmines"

    neighbors: Tiling | Steps
    wrap: tuple[bool, bool]
    holes: Mask | None

    def __init__(
        self,
        neighbors: "Tiling | Collection[Cell]" = "square",
        *,
        wrap: bool | tuple[bool, bool] = False,
        holes: "ArrayLike | None" = None,
    ) -> None:
        vars(self).update(
            neighbors=_check_neighbors(neighbors),
            wrap=_check_wrap(wrap),
            holes=_check_holes(holes),
            _tables={},  # where the compiled kernels keep their form of it, for each size of board
        )

    @property
    def steps(self) -> tuple[Steps, Steps]:
        """The (rows, cols) from a cell to each neighbour: in an even row, and in an odd one."""
        steps = self.neighbors
        return _NAMED_STEPS[steps] if isinstance(steps, str) else (steps, steps)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Topology):
            return NotImplemented
        return self is other or self.__getstate__() == other.__getstate__()

    def __hash__(self) -> int:
        return hash(tuple(self.__getstate__().values()))

    def __repr__(self) -> str:
        parts = [repr(self.neighbors)] if self.neighbors != "square" else []
        if any(self.wrap):
            parts.append(f"wrap={all(self.wrap) or self.wrap}")
        if self.holes is not None:
            rows, cols = self.holes.shape
            parts.append(f"holes=<{np.count_nonzero(self.holes)} of {rows}x{cols}>")
        return f"Topology({', '.join(parts)})"

    def __getstate__(self) -> dict[str, Any]:
        """Return the stored form, which holds only built-in types."""
        holes = None if self.holes is None else (*self.holes.shape, self.holes.tobytes())
        return {"neighbors": self.neighbors, "wrap": self.wrap, "holes": holes}

    def __setstate__(self, state: dict[str, Any]) -> None:
        holes = state["holes"]
        if holes is not None:
            rows, cols, cells = holes
            holes = np.frombuffer(cells, np.uint8).reshape(rows, cols)
        Topology.__init__(self, state["neighbors"], wrap=state["wrap"], holes=holes)


def _check_neighbors(neighbors: object) -> Tiling | Steps:
    if isinstance(neighbors, str):
        if neighbors == "torus":
            raise ValueError('a torus is Topology(wrap=True), or topology="torus"')
        return check_choice("neighbors", neighbors, _NAMED_STEPS)
    if isinstance(neighbors, set | frozenset):
        neighbors = list(neighbors)
    shape = as_array("neighbors", neighbors).shape
    if len(shape) != 2 or shape[1] != 2 or not 0 < shape[0] <= MOST_STEPS:
        raise ValueError(
            f'neighbors must be "square", "hex" or up to {MOST_STEPS} (rows, cols) steps, '
            f"got {brief_repr(neighbors)}"
        )
    steps = tuple(
        sorted((down, right) for down, right in as_integers("neighbors", neighbors).tolist())
    )
    for down, right in steps:
        if (down, right) == (0, 0) or steps.count((down, right)) > 1:
            raise ValueError(f"neighbors must be different cells, got {brief_repr((down, right))}")
        if (-down, -right) not in steps:
            raise ValueError(f"neighbors must have the opposite of {brief_repr((down, right))} too")
    return "square" if steps == _SQUARE else steps


def _check_wrap(wrap: Any) -> tuple[bool, bool]:
    if isinstance(wrap, tuple | list | np.ndarray) and np.shape(wrap) == (2,):
        return check_bool("wrap", wrap[0]), check_bool("wrap", wrap[1])
    return (check_bool("wrap", wrap),) * 2


def _check_holes(holes: object) -> Mask | None:
    if holes is None:
        return None
    mask = convert_cells("holes", as_cells("holes", holes, batch=False), 0, 1)
    if not mask.any():
        return None
    return np.frombuffer(mask.tobytes(), np.bool_).reshape(mask.shape)  # which nobody can write to


PLANE = Topology()
NAMED = {"plane": PLANE, "torus": Topology(wrap=True), "hex": Topology("hex")}
UNNAMED = "custom"  # in a comment, so that such text is refused and not read as a flat board
TopologyLike: TypeAlias = Topology | Literal["plane", "torus", "hex"]


def as_topology(topology: object) -> Topology:
    """Return the topology that an argument names. With flat cells and no hole, it is `PLANE`."""
    if topology is None or topology is PLANE:
        return PLANE
    if isinstance(topology, Topology):
        return PLANE if topology.holes is None and is_flat(topology) else topology
    if isinstance(topology, str):
        return NAMED[check_choice("topology", topology, NAMED)]
    names = ", ".join(map(repr, NAMED))
    raise TypeError(f"topology must be a Topology or one of {names}, got {brief_repr(topology)}")


def check_topology(topology: object, rows: int, cols: int) -> Topology:
    """The same, for one that must suit a board of this size."""
    checked = as_topology(topology)
    if checked.holes is not None and checked.holes.shape != (rows, cols):
        raise ValueError(
            f"holes must have the board's shape {(rows, cols)}, got {checked.holes.shape}"
        )
    if checked is not PLANE and any(checked.wrap):
        if checked.neighbors == "hex" and checked.wrap[0] and rows % 2:
            raise ValueError(f"wrapped rows of hexagons must be even in number, got {rows}")
        if _touches_twice(checked.steps, rows, cols, checked.wrap):
            raise ValueError(
                f"{rows}x{cols} is too small for {checked}: "
                "a cell would touch itself, or another cell twice"
            )
    return checked


@lru_cache(maxsize=64)  # It takes as long as the risks of an expert board do.
def _touches_twice(
    both: tuple[Steps, Steps], rows: int, cols: int, wrap: tuple[bool, bool]
) -> bool:
    for steps in (_shortened(each, rows, cols, wrap, 8) for each in both):
        reached = {
            (down % rows if wrap[0] else down, right % cols if wrap[1] else right)
            for down, right in steps
        }
        if (0, 0) in reached or len(reached) < len(steps):
            return True
    return False


def is_flat(topology: Topology) -> bool:
    """Whether its cells are square and no edge wraps. It may have holes."""
    return topology.neighbors == "square" and not any(topology.wrap)


def with_holes(topology: Topology, holes: ArrayLike | None) -> Topology:
    return as_topology(Topology(topology.neighbors, wrap=topology.wrap, holes=holes))


def show_holes(cells: View, topology: Topology, may_be_board: bool = False) -> View:
    """Write a topology's holes in a view or a batch, which may have them hidden; a board has 0."""
    if topology.holes is not None:
        if np.count_nonzero(is_open := (cells >= int(may_be_board)) & topology.holes):
            row, col = np.argwhere(is_open)[0, -2:]
            raise ValueError(f"the view has an open cell in the hole at ({row}, {col})")
        np.copyto(cells, HOLE, where=topology.holes)
    return cells


def check_flat(topology: object, what: str) -> None:
    """Refuse any other topology for something that knows only flat boards."""
    if (checked := as_topology(topology)) is not PLANE:
        raise ValueError(f"{what} is only for flat boards, got {checked}")


def name_of(topology: Topology) -> str:
    """Return the name that ``topology=`` takes, or the `repr` of a topology that has none."""
    return next((name for name, named in NAMED.items() if named == topology), repr(topology))


def describe(rows: int, cols: int, topology: Topology) -> str:
    """Name a board for a `repr`, as in "9x9" or "9x9 torus"."""
    return f"{rows}x{cols}" if topology == PLANE else f"{rows}x{cols} {name_of(topology)}"


def topology_comment(topology: Topology) -> str:
    """Return the line that states a topology above a board in text. A flat board has none."""
    name = name_of(topology)
    return f"# topology: {name if name in NAMED else UNNAMED}\n" * (topology is not PLANE)


def restore_topology(state: dict[str, Any]) -> Topology:
    topology = Topology.__new__(Topology)
    topology.__setstate__(state)
    return as_topology(topology)


def topology_to_json(topology: Topology) -> str | dict[str, Any]:
    """Return its name, or else the arguments that make it. The holes are left as an array."""
    if (name := name_of(topology)) in NAMED:
        return name
    holes = None if topology.holes is None else topology.holes.view("u1")
    parts = zip(_PARTS, (topology.neighbors, topology.wrap, holes), strict=True)
    return {name: part for name, part in parts if part is not None}


def topology_from_json(value: object) -> Topology:
    if isinstance(value, dict) and (extra := [name for name in value if name not in _PARTS]):
        raise ValueError(f"a topology has {', '.join(_PARTS)}, but no {brief_repr(extra[0])}")
    try:
        return as_topology(Topology(**value) if isinstance(value, dict) else value)
    except TypeError as error:  # It is the text that is wrong, and not an argument.
        raise ValueError(str(error)) from None


def steps_on(
    topology: Topology, rows: int, cols: int, connectivity: int = 8
) -> tuple[Steps, Steps]:
    """Return the steps from an even row and from an odd one, as short as they can be made.

    Along a wrapped axis a step is taken the short way round. Along another, one that is longer
    than the board is left out. So each is shorter than the board.
    """
    even, odd = topology.steps
    board = rows, cols, topology.wrap, connectivity
    return _shortened(even, *board), _shortened(odd, *board)


@lru_cache(maxsize=64)
def _shortened(
    steps: Steps, rows: int, cols: int, wrap: tuple[bool, bool], connectivity: int
) -> Steps:
    kept = []
    for down, right in steps:
        if connectivity == 4 and down and right:
            continue
        down = _short_way(down, rows) if wrap[0] else down
        right = _short_way(right, cols) if wrap[1] else right
        if abs(down) < rows and abs(right) < cols:
            kept.append((down, right))
    return tuple(kept)


def _short_way(step: int, length: int) -> int:
    """Shorten a step along a wrapped axis. Opposite steps stay so, even at half its length."""
    short = (abs(step) + (length - 1) // 2) % length - (length - 1) // 2
    return short if step > 0 else -short


def neighbors(
    cell: int, rows: int, cols: int, connectivity: int = 8, topology: Topology = PLANE
) -> list[int]:
    """List the cells next to one, all numbered as ``row * cols + col``. No hole is next to any."""
    row, col = divmod(cell, cols)
    if topology is PLANE:  # the same cells as below, several times as fast
        sideways = [-1] * (col > 0) + [1] * (col < cols - 1)
        vertical = [-cols] * (row > 0) + [cols] * (row < rows - 1)
        diagonal = [up + side for up in vertical for side in sideways] if connectivity == 8 else []
        return [cell + step for step in sideways + vertical + diagonal]
    holes, found = topology.holes, []
    for down, right in steps_on(topology, rows, cols, connectivity)[row % 2]:
        r = (row + down) % rows if topology.wrap[0] else row + down
        c = (col + right) % cols if topology.wrap[1] else col + right
        if (
            0 <= r < rows
            and 0 <= c < cols
            and (holes is None or not (holes[r, c] or holes[row, col]))
        ):
            found.append(r * cols + c)
    return found
