"""From a file's content to grids or a position: which format it is in, and the last checks."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._engine.shaped import check_grid_on
from .._support.arrays import convert_cells, stacked
from .._support.cells import FLAG, HIDDEN, HOLE, MINE, Grid, View
from .._support.checks import brief_repr, check_int
from .._support.topology import (
    PLANE,
    Topology,
    as_topology,
    check_topology,
    name_of,
    show_holes,
    with_holes,
)
from .._support.topology_array import attach
from . import files, json, link, mbf, npy, plain, printed, puzzles, text, topologies
from .lines import has_words
from .symbols import GRID, VIEW, Notation, Table

_FENCE = re.compile(rb"^ *+(?:`{3,}+|~{3,}+)(?:[A-Za-z][\w-]*+)? *+(?=\r|$)", re.MULTILINE)
# What opens JSON or a printed array. "[2024] first try" is a title.
_OPENS = re.compile(r"\s*+(?:\{|(?:array|tensor|TopologyArray)\(|\[(?![^\[\]]*+\] *+\w))")
_NESTED = re.compile(r'\s*+(?:\{|\[\s*+[\["])')  # an object, or a list of rows: it may be JSON


class Grids(NamedTuple):
    """Grids and batches, their format ("json", "npy", "mbf" or "text") and their shape."""

    found: list[Grid]
    form: str
    topology: Topology


class Reading(NamedTuple):
    """A view, its number of mines if that is stated or given, and its shape."""

    view: View
    mines: int | None
    topology: Topology


def grids(
    source: files.Source, symbols: object = None, topology: object = None, strict_json: bool = False
) -> Grids:
    """With `strict_json` and no symbols, JSON may hold only grids of 0 and 1."""
    notation = _notation(GRID, symbols, topology)
    with files.prefix_errors(source.name):
        tables, form = _read(source, notation, strict_json and not notation.own)
        shapes = list(
            dict.fromkeys(table.topology or notation.topology or PLANE for table in tables)
        )
        if len(shapes) > 1:
            raise ValueError(
                f"it mixes the topologies {name_of(shapes[0])} and {name_of(shapes[1])}"
            )
        if shapes[0] is not PLANE:
            for table in tables:
                check_grid_on(table.cells, shapes[0])
    return Grids([table.cells for table in tables], form, shapes[0])


def grid_or_batch(source: files.Source, symbols: object, topology: object) -> Grid:
    found, _, shape = grids(source, symbols, topology)
    shapes = list(dict.fromkeys("{}x{}".format(*grid.shape[-2:]) for grid in found))
    if len(shapes) > 1:
        raise ValueError(
            f"{source.name}: it holds {len(found)} grids of different shapes, "
            f"{shapes[0]} and {shapes[1]}, which make no batch"
        )
    return attach(found[0] if len(found) == 1 else np.concatenate(list(map(stacked, found))), shape)


def position(
    source: files.Source, mines: object, symbols: object, topology: object
) -> tuple[View, int, Topology]:
    cells, count, shape = view(source, mines, symbols, topology)
    if count is None:
        raise ValueError(f"{source.name}: it does not say how many mines there are: give `mines`")
    return cells, count, shape


def view(source: files.Source, mines: object, symbols: object, topology: object = None) -> Reading:
    given = None if mines is None else check_int("mines", mines)
    notation = _notation(VIEW, symbols, topology)
    with files.prefix_errors(source.name):
        tables, _ = _read(source, notation)
        if len(tables) > 1:
            raise ValueError(f"it holds {len(tables)} tables, and a position is one")
        cells, stated, stated_shape = tables[0]
        shape = check_topology(stated_shape or notation.topology or PLANE, *cells.shape)
        show_holes(cells, shape)
        if None not in (given, stated) and given != stated:
            raise ValueError(f"it says {stated} mines, but {brief_repr(given)} were given")
        count = given if stated is None else stated
        check_position(cells, count or 0)
    return Reading(cells, count, with_holes(shape, cells == HOLE))


def check_position(view: View, mines: int) -> None:
    """Whether the numbers agree with each other is for the solver to find."""
    if view.max() == MINE:
        cell = divmod(int(view.argmax()), view.shape[1])
        raise ValueError(f"cell {cell} is an open mine: a lost game is not a position")
    hidden = np.count_nonzero((view == HIDDEN) | (view == FLAG))
    if not 0 <= mines <= hidden:
        raise ValueError(
            f"mines must be from 0 to the {hidden} cells not open, got {brief_repr(mines)}"
        )


def _notation(usual: Notation, symbols: object, topology: object) -> Notation:
    return replace(
        usual.extended(symbols), topology=None if topology is None else as_topology(topology)
    )


def _read(
    source: files.Source, notation: Notation, strict: bool = False
) -> tuple[list[Table], str]:
    if source.suffix in mbf.SUFFIXES:  # whose first bytes can be any
        _check_is_grid(notation, f"a {source.suffix} file")
        return [Table(mbf.parse(source.data))], "mbf"
    with files.naming_foreign(source):
        if source.suffix == ".npy" or source.data.startswith(npy.MAGIC):
            notation.refuse_own("a .npy file")
            return [Table(_from_array(npy.parse(source.data), notation))], "npy"
        if source.suffix == ".mine" and not notation.is_view:
            raise ValueError("a .mine file holds a position, not a mine grid: use `load_position`")
        return _from_text(source, notation, strict)


def _from_text(source: files.Source, notation: Notation, strict: bool) -> tuple[list[Table], str]:
    """Try our own rows, links, JSON, a printed array and then any text, in that order."""
    data = source.data
    if len(data) <= files.MAX_TEXT_BYTES:  # A larger file can only be our own, in ASCII.
        data = files.decode(data).encode()
        data = _FENCE.sub(b"", data) if b"```" in data or b"~~~" in data else data
    for stated in topologies.from_comments(data):
        notation = replace(
            notation, topology=topologies.agree(notation.topology, stated, notation.is_view)
        )
    tables, form = _from_utf8(source, data, notation, strict)
    if notation.is_view and len(tables) == 1 and (counts := puzzles.stated_mines(data)):
        fewest, *others = sorted(counts if tables[0].mines is None else counts | {tables[0].mines})
        if others:
            raise ValueError(f"it says both {fewest} and {others[0]} mines")
        tables = [tables[0]._replace(mines=fewest)]
    return [table._replace(topology=table.topology or notation.topology) for table in tables], form


def _from_utf8(
    source: files.Source, data: bytes, notation: Notation, strict: bool
) -> tuple[list[Table], str]:
    is_json, comment = source.suffix == ".json", topologies.COMMENT.match(data)
    if not is_json and (table := plain.read(data[comment.end() if comment else 0 :], notation)):
        return [table], "text"
    if not is_json and link.are_links(data):
        _check_is_grid(notation, "a link")
        return list(map(Table, link.parse_each(data))), "text"
    files.check_text_size(len(source.data))
    if notation.topology is None:
        topologies.refuse_staggered(data)
    lines = files.split_lines(data.decode())
    body = _bracketed(lines, notation)
    if is_json or _NESTED.match(body):
        try:
            return json.read(body or "\n".join(lines), notation, strict), "json"
        except json.BadSyntaxError:
            if is_json or not (tables := printed.read(body, notation)):
                raise
            return tables, "text"
    if tables := printed.read(body, notation):
        return tables, "text"
    return text.read(lines, notation, is_mine_file=source.suffix == ".mine"), "text"


def _bracketed(lines: list[str], notation: Notation) -> str:
    """Return the part in brackets, if all else is prose. Its lines keep their numbers."""

    def is_prose(line: str) -> bool:  # Rule 2, but with no rows to compare, brackets decide.
        is_sentence = line[:1].isalpha() and line.rstrip()[-1] in ".!?:"
        if re.search(r"[\[\]{}]|^\s*+dtype=", line) and not is_sentence:
            return False
        return not line.strip() or line.startswith("#") or has_words(line, notation)

    start = next((k for k, line in enumerate(lines) if not is_prose(line)), 0)
    if not _OPENS.match(lines[start]):
        return ""
    end = len(lines) - sum(1 for _ in takewhile(is_prose, reversed(lines)))
    return "\n" * start + "\n".join(lines[start:end])


def _check_is_grid(notation: Notation, what: str) -> None:
    if notation.is_view:
        raise ValueError(f"{what} holds a mine grid, not a position: use `load`")
    notation.refuse_own(what)


def _from_array(array: NDArray[Any], notation: Notation) -> NDArray[Any]:
    if notation.is_view:
        known = np.where(np.isnan(array), HIDDEN, array) if array.dtype.kind == "f" else array
        return np.array(_kernels.active.as_view("the view", known, batch=False))
    try:
        codes = convert_cells("a grid or a numbered board", array, HIDDEN, MINE)
    except ValueError as error:
        raise ValueError(f"{error}; if it is a view, use `load_position`") from None
    if codes.min() < 0:
        codes[codes < 0] = notation.code("-1")
    return notation.interpret(codes, lambda *cell: (f"cell {cell}", str(array[cell])))
