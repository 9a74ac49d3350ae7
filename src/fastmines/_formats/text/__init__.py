"""Text and CSV, for grids and views alike.

1. `lines` decodes the file, and evens out its line ends.
2. `titles` takes off what stands above and below the table.
3. If the rest is not valid as it is, `headers` or `labels` takes off its first line or column.
4. `scanner` gives each cell a code, `table` checks that they make a rectangle, and the notation
   says what they mean.

If that fails, the text may hold several tables. `sections` cuts off one at a time, which goes
through the same steps, and `series` reads in bulk those that are laid out like the one before.
For a mine grid, `space_cells` first decides whether a space is a cell.

The patterns repeat a group as `(?>...)*+`. The possessive `*+` keeps no memory for each repeat, and
before Python 3.11.5 it ends in the wrong place unless the group is atomic too (gh-106052).
"""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..symbols import Notation
from . import labels, sections, series, table, titles
from .headers import Header
from .layout import Example
from .lines import Lines


class Reading(NamedTuple):
    """A table's cells, or those of a batch, with the header and the line at which it starts."""

    cells: NDArray[Any]
    header: Header | None
    line: int


def read(text: bytes, notation: Notation) -> list[Reading]:
    """Read each table of a text from `lines.normalize`."""
    lines = Lines.of(text, notation.padding)
    if not lines:
        raise ValueError("it is empty, but for blank lines")
    try:
        return [_reading(_read_one(lines, notation, batch=True))]
    except ValueError:
        lines = lines.span(lines.start, titles.strip(lines, notation).end)
        if sections.cut(lines, notation)[0].end >= lines.end:
            raise  # there is only one table
    return _read_several(lines, notation)


def _reading(example: Example) -> Reading:
    return Reading(example.cells, example.header, example.lines.number)


def _read_several(lines: Lines, notation: Notation) -> list[Reading]:
    readings: list[Reading] = []
    unmarked: list[sections.Run] = []
    while lines:
        section, lines = sections.cut(lines, notation)
        example = _read_one(section, notation)
        readings.append(_reading(example))
        if len(readings) > 1:  # the first table's titles may be those of the whole file
            first = len(readings) - 1
            for tables, rest in series.read_like(example, section, lines, notation):
                number, lines = lines.number, rest
                readings += [Reading(cells, None, number) for cells in tables]
            if example.lines.start == section.start and not example.has_heading:
                run = section.span(section.start, lines.start)
                unmarked.append(sections.Run(range(first, len(readings)), run))
        if example.header and sections.is_end_mark(lines):
            break
    sections.check_blank_lines([each.cells for each in readings], unmarked)
    return readings


def _read_one(lines: Lines, notation: Notation, batch: bool = False) -> Example:
    """Take off the titles, and try each reading of the rest in turn. The first valid one wins."""
    rows = titles.strip(lines, notation)
    if not rows:
        raise ValueError(f"line {lines.number}: there are only comments, and no rows")
    header = Header.of(rows)
    if (cells := labels.read_below_names(lines, rows, notation)) is not None:
        return Example(cells, rows, has_row_labels=True)
    if header and rows.rest.number > rows.number + 1:  # a blank line sets it apart from the rows
        with suppress(ValueError):
            return Example(header.read_below(rows, notation), rows, header)
    try:
        return Example(table.read(rows, notation, batch), rows)
    except ValueError as error:
        fault = str(error)
    if header and (header.rows or header.is_mine_file):
        try:
            return Example(header.read_below(rows, notation), rows, header)
        except ValueError as error:
            fault = fault if header.may_be_row(rows, notation) else str(error)
    if labelled := labels.read_within(rows, notation):
        cells, has_row_labels = labelled
        return Example(cells, rows, has_row_labels=has_row_labels)
    # A fault in the first line may only mean that it is a title.
    if re.match(f"line {rows.number}\\b", fault) and titles.has_words(rows.first, notation):
        fault += ". It may be a damaged row; if the line is a title, begin it with '# '"
    raise ValueError(fault)
