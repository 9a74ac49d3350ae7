"""Where one table of several ends, and the next begins."""

import math
from collections import defaultdict
from typing import Any, NamedTuple

from numpy.typing import NDArray

from ..symbols import Notation
from . import table, titles
from .headers import Header
from .lines import Lines


class Run(NamedTuple):
    """Neighbouring tables that are unmarked: no title, header or labels say that one begins."""

    indices: range
    lines: Lines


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
    return header is not None and not any(header.numbers) and not lines.rest


def check_blank_lines(tables: list[NDArray[Any]], unmarked: list[Run]) -> None:
    """Refuse an unmarked table that may be the rest of the one before it. Some may be batches.

    That is so if they are equally wide, and tables of that width differ in height or are single
    rows. Only in a list of several widths with no marks at all is each blank line trusted.
    """
    heights: defaultdict[int, set[int]] = defaultdict(set)  # by width
    for cells in tables:
        heights[cells.shape[-1]].add(cells.shape[-2])
    if len(heights) > 1 and sum(len(run.indices) for run in unmarked) == len(tables) - 1:
        return
    doubtful = {width for width, found in heights.items() if len(found) > 1 or 1 in found}
    suspects = [
        (run, k)
        for run in unmarked
        for k in run.indices
        if (width := tables[k].shape[-1]) in doubtful and width == tables[k - 1].shape[-1]
    ]
    if suspects:
        uneven = ((run, k) for run, k in suspects if tables[k - 1].shape[-2] != tables[k].shape[-2])
        run, k = next(uneven, suspects[0])
        rows_above = sum(math.prod(cells.shape[:-1]) for cells in tables[run.indices.start : k])
        raise table.stray_blank_line(run.lines.row(rows_above).number - 1)


def _announced_end(lines: Lines, notation: Notation) -> int | None:
    """If the first line is a header, return the offset at which its rows end."""
    header, rows = Header.of(lines), lines.rest
    if not (header and header.rows and rows):
        return None
    if header.may_be_row(lines, notation) and table.width_of(rows, notation) != header.cols:
        return None
    return rows.after(header.rows)
