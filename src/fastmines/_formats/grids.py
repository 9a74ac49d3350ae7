"""Choosing the format of a mine grid. Each has a module with `parse` and `dump`."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from .. import _kernels
from .._support.arrays import refuse_grid
from .._support.cells import Grid
from . import files, jsontext, mbf, npy, text

_WRITERS: dict[str, Callable[[Grid], bytes]] = {
    ".txt": partial(text.dump, separator=" "),
    ".csv": partial(text.dump, separator=","),
    ".tsv": partial(text.dump, separator="\t"),
    ".json": jsontext.dump,
    ".npy": npy.dump,
    ".mbf": mbf.dump,
}
_JSON_START = re.compile(r"\s*(\{|\[(?![A-Za-z]))")  # "[draft]" is a title


def is_json(source: files.Source) -> bool:
    if source.name.lower().endswith((".json", ".npy", ".mbf")):
        return source.name.lower().endswith(".json")
    return bool(_JSON_START.match(files.decode(source.data[:4096])))


def parse(source: files.Source) -> Grid:
    name, data = source
    with files.prefix_errors(name):
        if is_json(source):
            return jsontext.parse(data)
        if name.lower().endswith(".mbf"):
            return mbf.parse(data)
        if name.lower().endswith(".npy") or data.startswith(npy.MAGIC):
            return npy.parse(data)
        if name.lower().endswith(".mine"):
            raise ValueError("a .mine file holds a position, not a mine grid")
        return text.parse(data)


def check_target(path: object, batch: bool) -> Path:
    """Return a path whose extension can hold one grid, or a batch."""
    file = files.check_path(path)
    if file.suffix.lower() not in _WRITERS:
        raise ValueError(f"{file}: the name of a grid's file must end in {', '.join(_WRITERS)}")
    if batch and file.suffix.lower() != ".npy":
        raise ValueError(f"{file}: only a .npy file holds more than one grid")
    return file


def save(path: object, grid: object) -> None:
    cells = _kernels.active.as_grid(grid, batch=True)
    file = check_target(path, batch=cells.ndim == 3)
    if cells.max() > 1:
        refuse_grid(cells)
    with files.prefix_errors(file):
        files.check_size(cells.size, files.MAX_BYTES)  # no format takes less than a byte a cell
        data = _WRITERS[file.suffix.lower()](cells)
        files.check_size(len(data), files.MAX_BYTES)  # or it would not load again
    files.write(file, data)
