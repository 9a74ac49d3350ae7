"""Mine grids, in each of their formats."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.arrays import convert_cells, refuse_grid, stacked
from .._support.cells import MINE, Grid
from . import detect, files, foreign, jsonparse, jsontext, link, mbf, npy
from .symbols import GRID, CellCodes, Notation
from .text import space_cells, table


def read(path: object) -> files.Source:
    """Read a file, or take a link that names no file for its own content."""
    if isinstance(path, str):
        data = path.encode(errors="replace")
        if link.are_links(data) and "b=" in path and "&" in path and not os.path.lexists(path):
            return files.Source("the link", data)
    return files.read(path)


def load(path: object, symbols: object) -> Grid:
    source = read(path)
    grids = parse(source, symbols, single_rows=False)
    shapes = list(dict.fromkeys(grid.shape[-2:] for grid in grids))
    if len(shapes) > 1:
        count = sum(len(stacked(grid)) for grid in grids)
        first, second = (f"{rows}x{cols}" for rows, cols in shapes[:2])
        raise ValueError(
            f"{source.name}: it holds {'two' if count == 2 else count} grids of different shapes, "
            f"{first} and {second}, which make no batch"
        )
    return grids[0] if len(grids) == 1 else np.concatenate(list(map(stacked, grids)))


def parse(
    source: files.Source,
    symbols: object = None,
    strict_json: bool = False,
    single_rows: bool = True,
) -> list[Grid]:
    """Return one batch, or each grid.

    With `strict_json`, JSON may hold only grids of 0 and 1. With `single_rows`, double-spaced rows
    that have equally many mines are a grid each, as `fastmines generate --rows 1` prints them.
    """
    notation, form = GRID.extended(symbols), detect.format_of(source)
    with files.prefix_errors(source.name):
        if form in ("mbf", "npy"):
            notation.refuse_own(f"a .{form} file")
        if form == "mbf":  # whose first bytes can be any
            return [mbf.parse(source.data)]
        with foreign.recognized(source):
            if form == "npy":
                return [_from_array(npy.parse(source.data))]
            if form == "json":
                read_json = partial(_from_json, notation, strict_json and not notation.own)
                return jsonparse.read_each(source.data, read_json)
            if source.suffix == ".mine":
                raise ValueError("a .mine file holds a position, not a mine grid")
            return _from_text(detect.text_of(source), notation, single_rows)


def check_target(path: object, batch: bool) -> Path:
    """Return a path whose extension can hold one grid, or a batch."""
    file = files.check_path(path)
    if file.suffix.lower() not in _WRITERS:
        raise ValueError(f"{file}: the name of a grid's file must end in {', '.join(_WRITERS)}")
    if batch and file.suffix.lower() != ".npy":
        raise ValueError(f"{file}: only a .npy file holds more than one grid")
    return file


def save(path: object, grid: object) -> None:
    cells = _checked(grid)
    file = check_target(path, batch=cells.ndim == 3)
    with files.prefix_errors(file):
        files.check_size(cells.size, files.MAX_BYTES)  # no format takes less than a byte a cell
        data = _WRITERS[file.suffix.lower()](cells)
        files.check_size(len(data), files.MAX_BYTES)  # or it would not load again
    files.write(file, data)


def _checked(grid: object) -> Grid:
    cells = _kernels.active.as_grid(grid, batch=True)
    if cells.max() > 1:
        refuse_grid(cells)
    return cells


def _from_text(text: bytes, notation: Notation, single_rows: bool) -> list[Grid]:
    if link.are_links(text):
        notation.refuse_own("a link")
        return link.parse(text)
    readings = space_cells.read_grids(text, notation)
    # A batch of single rows is more likely one double-spaced grid.
    grid, _, line = readings[0]
    if grid.shape[1:-1] == (1,) and not (single_rows and _have_equal_mines(grid)):
        raise table.stray_blank_line(line + 1)
    for grid, header, line in readings:
        if header and header.is_mine_file:
            raise ValueError(f"line {line}: WIDTHxHEIGHTxMINES begins a position, not a mine grid")
        if header and header.mines not in (None, mines := np.count_nonzero(grid)):
            raise ValueError(f"line {line} says {header.mines} mines, and the rows have {mines}")
    return [reading.cells for reading in readings]


def _have_equal_mines(batch: Grid) -> bool:
    return not np.ptp(batch.sum((1, 2), np.min_scalar_type(batch[0].size)))


def _from_json(notation: Notation, strict: bool, document: Any) -> Grid:
    if not isinstance(document, dict):
        if strict:
            return jsontext.strict_grid("grid", document)
        return jsontext.cells("grid", document, notation)
    if not strict and document.keys() == {"board"}:
        return jsontext.cells("board", document["board"], notation)
    notation.refuse_own("this JSON object")
    if document.keys() == {"link"} and isinstance(document["link"], str):
        return link.parse_one(document["link"])
    return jsontext.strict_grid(jsontext.FIELD, jsontext.only_field(document, jsontext.FIELD))


def _from_array(array: NDArray[Any]) -> Grid:
    try:
        grid = _checked(array)
    except ValueError:
        with suppress(ValueError):  # it may be a numbered board, with 9 or -1 at the mines
            board = convert_cells("board", array, *((0, MINE) if array.min() >= 0 else (-1, 8)))
            board[board < 0] = MINE
            numbered: Grid = GRID.interpret(CellCodes(bytearray(board.data), board.shape))
            return numbered
        raise
    return grid if grid.flags.writeable else grid.copy()


def _dump_text(grid: Grid, separator: str) -> bytes:
    files.check_size(2 * grid.size, files.MAX_BYTES)
    text = np.full((len(grid), 2 * grid.shape[1]), ord(separator), np.uint8)
    text[:, ::2] = grid + ord("0")
    text[:, -1] = ord("\n")
    return text.tobytes()


_WRITERS: dict[str, Callable[[Grid], bytes]] = {
    ".txt": partial(_dump_text, separator=" "),
    ".csv": partial(_dump_text, separator=","),
    ".tsv": partial(_dump_text, separator="\t"),
    ".json": lambda grid: jsontext.dump({jsontext.FIELD: grid}, grid.size),
    ".npy": npy.dump,
    **dict.fromkeys(mbf.SUFFIXES, mbf.dump),
}
