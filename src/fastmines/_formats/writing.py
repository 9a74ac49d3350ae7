"""From a grid or a position to a file. What would be too large to load again is refused."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .. import _kernels
from .._display.text import render
from .._support.arrays import refuse_grid
from .._support.cells import HOLE, Grid, View
from .._support.checks import check_int
from .._support.rules import check_grid_on
from .._support.topology import PLANE, Topology, check_topology, name_of, show_holes, with_holes
from .._support.topology_array import topology_of
from . import files, json, mbf, npy, topologies
from .reading import check_position


def check_target(path: object, batch: bool, topology: Topology, of: str = "grid") -> Path:
    """Return a path whose extension can hold a grid, a batch or a position, of this topology."""
    file, suffixes = files.check_path(path), _GRIDS if of == "grid" else _POSITIONS
    if (suffix := file.suffix.lower()) not in suffixes:
        raise ValueError(f"{file}: the name of a {of}'s file must end in {', '.join(suffixes)}")
    if topology is not PLANE and (batch or suffix != ".json"):
        cause = f"only a .json file can hold the topology {name_of(topology)}, with one {of}"
        raise ValueError(f"{file}: {cause}; np.asarray(array) gives the cells alone")
    if batch and suffix != ".npy":
        raise ValueError(f"{file}: only a .npy file holds more than one grid")
    return file


def save(path: object, grid: object, topology: object) -> None:
    cells = _kernels.active.as_grid(grid, batch=True)
    if cells.max() > 1:
        refuse_grid(cells)
    own = check_grid_on(cells, topology_of(topology, grid))
    file = check_target(path, cells.ndim == 3, own)
    dump = _GRIDS[file.suffix.lower()] if own is PLANE else partial(_json, topology=own)
    _write(file, cells.size, partial(dump, cells))


def save_position(path: object, view: Any, mines: object, topology: object) -> None:
    if hasattr(view, "mines"):
        if mines is not None or topology is not None:
            raise ValueError("a game or a position brings its mines and topology: leave them out")
        mines, topology, view = view.mines, view.topology, view.view
    cells, count = _kernels.active.as_view("view", view, batch=False), check_int("mines", mines)
    show_holes(cells, own := check_topology(topology_of(topology, view), *cells.shape))
    bare = with_holes(own, None)  # The view shows the holes.
    file = check_target(path, False, bare, "position")
    with files.prefix_errors(file):
        if file.suffix.lower() == ".mine" and HOLE in cells:
            raise ValueError("a .mine file cannot hold holes: use .json or .npy")
        check_position(cells, count)
    dump = _POSITIONS[file.suffix.lower()] if bare is PLANE else partial(_json, topology=bare)
    _write(file, cells.size, partial(dump, cells, count))


def _write(file: Path, cells: int, dump: Callable[[], bytes]) -> None:
    with files.prefix_errors(file):
        files.check_size(cells)  # No format takes less than a byte a cell.
        data = dump()
        files.check_size(len(data))
    files.write(file, data)


def _text(grid: Grid, separator: str) -> bytes:
    files.check_size(2 * grid.size)
    text = np.full((len(grid), 2 * grid.shape[1]), ord(separator), np.uint8)
    text[:, ::2] = grid + ord("0")
    text[:, -1] = ord("\n")
    return text.tobytes()


def _json(cells: Grid | View, mines: int | None = None, topology: Topology = PLANE) -> bytes:
    files.check_size(2 * cells.size, is_text=True)  # before the lists are made
    document = {json.FIELD: cells} if mines is None else {"view": cells, "mines": mines}
    data = f"{json.encode(document | topologies.to_json(topology))}\n".encode()
    files.check_size(len(data), is_text=True)
    return data


def _mine(view: View, mines: int) -> bytes:
    rows, cols = view.shape
    return f"{cols}x{rows}x{mines}\n{render(view, hidden='H', separator='')}\n".encode()


_GRIDS: dict[str, Callable[[Grid], bytes]] = {
    ".txt": partial(_text, separator=" "),
    ".csv": partial(_text, separator=","),
    ".tsv": partial(_text, separator="\t"),
    ".json": _json,
    ".npy": npy.dump,
    **dict.fromkeys(mbf.SUFFIXES, mbf.dump),
}
_POSITIONS: dict[str, Callable[[View, int], bytes]] = {
    ".mine": _mine,
    ".json": _json,
    ".npy": lambda view, _: npy.dump(view),
}
