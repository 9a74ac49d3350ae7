"""From a file's content to grids or a position: which format it is in, and the last checks."""

import re
from typing import Any

import numpy as np

from .. import _kernels
from .._support.arrays import convert_cells, stacked
from .._support.cells import FLAG, HIDDEN, HOLE, MINE, Grid, View
from .._support.checks import brief_repr, check_int
from .._support.rules import check_grid_on
from .._support.topology import PLANE, Topology, check_topology, name_of, show_holes, with_holes
from .._support.topology_array import attach
from . import counts, files, json, link, mbf, npy, plain, printed, topologies
from .symbols import GRID, VIEW, Cells, Notation, Table
from .text import blocks

_FENCE = re.compile(rb"^ *+(?:`{3,}+|~{3,}+)(?:[A-Za-z][\w-]*+)? *+(?=\r|$)", re.MULTILINE)
_NO_BREAK_SPACE = "\N{NO-BREAK SPACE}".encode()
_NESTED = re.compile(r'\s*+(?:\{|\[\s*+[\["])')  # an object, or a list of rows: it may be JSON


def grids(
    source: files.Source, symbols: object = None, topology: object = None, strict_json: bool = False
) -> tuple[list[Grid], str, Topology]:
    """Return grids and batches, their format ("json", "npy", "mbf" or "text") and topology.

    With `strict_json` and no symbols, JSON may hold only grids of 0 and 1.
    """
    notation = GRID.extended(symbols, topology)
    with files.prefix_errors(source.name):
        tables, form = _read(source, notation, strict_json and not notation.own)
        own, *others = dict.fromkeys(each.topology or notation.topology or PLANE for each in tables)
        if others:
            raise ValueError(f"it mixes the topologies {name_of(own)} and {name_of(others[0])}")
        for table in tables if own is not PLANE else ():
            check_grid_on(table.cells, own)
    return [table.cells for table in tables], form, own


def grid_or_batch(source: files.Source, symbols: object, topology: object) -> Grid:
    found, _, own = grids(source, symbols, topology)
    shape, *others = dict.fromkeys("{}x{}".format(*grid.shape[-2:]) for grid in found)
    if others:
        fault = f"it holds {len(found)} grids of different shapes, {shape} and {others[0]}"
        raise ValueError(f"{source.name}: {fault}, which make no batch")
    return attach(found[0] if len(found) == 1 else np.concatenate(list(map(stacked, found))), own)


def view(
    file: files.Source, mines: object, symbols: object, topology: object, needs_count: bool = False
) -> tuple[View, Any, Topology]:
    """Return a view, its number of mines (None if it is not stated or given) and its topology."""
    given = None if mines is None else check_int("mines", mines)
    notation = VIEW.extended(symbols, topology)
    with files.prefix_errors(file.name):
        (cells, stated, own), *others = _read(file, notation)[0]
        if others:
            raise ValueError(f"it holds {len(others) + 1} tables, and a position is one")
        show_holes(cells, own := check_topology(own or notation.topology, *cells.shape))
        if None not in (given, stated) and given != stated:
            raise ValueError(f"it says {stated} mines, but {brief_repr(given)} were given")
        if (count := given if stated is None else stated) is None and needs_count:
            raise ValueError("it does not say how many mines there are: give `mines`")
        check_position(cells, count or 0)
    return cells, count, with_holes(own, cells == HOLE) if HOLE % 256 in cells.tobytes() else own


def check_position(view: View, mines: int) -> None:
    """Whether the numbers agree with each other is for the solver to find."""
    if MINE in (data := view.tobytes()):  # Bytes are quicker to search than a small array is.
        cell = divmod(data.index(MINE), view.shape[1])
        raise ValueError(f"cell {cell} is an open mine: a lost game is not a position")
    if not 0 <= mines <= (hidden := data.count(HIDDEN % 256) + data.count(FLAG % 256)):
        got = brief_repr(mines)
        raise ValueError(f"mines must be from 0 to the {hidden} cells not open, got {got}")


