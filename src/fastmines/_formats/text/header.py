"""Tables below a line that gives their size, as ``rows cols`` or as in a `.mine` file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, Self

from ..symbols import MINE_FILE, UNKNOWN, Table, attempt
from . import prose, table
from .labels import is_series
from .lines import Lines

_SIDE, _COUNT, _GAP = "([1-9][0-9]{0,9})", "([0-9]{1,10})", r"(?: *+[,;\t] *+| ++)"
_ROWS_FIRST = re.compile(f"{_SIDE}{_GAP}{_SIDE}(?:{_GAP}{_COUNT})?")
_WIDTH_FIRST = re.compile(f"{_COUNT}x{_COUNT}x{_COUNT}", re.IGNORECASE)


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
            return cls(int(found[2]), int(found[1]), int(found[3]), is_mine_file=True)
        found = _ROWS_FIRST.fullmatch(line)
        return found and cls(int(found[1]), int(found[2]), int(found[3]) if found[3] else None)


def is_end_mark(lines: Lines, indices: Sequence[int]) -> bool:
    """Whether this is the line "0 0", with which programming contests end a list of grids."""
    return len(indices) == 1 and bool(re.fullmatch(r"\s*+0[\s,;]++0[\s,;]*+", lines[indices[0]]))


def is_header(lines: Lines, indices: Sequence[int]) -> bool:
    """Whether the first of these lines is a header, and cannot be a row."""
    if not (header := Header.of(lines[indices[0]])):
        return False
    first, second = lines.cells(indices[0]), lines.cells(indices[:2][-1])
    looks_like_row = len(first) == len(second) and UNKNOWN not in map(lines.notation.code, first)
    if header.is_mine_file or not (looks_like_row or is_series(first)):
        return True
    # It could be either. So it is a header only if it is right, for one table or the first of many.
    is_right = header[:2] == (len(indices) - 1, len(second))
    if not is_right and attempt(read, lines, indices[0], indices[1:]) is None:
        return False
    # Any digits make a view, so ask whether a layout of mines could give them. Of the right headers
    # that are as wide as their rows, only "2 2" and "2 3 2" can be the open edge of a flat board.
    fits_layout = header[:3] in [(2, 2, None), (2, 3, 2)] or not lines.notation.is_flat
    if lines.notation.is_view and not (fits_layout or is_series(first) or "" in first):
        return True
    return attempt(table.read, lines, indices) is None  # With it as a row, is the table wrong?


def read(lines: Lines, at: int, below: Sequence[int]) -> list[Table]:
    """Read the table below the header in line `at`, and those below each further header."""
    tables = []
    while header := Header.of(lines[at]):
        rows, rest = below[: header.rows], below[header.rows :]
        rest = lines.from_first_row(rest[prose.count(lines, rest, header.cols) :])
        is_last = not rest or is_end_mark(lines, rest)
        if not (is_last or Header.of(lines[rest[0]])):
            # Rows are left over. Read them too, so that the error can say how many there are.
            rows, is_last = below, True
        tables.append(_table(lines, header, f"line {at + 1}", rows))
        if is_last:
            break
        at, below = rest[0], rest[1:]
    return tables


def _table(lines: Lines, header: Header, place: str, rows: Sequence[int]) -> Table:
    claim = f"{place} says height {header.rows} and width {header.cols}"
    if not rows:
        raise ValueError(f"truncated: {claim}, and no row follows")
    cells = table.read(lines, rows, has_size=True)
    if cells.shape != (header.rows, header.cols):
        raise ValueError(f"{claim}, and the rows below are {len(cells)}x{cells.shape[1]}")
    if not lines.notation.is_view and header.mines not in (None, mines := cells.sum()):
        raise ValueError(f"{place} says {header.mines} mines, and the rows have {mines}")
    return Table(cells, header.mines)


def open_mine_file(lines: Lines, must_be: bool) -> None:
    """Take a ``.mine`` file's symbols, and blank out its footer, unless that is rows."""
    start = int(lines.wordless[0]) if len(lines.wordless) else 0
    header = Header.of(lines[start])
    if not lines.notation.is_view and (must_be or (header and header.is_mine_file)):
        raise ValueError("a .mine file holds a position, not a mine grid: use `load_position`")
    if not (header and header.is_mine_file):
        if must_be:
            raise ValueError(f"line {start + 1} must be WIDTHxHEIGHTxMINES")
        return
    lines.notation = replace(lines.notation, usual=MINE_FILE)
    footer = [k for k in range(start + 1, len(lines)) if not lines.is_blank(k)][header.rows :]
    if footer and not any(_WIDTH_FIRST.match(lines[k].strip()) for k in footer):
        # Digits of another length may be a game's number. Other cells are a damaged row.
        is_number = len(cells := lines.cells(footer[0])) != header.cols and "".join(cells).isdigit()
        if is_number or not all(map(lines.notation.is_cell, cells)):
            lines[footer[0] :] = [""] * (len(lines) - footer[0])
