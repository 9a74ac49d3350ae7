"""From a grid or a position to a file. What would be too large to load again is refused."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

import numpy as np

from .. import _kernels
from .._display.text import render
from .._engine.shaped import check_grid_on
from .._support.arrays import refuse_grid
from .._support.cells import HOLE, Grid, View
from .._support.checks import check_int
from .._support.topology import PLANE, Topology, check_topology, name_of, show_holes, with_holes
from .._support.topology_array import topology_of
from . import files, json, mbf, npy, topologies
from .reading import check_position

_ONLY_JSON = "only a .json file can hold the topology {}"
_CELLS_ALONE = "; to save the cells alone, give np.asarray(array) and no topology"


@runtime_checkable
class HasPosition(Protocol):
    """A `Game` or a `Position`."""

    view: View
    mines: int
    topology: Topology


def check_target(path: object, batch: bool, topology: Topology = PLANE) -> Path:
    """Return a path whose extension can hold one grid or a batch, of this shape."""
    file = files.check_path(path)
    if file.suffix.lower() not in _GRIDS:
        raise ValueError(f"{file}: the name of a grid's file must end in {', '.join(_GRIDS)}")
    if batch and file.suffix.lower() != ".npy":
        raise ValueError(f"{file}: only a .npy file holds more than one grid")
    if topology is not PLANE and file.suffix.lower() != ".json":
        raise ValueError(f"{file}: {_ONLY_JSON.format(name_of(topology))}")
    return file


def save(path: object, grid: object, topology: object) -> None:
    cells = _kernels.active.as_grid(grid, batch=True)
    if cells.max() > 1:
        refuse_grid(cells)
    shape = check_grid_on(cells, topology_of(topology, grid))
    if shape is not PLANE and (cells.ndim == 3 or files.check_path(path).suffix.lower() != ".json"):
        cause = _ONLY_JSON.format(name_of(shape)) + ", and only one grid" * (cells.ndim == 3)
        raise ValueError(f"{path}: {cause}{_CELLS_ALONE}")
    file = check_target(path, cells.ndim == 3, shape)
    dump = _GRIDS[file.suffix.lower()] if shape is PLANE else partial(_json_grid, topology=shape)
    _write(file, cells.size, partial(dump, cells))


def save_position(path: object, view: object, mines: object, topology: object) -> None:
    file = files.check_path(path)
    if isinstance(view, HasPosition):
        if mines is not None or topology is not None:
            raise ValueError(
                "a game or a position brings its own mines and topology: leave them out"
            )
        mines, topology, view = view.mines, view.topology, view.view
    cells, count = _kernels.active.as_view("view", view, batch=False), check_int("mines", mines)
    shape = check_topology(topology_of(topology, view), *cells.shape)
    show_holes(cells, shape)
    bare, suffix = with_holes(shape, None), file.suffix.lower()  # The view shows the holes.
    with files.prefix_errors(file):
        if suffix not in _POSITIONS:
            raise ValueError(f"the name of a position's file must end in {', '.join(_POSITIONS)}")
        if bare is not PLANE and suffix != ".json":
            raise ValueError(_ONLY_JSON.format(name_of(bare)) + _CELLS_ALONE)
        if suffix == ".mine" and HOLE in cells:
            raise ValueError("a .mine file cannot hold holes: use .json or .npy")
        check_position(cells, count)
    dump = _POSITIONS[suffix] if bare is PLANE else partial(_json_position, topology=bare)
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


def _json(document: dict[str, Any], cells: int) -> bytes:
    files.check_text_size(2 * cells)  # before the lists are made
    data = f"{json.encode(document)}\n".encode()
    files.check_text_size(len(data))
    return data


def _json_grid(grid: Grid, topology: Topology = PLANE) -> bytes:
    return _json({json.FIELD: grid} | topologies.to_json(topology), grid.size)


def _json_position(view: View, mines: int, topology: Topology = PLANE) -> bytes:
    return _json({"view": view, "mines": mines} | topologies.to_json(topology), view.size)


def _mine(view: View, mines: int) -> bytes:
    rows, cols = view.shape
    return f"{cols}x{rows}x{mines}\n{render(view, hidden='H', separator='')}\n".encode()


_GRIDS: dict[str, Callable[[Grid], bytes]] = {
    ".txt": partial(_text, separator=" "),
    ".csv": partial(_text, separator=","),
    ".tsv": partial(_text, separator="\t"),
    ".json": _json_grid,
    ".npy": npy.dump,
    **dict.fromkeys(mbf.SUFFIXES, mbf.dump),
}
_POSITIONS: dict[str, Callable[[View, int], bytes]] = {
    ".mine": _mine,
    ".json": _json_position,
    ".npy": lambda view, _: npy.dump(view),
}