def _read(file: files.Source, notation: Notation, strict: bool = False) -> tuple[list[Table], str]:
    if file.suffix in mbf.SUFFIXES:  # whose first bytes can be any
        _check_is_grid(notation, f"a {file.suffix} file")
        return [Table(mbf.parse(file.data))], "mbf"
    with files.naming_foreign(file):
        if file.suffix == ".npy" or file.data.startswith(npy.MAGIC):
            notation.refuse_own("a .npy file")
            return [Table(_from_array(npy.parse(file.data), notation))], "npy"
        return _from_text(file, notation, strict)


def _from_text(file: files.Source, notation: Notation, strict: bool) -> tuple[list[Table], str]:
    """Read the cells, and what the lines around them state."""
    data, given = file.data, notation.topology
    files.check_size(len(data))
    if len(data) <= files.MAX_TEXT_BYTES:  # A larger file can only be our own, in ASCII.
        data = files.decode(data).encode()
        data = _FENCE.sub(b"", data) if b"```" in data or b"~~~" in data else data
    remarks = data.replace(b"\r", b"\n")  # The patterns expect plain line ends and spaces.
    remarks = remarks if remarks.isascii() else remarks.replace(_NO_BREAK_SPACE, b" ")
    for stated in topologies.from_comments(remarks):
        notation = topologies.agree(notation, stated)
    tables, form = _from_utf8(file._replace(data=data), notation, strict)
    if not notation.is_view and given is None and notation.topology not in (None, PLANE):
        topologies.check_extent(remarks, [grid for each in tables for grid in stacked(each.cells)])
    if notation.is_view and (said := counts.stated(remarks)):
        fewest, *others = sorted(said if tables[0].mines is None else said | {tables[0].mines})
        if others and len(tables) == 1:
            raise ValueError(f"it says both {fewest} and {others[0]} mines")
        tables[0] = tables[0]._replace(mines=fewest)
    return [Table(cells, mines, own or notation.topology) for cells, mines, own in tables], form


def _from_utf8(file: files.Source, notation: Notation, strict: bool) -> tuple[list[Table], str]:
    """Try our own rows, links, JSON, a printed array and then any text, in that order."""
    is_json, is_mine_file = file.suffix == ".json", file.suffix == ".mine"
    if not (is_json or file.data.startswith((b"{", b"["))):
        table = plain.read(file.data, notation)
        if table and not (is_mine_file and table.mines is None):
            return [table], "text"
        if link.are_links(file.data):
            _check_is_grid(notation, "a link")
            return list(map(Table, link.parse_each(file.data))), "text"
    files.check_size(len(file.data), is_text=True)
    lines = files.split_lines(file.data.decode())
    body = printed.in_brackets(lines, notation)
    try:
        if is_json or _NESTED.match(body):
            return json.read(body or "\n".join(lines), notation, strict), "json"
    except json.BadSyntaxError:
        if is_json or not (tables := printed.read(body, notation)):
            raise
        return tables, "text"
    lines = list(map(counts.as_comment, lines))
    return printed.read(body, notation) or blocks.read(lines, notation, is_mine_file), "text"


def _check_is_grid(notation: Notation, what: str) -> None:
    if notation.is_view:
        raise ValueError(f"{what} holds a mine grid, not a position: use `load`")
    notation.refuse_own(what)


def _from_array(array: Cells, notation: Notation) -> Cells:
    if notation.is_view:
        known = np.where(np.isnan(array), HIDDEN, array) if array.dtype.kind == "f" else array
        return np.array(_kernels.active.as_view("the view", known, batch=False))
    try:
        codes = convert_cells("a grid or a numbered board", array, HIDDEN, MINE)
    except ValueError as error:
        raise ValueError(f"{error}; if it is a view, use `load_position`") from None
    codes[codes < 0] = notation.code("-1")
    return notation.interpret(codes, lambda *cell: (f"cell {cell}", str(array[cell])))
