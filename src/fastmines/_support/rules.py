"""Checks that a board's rules go together: its size, topology, mines and protected cells."""

from itertools import product

import numpy as np

from .arrays import stacked
from .cells import Clear, Connectivity, FirstClick, Grid, square
from .checks import brief_repr, check_choice, check_int, check_pair, check_shape
from .topology import MOST_STEPS, PLANE, Topology, check_topology, neighbors

_IN_CACHE = 1 << 18  # cells
# The side of the square that a first click protects.
CLEAR_SIDES: dict[FirstClick, int] = {"any": 0, "safe": 1, "opening": 3}


def protected_cells(clear: Clear, rows: int, cols: int, topology: Topology) -> list[int]:
    """List the cells that a click keeps clear, as ``row * cols + col``."""
    row, col, side = clear
    if topology is PLANE or side < CLEAR_SIDES["opening"]:
        return [r * cols + c for r, c in square(row, col, side, rows, cols)]
    return [row * cols + col, *neighbors(row * cols + col, rows, cols, topology=topology)]


def cells_on(rows: int, cols: int, topology: Topology) -> int:
    """Count the cells that are not holes."""
    return rows * cols - (0 if topology.holes is None else int(np.count_nonzero(topology.holes)))


def check_not_hole(name: str, cell: tuple[int, int], topology: Topology) -> tuple[int, int]:
    if topology.holes is not None and topology.holes[cell]:
        raise ValueError(f"{name} cell {cell} is a hole")
    return cell


def check_clear(
    safe: object, opening: object, rows: int, cols: int, topology: Topology = PLANE
) -> Clear:
    if safe is not None and opening is not None:
        raise ValueError(
            f"give safe or opening, not both: got {brief_repr(safe)} and {brief_repr(opening)}"
        )
    cells: dict[FirstClick, object] = {"safe": safe, "opening": opening}
    for name, cell in cells.items():
        if cell is not None:
            row, col = check_not_hole(name, check_pair(name, cell, rows, cols), topology)
            return row, col, CLEAR_SIDES[name]
    return 0, 0, CLEAR_SIDES["any"]


def check_mines(
    mines: object,
    rows: int,
    cols: int,
    clear: Clear = (0, 0, 0),
    name: str = "mines",
    topology: Topology = PLANE,
) -> int:
    mines = check_int(name, mines)
    cells = rows * cols if topology is PLANE else cells_on(rows, cols, topology)
    if not 0 <= mines <= cells - clear[2] ** 2:  # Otherwise it fits wherever the click is.
        protected = len(protected_cells(clear, rows, cols, topology))
        if not 0 <= mines <= cells - protected:
            facts = [f"{rows * cols - cells} holes"] * (cells < rows * cols)
            facts += [f"{protected} of its cells kept clear"] * (protected > 0)
            raise ValueError(
                f"{name} must be from 0 to {cells - protected} on a {rows}x{cols} board"
                f"{' with ' * bool(facts)}{' and '.join(facts)}, got {brief_repr(mines)}"
            )
    return mines


def check_connectivity(connectivity: object, topology: Topology = PLANE) -> Connectivity:
    connectivity = check_int("connectivity", connectivity)
    if connectivity not in (4, 8):
        raise ValueError(f"connectivity must be 4 or 8, got {brief_repr(connectivity)}")
    if connectivity == 4 and topology.neighbors != "square":
        raise ValueError(f"connectivity=4 goes only with square cells, got {topology}")
    return 4 if connectivity == 4 else 8


def check_rules(
    rows: object, cols: object, mines: object, first_click: object, topology: Topology = PLANE
) -> tuple[int, int, int, FirstClick]:
    """Check a game's board, with a mine count that any first click can satisfy.

    The topology must have passed `check_topology` for this size.
    """
    rows, cols = check_shape(rows, cols)
    first_click = check_choice("first_click", first_click, CLEAR_SIDES)
    worst_click = (rows // 2, cols // 2, CLEAR_SIDES[first_click])
    if topology is not PLANE and worst_click[2]:
        spare = cells_on(rows, cols, topology) - check_int("mines", mines)
        if spare <= MOST_STEPS:  # Otherwise every click fits.
            worst_click = _worst_click(rows, cols, worst_click[2], topology)
    return rows, cols, check_mines(mines, rows, cols, worst_click, topology=topology), first_click


def _worst_click(rows: int, cols: int, side: int, topology: Topology) -> Clear:
    """Find the click that protects the most cells."""
    most = 1 if side == 1 else 1 + len(topology.steps[0])
    worst, protected = (0, 0, 0), 0
    for cell in range(rows * cols):
        click = (*divmod(cell, cols), side)
        if topology.holes is None or not topology.holes.flat[cell]:
            if (count := len(protected_cells(click, rows, cols, topology))) > protected:
                worst, protected = click, count
            if protected == most:
                break
    return worst


def check_grid_on(grids: Grid, topology: object) -> Topology:
    """Return a topology that suits a grid or a batch, which must have no mine in a hole."""
    checked = check_topology(topology, *grids.shape[-2:])
    if checked.holes is not None:
        holes, stack = checked.holes.ravel(), stacked(grids).reshape(-1, checked.holes.size)
        boards = max(_IN_CACHE // holes.size, 1)
        for first, start in product(range(0, len(stack), boards), range(0, holes.size, _IN_CACHE)):
            cells = slice(start, start + _IN_CACHE)
            in_hole = stack[first : first + boards, cells].view(np.bool_) & holes[cells]
            if in_hole.any():
                board, cell = np.argwhere(in_hole)[0].tolist()
                where = divmod(start + cell, grids.shape[-1])
                which = f" of board {first + board}" if grids.ndim == 3 else ""
                raise ValueError(f"grid has a mine in the hole at cell {where}{which}")
    return checked
