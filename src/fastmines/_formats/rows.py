"""Lines of text to cell values, for mine grids and views alike."""

import re
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from .._support.cells import View
from .._support.checks import brief_repr

_UNKNOWN = 127
_NUMBER = re.compile(r"([+-]?[0-9])(\.0*|,00+)?(e[+-]?0+)?", re.IGNORECASE)  # whole, of one digit
_FIRST_CELL = re.compile(r".(?P<decimals>\.0+(e\+00)?)?(?P<gap>[,;] ?|[ \t])")
_WHITESPACE = re.compile(r"\t| +\t?")
PADDING = " \t,;\xa0\x1a"  # the last two: a no-break space, and the end of a DOS file


class Line(NamedTuple):
    number: int
    text: str


class Symbols:
    """The ways to write a kind of cell. Numbers may also be written as floats."""

    def __init__(self, values: Mapping[str, int], expected: str) -> None:
        self.expected = expected
        self._codes = {symbol: value % 256 for symbol, value in values.items()}
        self._code_of_byte = bytes(
            self._codes.get(chr(byte).upper(), _UNKNOWN) for byte in range(256)
        )

    def code(self, field: str) -> int | None:
        """Return the byte for one cell, or None if that is not what `field` is."""
        field = field.strip()
        number = _NUMBER.fullmatch(field)
        return self._codes.get(str(int(number[1])) if number else field.upper())

    def packed(self, text: str) -> bytes | None:
        """Return the bytes for cells of a character each, or None if any is unknown."""
        codes = text.encode().translate(self._code_of_byte)
        return None if _UNKNOWN in codes else codes


def split_lines(text: str) -> list[Line]:
    """Number the lines that hold more than padding, and drop spreadsheets' quotes."""
    if "\r" in text:
        text = text.replace("\r", "" if "\n" in text else "\n")
    lines = (line.rstrip(PADDING) for line in text.replace('"', "").split("\n"))
    return [Line(number, line) for number, line in enumerate(lines, 1) if line]


def separator_of(lines: list[Line], symbols: Symbols) -> str:
    """Find what stands between the cells: a space means any white space, and "" nothing."""
    first = lines[0].text.lstrip(PADDING)
    for mark, separator in ((";", ";"), ("\t", " "), (",", ","), (" ", " ")):
        if mark in first and not (mark == "\t" and re.search(r",\s", first)):
            return separator
    is_column = all(symbols.code(line.text.lstrip(PADDING)) is not None for line in lines[:2])
    return " " if is_column else ""


def fields_of(text: str, separator: str) -> list[str]:
    if separator != " ":
        return text.split(separator) if separator else list(text)
    if "\t" in text:  # two tabs have an empty cell between them, unlike two spaces
        return _WHITESPACE.split(re.sub("\t +", "\t", text))
    return text.split() or [text]


def read_cells(lines: list[Line], symbols: Symbols) -> View:
    """Read lines that must all be rows, of one length and with no gap between them."""
    separator = separator_of(lines, symbols)
    first = lines[0]
    margin = first.text[: -len(first.text.lstrip(PADDING))].rstrip(" ")  # empty columns
    known: dict[str, int] = {}
    cells, width = bytearray(), 0
    for expected, (number, text) in enumerate(lines, first.number):
        if number != expected:
            raise ValueError(
                f"line {expected}: a blank line among the rows may be a lost row, or the start of "
                "a second grid; if it is neither, remove it"
            )
        if not text.startswith(margin):
            raise ValueError(f"line {first.number}, cell 1: it is empty, unlike on line {number}")
        row = Line(number, text[len(margin) :].lstrip(" "))
        codes = _read_fixed_width(row.text, separator, symbols) or _read(
            row, separator, symbols, known
        )
        width = width or len(codes)
        if len(codes) != width:
            raise ValueError(
                f"line {number}: ragged rows: it has length {len(codes)}, "
                f"and line {first.number} has {width}"
            )
        cells += codes
    return np.frombuffer(cells, np.int8).reshape(-1, width)


def _read_fixed_width(text: str, separator: str, symbols: Symbols) -> bytes | None:
    """Read cells that differ only in their first character, as in large files, by slicing."""
    if not separator:
        return symbols.packed(text)
    start = _FIRST_CELL.match(text)
    if not start or start["gap"].replace("\t", " ") not in (separator, separator + " "):
        return None
    step = start.end()
    heads = text[::step].encode()
    if not text.isascii() or (start["decimals"] and not heads.isdigit()):
        return None
    rebuilt = bytearray(start[0].encode() * len(heads))
    rebuilt[::step] = heads
    return symbols.packed(heads.decode()) if rebuilt == (text + start["gap"]).encode() else None


def _read(line: Line, separator: str, symbols: Symbols, known: dict[str, int]) -> bytes:
    """Read any row. `known` remembers the spellings met so far, which are few."""
    fields = fields_of(line.text, separator)
    try:
        return bytes(map(known.__getitem__, fields))
    except KeyError:
        pass
    for field in dict.fromkeys(fields):
        code = symbols.code(field)
        if code is None:
            fault = (
                f"unknown symbol {brief_repr(field.strip())}" if field.strip() else "it is empty"
            )
            raise ValueError(
                f"line {line.number}, cell {fields.index(field) + 1}: {fault}; "
                f"a cell is {symbols.expected}"
            )
        known[field] = code
    return bytes(map(known.__getitem__, fields))
