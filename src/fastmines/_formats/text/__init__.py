"""Text and CSV, for grids and views alike.

1. `lines` decodes the file, and evens out its line ends.
2. `titles` takes off what stands above and below the table.
3. If the rest is not valid as it is, `headers` or `labels` takes off its first line or column.
4. `scanner` gives each cell a code, `table` checks that they make a rectangle, and the notation
   says what they mean.

If that fails, the text may hold several tables, and each goes through the same steps.
For a mine grid, `space_cells` first decides whether a space is a cell.

The patterns repeat a group as `(?>...)*+`. The possessive `*+` keeps no memory for each repeat, and
before Python 3.11.5 it ends in the wrong place unless the group is atomic too (gh-106052).
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..symbols import Notation
from . import labels, table, titles
from .headers import Header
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
        return [_read_one(lines, notation, batch=True)]
    except ValueError:
        if next(_sections(lines, notation), lines).end >= titles.strip(lines, notation).end:
            raise  # there is only one table
    return _read_several(lines, notation)


def _read_several(lines: Lines, notation: Notation) -> list[Reading]:
    readings, are_bare = [], True
    for section in _sections(lines, notation):
        readings.append(reading := _read_one(section, notation))
        if len(readings) > 1 and (reading.header or reading.line > section.number):
            are_bare = False  # a header or a title says that a new grid begins
    heights, widths = ({each.cells.shape[axis] for each in readings} for axis in (0, 1))
    # Parts that are equally wide could be one grid, with a stray blank line or double spacing.
    if are_bare and len(readings) > 1 and len(widths) == 1 and (len(heights) > 1 or 1 in heights):
        raise table.stray_blank_line(readings[1].line - 1)
    return readings


def _read_one(lines: Lines, notation: Notation, batch: bool = False) -> Reading:
    """Take off the titles, and try each reading of the rest in turn. The first valid one wins."""
    rows = titles.strip(lines, notation)
    if not rows:
        raise ValueError(f"line {lines.number}: there are only comments, and no rows")
    header = Header.of(rows)
    if (cells := labels.read_below_names(lines, rows, notation)) is not None:
        return Reading(cells, None, rows.number)
    if header and rows.rest.number > rows.number + 1:  # a blank line sets it apart from the rows
        with suppress(ValueError):
            return Reading(header.read_below(rows, notation), header, rows.number)
    try:
        return Reading(table.read(rows, notation, batch), None, rows.number)
    except ValueError as error:
        fault = str(error)
    if header:
        try:
            return Reading(header.read_below(rows, notation), header, rows.number)
        except ValueError as error:
            fault = fault if header.may_be_row(rows, notation) else str(error)
    if (cells := labels.read_within(rows, notation)) is not None:
        return Reading(cells, None, rows.number)
    if re.match(f"line {rows.number}\\b", fault) and titles.has_words(rows.first, notation):
        fault += ". It may be a damaged row; if the line is a title, begin it with '# '"
    raise ValueError(fault)


def _sections(lines: Lines, notation: Notation) -> Iterator[Lines]:
    """Cut a text after the rows that a header announces, or else at a blank line."""
    lines = lines.span(lines.start, titles.strip(lines, notation).end)
    while lines:
        rows = titles.strip_top(lines, notation)
        if end := _announced_end(rows, notation):
            after = rows.span(end, rows.end)
            if (header := Header.of(after)) and header.is_end and not after.rest:
                yield lines.span(lines.start, end)
                return
            if after.start == end:
                below = titles.strip_top(after, notation)
                if not _announced_end(below, notation):
                    end = None  # more rows follow, so the header is wrong, or is itself a row
        section, lines = lines.split(end or rows.blank_line() or rows.end)
        yield section


def _announced_end(lines: Lines, notation: Notation) -> int | None:
    """If the first line is a header, return the offset at which its rows end."""
    header, rows = Header.of(lines), lines.rest
    if not (header and header.rows and rows):
        return None
    if header.may_be_row(lines, notation) and table.width_of(rows, notation) != header.cols:
        return None
    return rows.after(header.rows)
