"""Step 3: the labels of columns and rows, as pandas, R and games in a terminal write them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..files import blocks
from ..symbols import Notation
from . import table, titles
from .lines import NEWLINE, SEPARATORS_TO_SPACES, Lines

_FEWEST_NUMBERS = 3  # bare numbers that are labels; "0 1" is more likely a row
_MOST_NAMES = 2**16
_GAP = re.compile(rb"[\s,;]")
_TO_LINES = bytes.maketrans(b" \t,;", b"\n" * 4)
_IN_FIELD = bytes(byte not in b" \t\n,;" for byte in range(256))
_COUNTER = re.compile(rb"((?:[A-Za-z][^0-9\n]*)?)([01])\n")  # the first of 0, 1, ... or V1, V2, ...


def read_within(lines: Lines, notation: Notation) -> tuple[NDArray[Any], bool] | None:
    """Read a table that has labels, and say whether its rows have them.

    Return None if it has none, or if they may be damaged rows.
    """
    below, errors = lines.rest, []
    for has_row_labels, width in _layouts(lines, notation):
        try:
            cells = (_read_beside_labels if has_row_labels else table.read)(below, notation)
            if cells.shape[1] == width:
                return cells, has_row_labels
            fault = (
                f"line {lines.number} labels {width} columns, and the rows have {cells.shape[1]}"
            )
        except ValueError as error:
            fault = str(error)
        if width >= _FEWEST_NUMBERS:
            errors.append(fault)
    if errors:
        raise ValueError(errors[0])
    with suppress(ValueError):
        return _read_beside_labels(lines, notation, alone=True), True
    return None


def _layouts(lines: Lines, notation: Notation) -> list[tuple[bool, int]]:
    """If the first line labels columns, list the layouts: has each row a label, and the width."""
    below = lines.rest
    if not below or len({table.separator_of(each, notation) for each in (lines, below)} - {""}) > 1:
        return []
    cols, are_numbers = _count_labels(_column_labels(lines, notation), notation)
    if not cols:  # perhaps a name for the labels of the rows comes first, as in "row,0,1,2"
        parts = _column_labels(lines, notation)
        name, _, head = next(parts, b"").partition(b"\n")
        cols, _ = _count_labels(chain([head], parts), notation)
        return (
            [(True, cols)] if cols >= _FEWEST_NUMBERS and name.isalpha() and len(name) > 1 else []
        )
    # An empty corner is the place above the labels of the rows.
    layouts = [(True, cols)] if _indent(lines) > _indent(below) else []
    if not are_numbers and cols > 1:
        return [*layouts, (False, cols), (True, cols), (True, cols - 1)]
    return [*layouts, (False, cols)] if cols >= _FEWEST_NUMBERS else layouts


def read_below_names(lines: Lines, rows: Lines, notation: Notation) -> NDArray[Any] | None:
    """Try the last title as a CSV's column names, if it leaves a place above the row labels."""
    names = lines.span(lines.start, rows.start).last
    if names and names.first[0] in ",;\t" and not _indent(rows):
        cols, _ = _count_labels(_column_labels(names, notation), notation)
        with suppress(ValueError):
            if cols > 1 and (cells := _read_beside_labels(rows, notation)).shape[1] == cols:
                return cells
    return None


def _indent(lines: Lines) -> int:
    return len(lines.first) - len(lines.first.lstrip(" \t,;"))


def _column_labels(lines: Lines, notation: Notation) -> Iterator[bytes]:
    separator = table.separator_of(lines, notation)
    is_csv = separator in table.CSV  # whose names may have spaces in them
    for block in blocks(lines.text, lines.start, lines.first_end, _GAP):
        fields = (
            block.split(separator.encode())
            if is_csv
            else block.translate(SEPARATORS_TO_SPACES).split()
        )
        yield b"\n".join([*filter(None, map(bytes.strip, fields)), b""])


def _count_labels(parts: Iterable[bytes], notation: Notation) -> tuple[int, bool]:
    """Return how many labels there are, or 0 if they are none, and whether they are numbers.

    Each part holds some of the labels, with a line feed after each.
    """
    parts = filter(None, parts)
    head = next(parts, b"\n")
    counter, parts = _COUNTER.match(head), chain([head], parts)
    if not counter:
        if len(set(first := head.splitlines())) < len(first):  # as among rows; names differ
            return 0, False
        labels = islice(chain.from_iterable(map(bytes.splitlines, parts)), _MOST_NAMES)
        names = [label.decode(errors="replace") for label in labels]
        are_names = len(names) < _MOST_NAMES and titles.are_names(names, notation)
        return len(names) if are_names else 0, False
    prefix, start, count = counter[1], int(counter[2]), 0
    for part in parts:
        digits = (b"\n" + part).replace(b"\n" + prefix, b"\n") if prefix else part
        if digits.translate(None, b"0123456789\n"):
            return 0, False
        numbers = np.fromstring(digits, np.int64, sep="\n")
        if not np.array_equal(numbers, np.arange(len(numbers)) + start + count):
            return 0, False
        count += len(numbers)
    return count, not prefix


def _read_beside_labels(lines: Lines, notation: Notation, alone: bool = False) -> NDArray[Any]:
    """Read the rows without their first column, of labels. `alone` says that columns have none."""
    kept = []

    def labels() -> Iterator[bytes]:
        for block in blocks(lines.text, lines.start, lines.end, NEWLINE):
            found, rest = split_first_column(block, notation)
            kept.append(rest)
            yield found

    count, are_numbers = _count_labels(labels(), notation)
    fewest_alone = _FEWEST_NUMBERS if are_numbers else 2
    is_enough = count >= (fewest_alone if alone else 1)
    rows = Lines.of(b"".join(kept) if is_enough else b"", notation.padding, lines.number)
    kept.clear()
    if rows and len(cells := table.read(rows, notation)) == count:
        return cells
    raise ValueError(
        f"line {lines.number} and below: the first column must name each row, or count from 0 or 1"
    )


def split_first_column(block: bytes, notation: Notation) -> tuple[bytes, bytes]:
    """Return the first field of each line, and the lines without it and its separator.

    For example, b"a,0,1\\nb,1,0\\n" gives b"a\\nb\\n" and b"0,1\\n1,0\\n".
    """
    text = b"\n" + block
    for bar in {"|", ":"}.difference(*notation.own):  # which may stand after a label
        text = text.replace(bar.encode(), b" ")
    chars, in_field = (
        np.frombuffer(text, np.uint8),
        np.frombuffer(text.translate(_IN_FIELD), np.bool_),
    )
    is_end = chars == ord("\n")
    is_stop = np.append(False, in_field[:-1] > in_field[1:])  # the byte after a field
    # Among the line ends and the stops, a first field's stop comes just after a line end.
    places = np.flatnonzero(is_end | is_stop)
    firsts = np.flatnonzero(is_end[places[:-1]] & is_stop[places[1:]])
    # Those pairs cut the text into stretches, and every other stretch holds a first field.
    edges = np.column_stack([places[firsts], places[firsts + 1]]).ravel() + 1
    lengths = np.diff(np.concatenate([[0], edges, [len(text)]]))
    is_label = np.repeat(np.arange(len(lengths)) & 1 == 1, lengths) & (in_field | is_stop)
    labels, rest = chars.compress(is_label), chars.compress(is_end | ~is_label)
    return labels.tobytes().translate(_TO_LINES), rest[1:].tobytes()
