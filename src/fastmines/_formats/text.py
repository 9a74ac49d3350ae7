"""Text and CSV: where each table begins and ends, among prose and blank lines.

The five rules are in docs/formats.md. `lines` splits a line into cells (rule 1) and knows prose
(2), `header` and `labels` know what cannot be cells (3), and `table` deals with empty cells (4).
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from . import header, table
from .header import Header
from .labels import is_series, look_like_labels
from .lines import Lines, has_words
from .symbols import Notation, Table, attempt

_DRAWN_ROW = re.compile("[ *xX1-8]*+")  # mines and clues, with no symbol for zero


class Block(NamedTuple):
    """The numbers of a paragraph's lines that are not prose, and whether prose is above them."""

    numbers: Sequence[int]
    has_title: bool


def read(text: list[str], notation: Notation, is_mine_file: bool) -> list[Table]:
    """Read each table. In a grid with mines and no symbol for zero, a space may be a cell."""
    lines = Lines(text, notation)
    header.drop_mine_footer(lines, is_mine_file)
    drawn = [line for line in text if _DRAWN_ROW.fullmatch(line) and not Header.of(line)]
    marks = set("".join(drawn))
    others = (lines[k] for k in lines.wordless if not _DRAWN_ROW.fullmatch(lines[k]))
    is_drawn = " " in marks and marks & set("*xX") and all(map(Header.of, others))
    if not is_drawn or notation.is_view or " " in notation.own:
        return _tables(lines)
    spaced = Lines(text, notation.extended({" ": 0}))
    as_cells, as_gaps = attempt(_tables, spaced), attempt(_tables, lines)
    # An indent or separators would stand in the same places on every line.
    is_irregular = len({re.sub(r"\S", "*", line) for line in drawn if line}) > 1
    if is_irregular and (as_cells or not as_gaps or as_gaps[0].cells.all()):
        return as_cells or _tables(spaced)  # The call raises that reading's error.
    if as_cells and as_gaps:
        doubt = "two readings: the spaces may be cells, or an indent or separators"
        raise ValueError(f'{doubt}; give symbols={{" ": 0}}, or remove them')
    return as_cells or as_gaps or _tables(lines)


def _tables(lines: Lines) -> list[Table]:
    """Read each block as one table, or as a run of tables with headers."""
    tables: list[Table] = []
    blocks, has_header = iter(_blocks(lines)), False
    for numbers, has_title in blocks:
        rows = lines.from_first_row(numbers)
        if not rows or (has_header and header.is_end_mark(lines, rows)):
            continue
        try:
            # A header that stands alone belongs to the next block.
            below = next(blocks, None) if len(rows) == 1 and Header.of(lines[rows[0]]) else None
            if has_header := bool(below) or header.is_header(lines, rows):
                tables += header.read(lines, rows[0], below.numbers if below else rows[1:])
                continue
            cells = table.read(lines, numbers)
        except ValueError as error:
            ends = (k for k in (rows[0], rows[-1]) if re.match(rf"line {k + 1}\b", str(error)))
            if any(has_words(lines[k], lines.notation) for k in ends):
                raise ValueError(f"{error}; if the line is a title, begin it with '# '") from None
            raise
        if tables and not has_title and len(cells) == len(numbers):  # It has no labels above it.
            _check_blank_line(numbers[0], tables[-1].cells.shape, cells.shape)
        tables.append(Table(cells))
    return tables


def _blocks(lines: Lines) -> list[Block]:
    """Return the paragraphs, or all of them as one."""
    blocks = list(_paragraphs(lines))
    if not blocks:
        raise ValueError("it is empty, but for blank lines or prose, and has no rows")
    if not any(lines.from_first_row(numbers) for numbers, _ in blocks):
        raise ValueError(f"it is empty in every cell; {lines.notation.advice_for_empty}")
    is_csv = lines.separator not in ("", " ")
    if not is_csv or len(blocks) == 1 or any(block.has_title for block in blocks[1:]):
        return blocks
    # A CSV is one table in spite of blank lines, if it is double-spaced or has labels on top.
    joined = np.concatenate([numbers for numbers, _ in blocks]).data  # Its slices are not copies.
    if len(joined) == len(blocks):
        return [Block(joined, has_title=False)]
    cells = attempt(table.read, lines, joined)
    has_labels = cells is not None and len(cells) < sum(not lines.is_empty_row(k) for k in joined)
    return [Block(joined, has_title=False)] if has_labels else blocks


def _paragraphs(lines: Lines) -> Iterator[Block]:
    """Cut the text at its blank lines, and take the prose off the ends of each paragraph."""
    stop, has_title = 0, False
    for is_blank, group in groupby(map(lines.is_blank, range(len(lines)))):
        start, stop = stop, stop + sum(1 for _ in group)
        if is_blank:
            continue
        width = len(lines.cells(lines.typical_row(start)))
        first = start + lines.count_prose(range(start, stop), width)
        end = stop - lines.count_prose(range(first, stop)[::-1], width)
        has_title |= first > start
        if start < first < end and _names_columns(lines, first - 1):
            first -= 1
        if first < end:
            yield Block(range(first, end), has_title)
            has_title = False


def _names_columns(lines: Lines, k: int) -> bool:
    """Whether the last line of a title is really the names of the columns."""
    names, row = (list(filter(None, lines.cells(each))) for each in (k, k + 1))
    if not (lines.separator and names and look_like_labels(names, lines.notation)):
        return False
    if any(len(series) > 1 and is_series(series) for series in (names, names[1:])):
        return True
    if lines.separator == " ":  # R quotes the names, and pandas indents them past the index.
        is_indented = lines.indent(k) > lines.indent(k + 1)
        return lines[k].startswith('"') or (is_indented and len(names) == len(row) - 1)
    is_sentence = ", " in lines[k] and ", " not in lines[k + 1]
    return len(names) >= len(row) - 1 and any(lines.cells(k)[1:]) and not is_sentence


def _check_blank_line(line: int, above: tuple[int, ...], below: tuple[int, ...]) -> None:
    """Equally wide parts may be one grid, if they are single rows or differ in height."""
    if above[1] == below[1] and (above[0] != below[0] or below[0] == 1):
        raise ValueError(
            f"line {line}: a blank line has two readings: it may stand within a grid, "
            "or between two; remove it, or begin each grid with a line `rows cols`"
        )
