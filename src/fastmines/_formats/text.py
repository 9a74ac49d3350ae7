"""Text and CSV: where each table begins and ends, among prose, headers and blank lines.

The rules are in docs/formats.md. `lines` judges single lines, and `table` reads the rows.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, Self

import numpy as np

from .lines import Lines, has_words
from .symbols import UNKNOWN, Notation, Table
from .table import Rows, are_labels, attempt, is_series

_SIDE, _COUNT, _GAP = "([1-9][0-9]{0,9})", "([0-9]{1,10})", r"(?: *+[,;\t] *+| ++)"
_ROWS_FIRST = re.compile(f"{_SIDE}{_GAP}{_SIDE}(?:{_GAP}{_COUNT})?")
_WIDTH_FIRST = re.compile(f"{_COUNT}x{_COUNT}x{_COUNT}", re.IGNORECASE)
_END_MARK = re.compile(r"\s*+0[\s,;]++0[\s,;]*+")  # with which programming contests end a list
_DRAWN_ROW = re.compile("[ *xX1-8]*+")


class Header(NamedTuple):
    """``rows cols``, ``rows cols mines``, or the ``WIDTHxHEIGHTxMINES`` of a ``.mine`` file."""

    rows: int
    cols: int
    mines: int | None
    is_mine_file: bool = False

    @classmethod
    def of(cls, line: str) -> Self | None:
        line = line.replace('"', "").strip(" \t,;")
        if found := _WIDTH_FIRST.fullmatch(line):
            return cls(int(found[2]), int(found[1]), int(found[3]), True)
        if found := _ROWS_FIRST.fullmatch(line):
            return cls(int(found[1]), int(found[2]), int(found[3]) if found[3] else None)
        return None


class Block(NamedTuple):
    """The lines of a paragraph that are not prose, and whether prose stands above them."""

    numbers: Sequence[int]
    has_title: bool


def read(text: list[str], notation: Notation, is_mine_file: bool) -> list[Table]:
    """Read each table. In a grid with mines and no symbol for zero, a space may be a cell."""
    lines = Lines(text, notation)
    _drop_mine_footer(lines, is_mine_file)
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
        return _tables(spaced)
    if as_cells and as_gaps:
        doubt = "two readings: the spaces may be cells, or an indent or separators"
        raise ValueError(f'{doubt}; give symbols={{" ": 0}}, or remove them')
    return as_cells or _tables(lines)


def _tables(lines: Lines) -> list[Table]:
    blocks = list(_blocks(lines))
    if not blocks:
        raise ValueError("it is empty, but for blank lines or prose, and has no rows")
    if all(lines.is_empty_row(k) for numbers, _ in blocks for k in numbers):
        raise ValueError(f"it is empty in every cell; {lines.notation.advice_for_empty}")
    # A CSV is one table in spite of blank lines, if it is double-spaced or its parts are not valid.
    may_join = lines.separator not in ("", " ") and not any(each.has_title for each in blocks[1:])
    joined = [Block(_join([numbers for numbers, _ in blocks]), False)]
    if may_join and all(len(numbers) == 1 for numbers, _ in blocks):
        blocks = joined
    try:
        tables, unmarked = _read_blocks(lines, iter(blocks))
    except ValueError:
        if len(blocks) > 1 and may_join and (whole := attempt(_read_blocks, lines, iter(joined))):
            return whole[0]
        raise
    _check_blank_lines([table.cells.shape for table in tables], unmarked)
    return tables


def _read_blocks(lines: Lines, blocks: Iterator[Block]) -> tuple[list[Table], dict[int, int]]:
    """Return the tables, and for each that has only a blank line above it, that line's number."""
    tables: list[Table] = []
    unmarked, has_header = {}, False
    for numbers, has_title in blocks:
        if all(map(lines.is_empty_row, numbers)):
            continue
        first = numbers[0]
        try:
            if len(numbers) == 1 and has_header and _END_MARK.fullmatch(lines[first]):
                continue
            if len(numbers) == 1 and Header.of(lines[first]) and (below := next(blocks, None)):
                found = _under_headers(lines, _join([[first], below.numbers]))
            else:
                found = _if_headed(lines, numbers)
            if not (has_header := bool(found)):
                rows = Rows(lines, numbers, may_have_labels=True)
                found = [Table(rows.read())]
                has_names, _ = rows.labels
                if tables and not (has_title or has_names):
                    unmarked[len(tables)] = first
        except ValueError as error:
            ends = (k for k in (first, numbers[-1]) if re.match(rf"line {k + 1}\b", str(error)))
            if any(has_words(lines[k], lines.notation) for k in ends):
                raise ValueError(f"{error}; if the line is a title, begin it with '# '") from None
            raise
        tables += found
    return tables, unmarked


def _blocks(lines: Lines) -> Iterator[Block]:
    """Cut the text at its blank lines, and take the prose off the ends of each paragraph."""
    stop, has_title = 0, False
    for is_blank, group in groupby(map(lines.is_blank, range(len(lines)))):
        start, stop = stop, stop + sum(1 for _ in group)
        if is_blank:
            continue
        width = len(lines.cells(lines.typical_row(start)))
        first = start + _count_prose(lines, range(start, stop), width)
        end = stop - _count_prose(lines, range(first, stop)[::-1], width)
        has_title |= first > start
        if start < first < end and _names_columns(lines, first - 1):
            first -= 1
        if first < end:
            yield Block(range(first, end), has_title)
            has_title = False


