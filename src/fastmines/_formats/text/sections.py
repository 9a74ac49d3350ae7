"""Where one table of several ends, and the next begins."""

from ..symbols import Notation
from . import table, titles
from .headers import Header
from .lines import Lines


def cut(lines: Lines, notation: Notation) -> tuple[Lines, Lines]:
    """Cut a text after the rows that a header announces, or else at a blank line."""
    rows = titles.strip_top(lines, notation)
    if end := _announced_end(rows, notation):
        section, after = lines.split(end)
        # If more rows follow at once, the header is wrong, or is itself a row.
        is_followed = after and after.start == end and not is_end_mark(after)
        if not is_followed or _announced_end(titles.strip_top(after, notation), notation):
            return section, after
    return lines.split(rows.blank_line() or rows.end)


def is_end_mark(lines: Lines) -> bool:
    """Whether all that is left is the ``0 0`` with which programming contests end a list."""
    header = Header.of(lines)
    return header is not None and not any(header[:3]) and not lines.rest


def _announced_end(lines: Lines, notation: Notation) -> int | None:
    """If the first line is a header, return the offset at which its rows end."""
    header, rows = Header.of(lines), lines.rest
    if not (header and header.rows and rows):
        return None
    if header.may_be_row(lines, notation) and table.width_of(rows, notation) != header.cols:
        return None
    return rows.after(header.rows)
