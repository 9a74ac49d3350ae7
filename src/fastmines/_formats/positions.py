"""Positions: a view, and the number of mines, in each of their formats."""

from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from .. import _kernels
from .._display.text import render
from .._support.cells import View
from .._support.checks import brief_repr, check_int
from . import detect, files, foreign, jsonparse, jsontext, npy, text
from .symbols import VIEW, Notation, refuse_lost_game
from .text import table, titles
from .text.headers import Header
from .text.lines import Lines

Stated = tuple[View, int | None]  # a view, and the number of mines if the file states it


def parse(source: files.Source, mines: object, symbols: object = None) -> tuple[View, int]:
    view, count = parse_view(source, mines, symbols)
    if count is None:
        raise ValueError(
            f"{source.name}: a view does not say how many mines there are: give `mines`"
        )
    return view, count


def parse_view(source: files.Source, mines: object, symbols: object = None) -> Stated:
    """Like `parse`, but the number of mines is None if it is neither stated nor given."""
    given = None if mines is None else check_int("mines", mines)
    notation = VIEW.extended(symbols)
    with files.prefix_errors(source.name):
        with foreign.recognized(source):
            view, stated = _only(_read(source, notation, given))
        if None not in (given, stated) and given != stated:
            raise ValueError(f"it says {stated} mines, but {brief_repr(given)} were given")
        count = given if stated is None else stated
        _check_mines(view, count or 0)
    return view, count


def save(path: object, view: object, mines: object) -> None:
    file = files.check_path(path)
    cells, count = _kernels.active.as_view("view", view, batch=False), check_int("mines", mines)
    with files.prefix_errors(file):
        if file.suffix.lower() not in (".mine", ".json", ".npy"):
            raise ValueError("the name of a position's file must end in .mine, .json or .npy")
        refuse_lost_game(cells)
        _check_mines(cells, count)
        files.check_size(cells.size, files.MAX_BYTES)  # no format takes less than a byte a cell
        if file.suffix.lower() == ".json":
            data = jsontext.dump({"view": cells, "mines": count}, cells.size)
        elif file.suffix.lower() == ".npy":
            data = npy.dump(cells)
        else:
            rows, cols = cells.shape
            data = f"{cols}x{rows}x{count}\n{render(cells, hidden='H', separator='')}\n".encode()
        files.check_size(len(data), files.MAX_BYTES)
    files.write(file, data)


def _read(source: files.Source, notation: Notation, given: int | None) -> list[Stated]:
    form = detect.format_of(source)
    if form == "mbf":
        raise ValueError(f"a {source.suffix} file holds a mine grid, not a position")
    if form == "json":
        return jsonparse.read_each(source.data, partial(_from_json, notation))
    if form == "npy":
        notation.refuse_own("a .npy file")
        view = np.array(_kernels.active.as_view("the view", npy.parse(source.data), batch=False))
        refuse_lost_game(view)
        return [(view, None)]

    content = detect.text_of(source)
    lines = titles.strip_top(Lines.of(content, notation.padding), notation)
    header = Header.of(lines)
    if header and header.is_mine_file:
        return [(header.read_below(_announced(lines, header, notation), notation), header.mines)]
    if lines and source.suffix == ".mine":
        first = brief_repr(lines.first.lstrip(notation.padding))
        raise ValueError(f"line {lines.number} must be WIDTHxHEIGHTxMINES, got {first}")
    if header and header.mines is not None and given in (None, header.mines):
        with suppress(ValueError):  # it could be a row too, but would hardly fit so well by chance
            view = header.read_below(titles.strip(lines, notation), notation)
            return [(view, header.mines)]
    return [
        (each.cells, each.header and each.header.mines) for each in text.read(content, notation)
    ]


def _announced(lines: Lines, header: Header, notation: Notation) -> Lines:
    """Leave out what follows the rows of a `.mine` file, unless it begins with one more row."""
    end = lines.rest.after(max(header.rows, 1))
    after = lines.span(end, lines.end)
    with suppress(ValueError):
        if after and table.read(after.span(end, after.first_end), notation).size == header.cols:
            end = after.first_end
    return lines.span(lines.start, end)


def _from_json(notation: Notation, document: Any) -> Stated:
    if not isinstance(document, dict):
        return jsontext.cells("view", document, notation), None
    rows, mines = jsontext.only_field(document, "view", "mines"), document.get("mines")
    if mines is not None and type(mines) is not int:
        raise ValueError(f"mines must be an integer, got {jsontext.quote(mines)}")
    return jsontext.cells("view", rows, notation), mines


def _only(positions: list[Stated]) -> Stated:
    if len(positions) > 1:
        raise ValueError(f"it holds {len(positions)} tables, and a position is one")
    return positions[0]


def _check_mines(view: View, mines: int) -> None:
    """Whether the numbers agree with each other is for the solver to find."""
    hidden = np.count_nonzero(view < 0)
    if not 0 <= mines <= hidden:
        raise ValueError(
            f"mines must be from 0 to the {hidden} cells not open, got {brief_repr(mines)}"
        )
