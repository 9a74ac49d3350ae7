"""Positions: JSMinesweeper's `.mine` files, and the text of a rendered view."""

import re
from functools import partial

import numpy as np

from .. import _kernels
from .._display.text import render
from .._support.cells import FLAG, HIDDEN, MINE, View
from .._support.checks import brief_repr, check_int
from . import files
from .headings import drop_titles, read_below_header
from .rows import PADDING, Line, Symbols, read_cells, split_lines

_SYMBOLS = Symbols(
    {str(value): value for value in range(FLAG, MINE + 1)}
    | {"-": HIDDEN, "H": HIDDEN, "F": FLAG, "?": FLAG, "*": MINE},
    expected="a number from 0 to 8, - or H if hidden, or F or ? if flagged",
)
_HEADER = re.compile(r"([0-9]{1,10})x([0-9]{1,10})x([0-9]{1,10})", re.IGNORECASE)


def parse(source: files.Source, mines: object) -> tuple[View, int]:
    view, count = parse_view(source, mines)
    if count is None:
        with files.prefix_errors(source.name):
            raise ValueError("a view does not say how many mines there are: give `mines`")
    return view, count


def parse_view(source: files.Source, mines: object) -> tuple[View, int | None]:
    """Like `parse`, but the number of mines is None if it is neither stated nor given."""
    count: int | None
    given = None if mines is None else check_int("mines", mines)
    with files.prefix_errors(source.name):
        lines = drop_titles(split_lines(files.decode(source.data)), _SYMBOLS)
        number, first = lines[0].number, lines[0].text.lstrip(PADDING)
        if header := _HEADER.fullmatch(first):
            cols, rows, count = map(int, header.groups())
            view = _below(lines, rows, cols)
            if given not in (None, count):
                raise ValueError(
                    f"line {number} says {count} mines, but {brief_repr(given)} were given"
                )
        elif source.name.lower().endswith(".mine"):
            raise ValueError(f"line {number} must be WIDTHxHEIGHTxMINES, got {brief_repr(first)}")
        else:
            view = read_below_header(lines, partial(read_cells, symbols=_SYMBOLS))
            count = given
        _check(view, count or 0)
    return view, count


def save(path: object, view: object, mines: object) -> None:
    file = files.check_path(path)
    cells, count = _kernels.active.as_view("view", view, batch=False), check_int("mines", mines)
    with files.prefix_errors(file):
        if file.suffix.lower() != ".mine":
            raise ValueError("the name of a position's file must end in .mine")
        _check(cells, count)
        rows, cols = cells.shape
        header = f"{cols}x{rows}x{count}\n"
        files.check_size(len(header) + rows * (cols + 1), files.MAX_BYTES)
    files.write(file, f"{header}{render(cells, hidden='H', separator='')}\n".encode())


def _below(lines: list[Line], rows: int, cols: int) -> View:
    claim = f"line {lines[0].number} says width {cols} and height {rows}"
    if len(lines) == 1:
        raise ValueError(f"truncated: {claim}, and no row follows")
    view = read_cells(lines[1:], _SYMBOLS)
    if view.shape != (rows, cols):
        fault = "truncated: " if len(view) < rows and view.shape[1] == cols else ""
        raise ValueError(
            f"{fault}{claim}, and the rows have width {view.shape[1]} and height {len(view)}"
        )
    return view


def _check(view: View, mines: int) -> None:
    """Whether the numbers agree with each other is for the solver to find."""
    if view.max() == MINE:
        cell = divmod(int(view.argmax()), view.shape[1])
        raise ValueError(f"cell {cell} is an open mine: a lost game is not a position")
    hidden = np.count_nonzero(view < 0)
    if not 0 <= mines <= hidden:
        raise ValueError(
            f"mines must be from 0 to the {hidden} cells not open, got {brief_repr(mines)}"
        )