def _count_prose(lines: Lines, numbers: Sequence[int], width: int) -> int:
    """Count the lines as far as the last one of prose that comes before any row."""
    count = 0
    for seen, k in enumerate(numbers, 1):
        if lines.is_prose(k, width):
            count = seen
        elif not lines.is_empty_row(k):
            break
    return count


def _names_columns(lines: Lines, k: int) -> bool:
    """Whether the last line of a title is really the names of the columns."""
    names, row = (list(filter(None, lines.cells(each))) for each in (k, k + 1))
    if not (lines.separator and names and are_labels(names, lines.notation)):
        return False
    if any(len(series) > 1 and is_series(series) for series in (names, names[1:])):
        return True
    if lines.separator == " ":
        is_indented = lines.indent(k) > lines.indent(k + 1)
        return lines[k].startswith('"') or (is_indented and len(names) == len(row) - 1)
    is_sentence = ", " in lines[k] and ", " not in lines[k + 1]
    return len(names) >= len(row) - 1 and any(lines.cells(k)[1:]) and not is_sentence


def _join(parts: list[Sequence[int]]) -> Sequence[int]:
    """Give a memoryview, since a slice of it takes no time, like that of a range."""
    return np.concatenate(parts).data


def _check_blank_lines(shapes: list[tuple[int, ...]], unmarked: dict[int, int]) -> None:
    """Equally wide parts may be one grid, if they are single rows or differ in height."""
    heights = Counter(cols for _, cols in set(shapes))
    doubts = [
        (shapes[k] == shapes[k - 1], line)
        for k, line in unmarked.items()
        if (cols := shapes[k][1]) == shapes[k - 1][1] and (heights[cols] > 1 or shapes[k][0] == 1)
    ]
    if doubts:
        raise ValueError(
            f"line {min(doubts)[1]}: a blank line has two readings: it may stand within a grid, "
            "or between two; remove it, or begin each grid with a line `rows cols`"
        )


def _if_headed(lines: Lines, numbers: Sequence[int]) -> list[Table]:
    """Read the tables if the first line is a header and cannot be a row, and else none."""
    numbers = numbers[next(at for at, k in enumerate(numbers) if not lines.is_empty_row(k)) :]
    if not (header := Header.of(lines[numbers[0]])):
        return []
    first, second = lines.cells(numbers[0]), lines.cells(numbers[:2][-1])
    is_like_row = len(first) == len(second) and UNKNOWN not in map(lines.notation.code, first)
    if header.is_mine_file or not (is_like_row or is_series(first)):
        return _under_headers(lines, numbers)
    # Of the headers that are as wide as their rows, only two fit a layout as a view's open edge.
    may_be_edge = (
        not lines.notation.is_view or "" in first or header[:3] in [(2, 2, None), (2, 3, 2)]
    )
    fits = header[:2] == (len(numbers) - 1, len(second))
    if not fits and attempt(_under_headers, lines, numbers) is None:
        return []
    as_cells = attempt(lambda: Rows(lines, numbers, may_have_labels=True).read())
    is_row = as_cells is not None and (may_be_edge or is_series(first))
    return [] if is_row else _under_headers(lines, numbers)


def _under_headers(lines: Lines, numbers: Sequence[int]) -> list[Table]:
    """Read tables that each have a header, and just its shape."""
    tables = []
    while numbers and (header := Header.of(lines[numbers[0]])):
        line, rows = f"line {numbers[0] + 1}", numbers[1 : header.rows + 1]
        rest = numbers[header.rows + 1 :]
        rest = rest[_count_prose(lines, rest, header.cols) :]
        rest = rest[
            next((at for at, k in enumerate(rest) if not lines.is_empty_row(k)), len(rest)) :
        ]
        if rest and not Header.of(lines[rest[0]]):
            is_end = len(rest) == 1 and _END_MARK.fullmatch(lines[rest[0]])
            rows, rest = rows if is_end else numbers[1:], []
        claim = f"{line} says height {header.rows} and width {header.cols}"
        if not rows:
            raise ValueError(f"truncated: {claim}, and no row follows")
        cells, numbers = Rows(lines, rows, may_have_labels=False).read(), rest
        if cells.shape != header[:2]:
            raise ValueError(f"{claim}, and the rows below are {len(cells)}x{cells.shape[1]}")
        if header.is_mine_file and not lines.notation.is_view:
            raise ValueError(f"{line}: WIDTHxHEIGHTxMINES begins a position: use `load_position`")
        if not lines.notation.is_view and header.mines not in (None, np.count_nonzero(cells)):
            raise ValueError(f"{line} says {header.mines} mines, and the rows have {cells.sum()}")
        tables.append(Table(cells, header.mines))
    return tables


def _drop_mine_footer(lines: Lines, is_mine_file: bool) -> None:
    """Blank out what follows the rows of a ``.mine`` file, unless it is a row or a position."""
    start = int(lines.wordless[0]) if len(lines.wordless) else 0
    header = Header.of(lines[start])
    if header and header.is_mine_file:
        footer = [k for k in range(start + 1, len(lines)) if not lines.is_blank(k)][header.rows :]
        if footer and not any(_WIDTH_FIRST.match(lines[k].strip()) for k in footer):
            cells = lines.cells(footer[0])
            if len(cells) != header.cols or not all(map(lines.notation.is_cell, cells)):
                lines[footer[0] :] = [""] * (len(lines) - footer[0])
    elif is_mine_file:
        raise ValueError(f"line {start + 1} must be WIDTHxHEIGHTxMINES")
