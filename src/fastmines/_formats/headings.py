"""What may stand above the rows: titles, and a ``rows cols`` header.

Dropping a damaged row would change the board in silence, so doubt is always an error.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from numpy.typing import NDArray

from .._support.checks import brief_repr
from .rows import PADDING, Line, Symbols, fields_of, separator_of

_MAX_TITLE = 1000  # characters; anything longer is a row
_WORD = re.compile(r"(?<![\w.*])[^\W\d_]{2,}")
_GAPS = re.compile(r"[\s,;]+")
_HEADER = re.compile(r"[\s,;]*([0-9]{1,10})[\s,;]+([0-9]{1,10})")
_NOT_PROSE = {"yes", "no", "na", "nan", "inf", "null", "none", "div", "ref", "value", "name", "num"}


def drop_titles(lines: list[Line], symbols: Symbols) -> list[Line]:
    """Return the lines from the first that has no words on, if those above it are titles."""
    if not lines:
        raise ValueError("it is empty, but for blank lines")
    while len(lines) > 1 and _is_comment(lines[0].text, lines[1].text):
        lines = lines[1:]
    start = next((k for k, line in enumerate(lines) if not _has_words(line.text, symbols)), 0)
    rows = lines[start:]
    if start:
        sample = rows[1:3] if len(rows) > 1 and _HEADER.fullmatch(rows[0].text) else rows[:2]
        separator = separator_of(sample, symbols)
        model = fields_of(sample[0].text.lstrip(PADDING), separator)
        for number, text in lines[:start]:
            if _may_be_row(text.lstrip(PADDING), model, separator, symbols):
                fields = fields_of(text, separator) if separator else _GAPS.split(text)
                odd = next((field for field in fields if _has_words(field, symbols)), text)
                raise ValueError(
                    f"line {number}: unknown symbol {brief_repr(odd)} in what may be a damaged "
                    "row; if the line is a title, begin it with '# '"
                )
    return rows


def read_below_header(
    lines: list[Line], read: Callable[[list[Line]], NDArray[Any]]
) -> NDArray[Any]:
    """Read all the lines if they are valid so, and else those below a header that fits them."""
    try:
        return read(lines)
    except ValueError:
        header = _HEADER.fullmatch(lines[0].text)
        if not header or len(lines) == 1:
            raise
        rows, cols = map(int, header.groups())
        fits_as_row = max(rows, cols) <= 9 and len(_GAPS.split(lines[1].text.strip())) == 2
        if 0 in (rows, cols) or (fits_as_row and (rows, cols) != (len(lines) - 1, 2)):
            raise
    cells = read(lines[1:])
    if cells.shape != (rows, cols):
        raise ValueError(
            f"line {lines[0].number}: neither a row nor a header that fits: it says {rows}x{cols}, "
            f"and the rows below are {cells.shape[0]}x{cells.shape[1]}"
        )
    return cells


def _is_comment(text: str, below: str) -> bool:
    """Look for "# " and then more, unless that could be a row whose first cell is a #."""
    mark, *rest = _GAPS.split(text.lstrip(PADDING))
    as_long = len(rest) + 1 == len(_GAPS.split(below.lstrip(PADDING)))
    return mark == "#" and bool(rest) and not (as_long and all(len(piece) == 1 for piece in rest))


def _has_words(text: str, symbols: Symbols) -> bool:
    """Look for prose, as opposed to cells, misspelt cells and spreadsheets' error values."""
    return len(text) <= _MAX_TITLE and any(
        len(set(word)) > 1
        and word not in _NOT_PROSE
        and not symbols.packed(word)
        and not get_close_matches(word, ("true", "false"), cutoff=0.75)
        for word in set(_WORD.findall(text.lower()))
    )


def _may_be_row(text: str, model: list[str], separator: str, symbols: Symbols) -> bool:
    """Judge a line with words against `model`, the cells of a row further down."""
    pieces, width = _GAPS.split(text), len(model)
    if len(pieces) > 1 and pieces[0] == "#":
        return False
    is_cell = [symbols.code(piece) is not None for piece in pieces]
    if sum(is_cell) >= max(width - 1, 1) or (is_cell[0] and 2 * sum(is_cell) > len(pieces)):
        return True
    if not separator:
        alike = set(model) | set(".*" if set(model) <= set(".*") else "01")
        hits = ((sum(map(alike.__contains__, piece)), len(piece)) for piece in pieces)
        return (len(pieces) == 1 and len(text) == width) or any(
            2 * count >= max(length, width) for count, length in hits
        )
    fields = fields_of(text, separator)
    if separator != " " and symbols.code(fields[0]) is not None:
        return True
    # Words that all differ are a phrase, or the names of the columns.
    is_phrase = len(set(fields)) == width > 1 and all(_has_words(f, symbols) for f in fields)
    return len(fields) == width and not is_phrase
