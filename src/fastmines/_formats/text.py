"""Text and CSV: where each table begins and ends, among prose and blank lines.

The five rules are in docs/formats.md. `lines` splits a line into cells (rule 1) and knows prose
(2), `header` and `labels` know what cannot be cells (3), and `table` deals with empty cells (4).
Two readings (5) are refused where they arise. A line is passed around as its index, from 0.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from . import header, labels, table
from .header import Header
from .lines import Lines, has_words
from .symbols import Notation, Table, attempt

_DRAWN_ROW = re.compile("[ *xX1-8]*+")  # mines and clues, with no symbol for zero


class Paragraph(NamedTuple):
    """The lines between two blank ones, less their prose, and whether prose is above them."""

    indices: Sequence[int]
    has_title: bool


def read(text: list[str], notation: Notation, is_mine_file: bool) -> list[Table]:
    """Read each table in these lines."""
    lines = Lines(text, notation)
    header.drop_mine_footer(lines, is_mine_file)
    rows = _drawn_rows(lines)
    return _drawn_tables(lines, rows) if any(" " in row for row in rows) else _tables(lines)


def _drawn_rows(lines: Lines) -> set[str]:
    """Return the distinct rows of a grid that has mines and no symbol for zero, or else none."""
    if lines.notation.is_view or " " in lines.notation.own:
        return set()
    if not all(_DRAWN_ROW.fullmatch(lines[k]) or Header.of(lines[k]) for k in lines.wordless):
        return set()
    rows = {line for line in lines if line and _DRAWN_ROW.fullmatch(line) and not Header.of(line)}
    return rows if set("*xX") & set("".join(rows)) else set()


def _drawn_tables(lines: Lines, rows: set[str]) -> list[Table]:
    """Rule 5: the spaces in these rows may be zeros, or gaps before and between the cells."""
    with_zeros = Lines(lines, lines.notation.extended({" ": 0}))
    as_zeros, as_gaps = attempt(_tables, with_zeros), attempt(_tables, lines)
    # Gaps stand in the same places in every row, but for a stray space, as in "*1 " above "11".
    # Only clues can confirm that reading, so "*  *" above "* *" is a ragged drawing.
    are_aligned = len({re.sub(r"\S", "*", row) for row in rows}) == 1
    has_stray_spaces = as_gaps and not as_zeros and not as_gaps[0].cells.all()
    if not (are_aligned or has_stray_spaces):
        return as_zeros or _tables(with_zeros)  # A reading that failed is run again for its error.
    if as_zeros and as_gaps:
        doubt = "two readings: the spaces may be cells, or an indent or separators"
        raise ValueError(f'{doubt}; give symbols={{" ": 0}}, or remove them')
    return as_zeros or as_gaps or _tables(lines)


def _tables(lines: Lines) -> list[Table]:
    """Read each paragraph as one table, or as a run of tables with headers."""
    tables: list[Table] = []
    paragraphs, had_header = iter(_paragraphs(lines)), False
    for indices, has_title in paragraphs:
        rows = lines.from_first_row(indices)
        if not rows or (had_header and header.is_end_mark(lines, rows)):
            continue
        # A header that stands alone belongs to the next paragraph.
        below = next(paragraphs, None) if len(rows) == 1 and Header.of(lines[rows[0]]) else None
        try:
            if below or header.is_header(lines, rows):
                tables += header.read(lines, rows[0], below.indices if below else rows[1:])
                had_header = True
                continue
            cells = table.read(lines, indices)
        except ValueError as error:
            raise ValueError(_with_advice_on_titles(str(error), lines, rows)) from None
        if tables and not has_title and not _had_labels_on_top(len(cells), lines, rows):
            _check_blank_line(indices[0], tables[-1].cells.shape, cells.shape)
        tables.append(Table(cells))
        had_header = False
    return tables


def _paragraphs(lines: Lines) -> list[Paragraph]:
    """Return the paragraphs, or all of them as one if they are a CSV with blank lines in it."""
    found = list(_without_prose(lines))
    if not found:
        raise ValueError("it is empty, but for blank lines or prose, and has no rows")
    if not any(lines.from_first_row(indices) for indices, _ in found):
        raise ValueError(f"it is empty in every cell; {lines.notation.advice_for_empty}")
    is_csv = lines.separator not in ("", " ")
    if not is_csv or len(found) == 1 or any(has_title for _, has_title in found[1:]):
        return found
    joined = np.concatenate([indices for indices, _ in found]).data  # A memoryview slices cheaply.
    # Python's csv writes CR CR LF on Windows, which many programs read as double spacing.
    if len(joined) > len(found):
        cells = attempt(table.read, lines, joined)
        if cells is None or not _had_labels_on_top(len(cells), lines, joined):
            return found
    return [Paragraph(joined, has_title=False)]


def _had_labels_on_top(height: int, lines: Lines, indices: Sequence[int]) -> bool:
    """Whether a table of this height has fewer rows than the lines from which it was read."""
    return height < sum(not lines.is_empty_row(k) for k in indices)


def _without_prose(lines: Lines) -> Iterator[Paragraph]:
    """Rule 2: cut the text at its blank lines, and take the prose off the ends of each part."""
    stop, has_title = 0, False
    for is_blank, group in groupby(map(lines.is_blank, range(len(lines)))):
        start, stop = stop, stop + sum(1 for _ in group)
        if is_blank:
            continue
        width = len(lines.cells(lines.typical_row(start)))
        first = start + lines.count_prose(range(start, stop), width)
        end = stop - lines.count_prose(range(first, stop)[::-1], width)
        has_title |= first > start
        if start < first < end and labels.names_columns(lines, first - 1):
            first -= 1
        if first < end:
            yield Paragraph(range(first, end), has_title)
            has_title = False


def _with_advice_on_titles(message: str, lines: Lines, rows: Sequence[int]) -> str:
    """Rule 2: a fault in a first or last row that has words may mean that it is prose after all."""
    for k in (rows[0], rows[-1]):
        if re.match(rf"line {k + 1}\b", message) and has_words(lines[k], lines.notation):
            return f"{message}; if the line is a title, begin it with '# '"
    return message


def _check_blank_line(line: int, above: tuple[int, ...], below: tuple[int, ...]) -> None:
    """Rule 5: equally wide parts may be one grid, if they are single rows or differ in height."""
    if above[1] == below[1] and (above[0] != below[0] or below[0] == 1):
        raise ValueError(
            f"line {line}: a blank line has two readings: it may stand within a grid, "
            "or between two; remove it, or begin each grid with a line `rows cols`"
        )
