"""From a grid or a position to a file. What would be too large to load again is refused."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .. import _kernels
from .._display.text import render
from .._support.arrays import refuse_grid
from .._support.cells import Grid, View
from .._support.checks import check_int
from . import files, json, mbf, npy
from .reading import check_position


def check_target(path: object, batch: bool) -> Path:
    """Return a path whose extension can hold one grid, or a batch."""
    file = files.check_path(path)
    if file.suffix.lower() not in _GRIDS:
        raise ValueError(f"{file}: the name of a grid's file must end in {', '.join(_GRIDS)}")
    if batch and file.suffix.lower() != ".npy":
        raise ValueError(f"{file}: only a .npy file holds more than one grid")
    return file


def save(path: object, grid: object) -> None:
    cells = _kernels.active.as_grid(grid, batch=True)
    if cells.max() > 1:
        refuse_grid(cells)
    file = check_target(path, batch=cells.ndim == 3)
    _write(file, cells.size, partial(_GRIDS[file.suffix.lower()], cells))


def save_position(path: object, view: object, mines: object) -> None:
    file = files.check_path(path)
    cells, count = _kernels.active.as_view("view", view, batch=False), check_int("mines", mines)
    with files.prefix_errors(file):
        if file.suffix.lower() not in _POSITIONS:
            raise ValueError(f"the name of a position's file must end in {', '.join(_POSITIONS)}")
        check_position(cells, count)
    _write(file, cells.size, partial(_POSITIONS[file.suffix.lower()], cells, count))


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


def _mine(view: View, mines: int) -> bytes:
    rows, cols = view.shape
    return f"{cols}x{rows}x{mines}\n{render(view, hidden='H', separator='')}\n".encode()


_GRIDS: dict[str, Callable[[Grid], bytes]] = {
    ".txt": partial(_text, separator=" "),
    ".csv": partial(_text, separator=","),
    ".tsv": partial(_text, separator="\t"),
    ".json": lambda grid: _json({json.FIELD: grid}, grid.size),
    ".npy": npy.dump,
    **dict.fromkeys(mbf.SUFFIXES, mbf.dump),
}
_POSITIONS: dict[str, Callable[[View, int], bytes]] = {
    ".mine": _mine,
    ".json": lambda view, mines: _json({"view": view, "mines": mines}, view.size),
    ".npy": lambda view, _: npy.dump(view),
}
