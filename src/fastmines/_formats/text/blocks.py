"""Text and CSV: where each table begins and ends. A line is passed around as its index, from 0."""

import re
from array import array
from collections.abc import Iterator, Sequence
from copy import copy
from itertools import groupby

import numpy as np

from ..._support.cells import HIDDEN
from ..symbols import IF_EMPTY, Cells, Notation, Table, attempt
from . import header, labels, prose, table
from .header import Header
from .lines import COMMENT, Lines, has_words

_DRAWN_ROW = re.compile("[ *xX1-8]++")  # mines and clues, with no symbol for zero
_TABULATE_RULE = re.compile(r"\s*+([-=])(?:  \1)++\s*+")
_MARKDOWN_RULE = re.compile(r"\s*+\|?(?: *+- *+\|)++(?: *+-)?\s*+")
_PART = re.compile(r"\s*+(?:columns?|rows?) \d", re.IGNORECASE)  # as above a block of a wide matrix
_NUMBERS = re.compile(r"\W*+\d++(?:[\Wx]++\d++){0,2}\W*+")


def read(text: list[str], notation: Notation, is_mine_file: bool) -> list[Table]:
    """Read each table in these lines. An error quotes the line that it names."""
    try:
        lines = Lines(text, notation)
        header.open_mine_file(lines, is_mine_file)
        return _tables(Lines(text, notation.extended({" ": 0})) if _is_drawing(lines) else lines)
    except ValueError as error:
        if not (place := re.match(r"(?:truncated: )?line (\d++)", str(error))):
            raise
        line, advice = text[int(place[1]) - 1], ""
        if has_words(line, notation) and not COMMENT.match(line):
            advice = "; if it is a title, begin it with '# '"
        elif _NUMBERS.fullmatch(line) and len(line) < np.median([*map(len, filter(None, text))]):
            advice = "; if it is a size, a count or a start cell, delete it"
        quote = line if len(line) <= 60 else f"{line[:57]}..."
        raise ValueError(f"{error}; the line is {quote!r}{advice}") from None


def _is_drawing(lines: Lines) -> bool:
    """Whether it is a grid with spaces for zeros. Separators would be alike in every row."""
    if lines.notation.is_view or " " in lines.notation.own:
        return False
    rows = {line for line in lines if _DRAWN_ROW.fullmatch(line) and not Header.of(line)}
    are_drawn = all(lines[k] in rows or Header.of(lines[k]) for k in lines.wordless)
    if not (are_drawn and " " in (drawn := "".join(rows)) and set("*xX") & set(drawn)):
        return False
    pattern, *others = {re.sub(r"\S", "*", row) for row in rows}
    if re.search("[1-8]", drawn):  # Clues will show if either reading is wrong.
        is_uneven = bool(others or re.search(r"\*\* ++\*|\* ++\*\*", pattern))
        return is_uneven and len({*map(len, rows)}) == 1
    if not others:
        doubt = 'two readings: the spaces may be cells; give symbols={" ": 0}, or remove them'
        raise ValueError(f"line {lines.index(min(rows)) + 1}: {doubt}")
    return True


def _tables(lines: Lines) -> list[Table]:
    """Read each paragraph as one table, or as a run of tables with headers."""
    tables: list[Table] = []
    paragraphs, had_header, last = iter(_paragraphs(lines)), False, 0
    for indices, has_title in paragraphs:
        rows = lines.from_first_row(indices)
        if not rows or (had_header and header.is_end_mark(lines, rows)):
            continue
        # A header that stands alone belongs to the next paragraph.
        below = next(paragraphs, None) if len(rows) == 1 and Header.of(lines[rows[0]]) else None
        if had_header := bool(below) or header.is_header(lines, rows):
            tables += header.read(lines, rows[0], below[0] if below else rows[1:])
            continue
        tables.append(Table(cells := _without_dashes(lines, indices)))
        # Equally wide parts may be one grid, and a lone line beside a grid may be none.
        (height, width), above = cells.shape, tables[-2:][0].cells.shape
        is_uneven, is_lone = height != above[0], 1 in (height, above[0])
        is_split = (is_uneven or is_lone) if width == above[1] else (is_uneven and is_lone)
        is_split &= not has_title and not _had_top(lines, rows, cells)
        if len(tables) > 1 and (is_split or lines.notation.is_view):
            raise ValueError(
                f"line {(last if above[0] == 1 else rows[0]) + 1}: a blank line makes 2 tables of "
                "what may be one board; remove it, or begin each of several grids with `rows cols`"
            )
        last = rows[0]
    return tables


def _had_top(lines: Lines, indices: Sequence[int], cells: Cells | None) -> bool:
    """Whether a table has fewer rows than the lines from which it was read."""
    return cells is not None and len(cells) < sum(not lines.is_empty_row(k) for k in indices)


def _without_dashes(lines: Lines, indices: Sequence[int]) -> Cells:
    """Read a table whose rules may be single dashes, which is also how a hidden row looks."""
    first, second, last = indices[0], indices[:2][-1], indices[-1]
    is_framed = _TABULATE_RULE.fullmatch(lines[first]) and lines[last] == lines[first]
    is_headed = _MARKDOWN_RULE.fullmatch(lines[second]) and not is_framed
    if len(indices) < 3 or first + 1 in lines.rules or not (is_framed or is_headed):
        return table.read(lines, indices)
    ruled = copy(lines)
    ruled.rules = {second} if is_headed else {first, last}
    rest = [k for k in indices if k not in ruled.rules]
    cells = attempt(table.read, ruled, rest) if is_headed else table.read(ruled, rest)
    if cells is None or (is_headed and not _had_top(lines, rest, cells)):
        return table.read(lines, indices)
    # They are rules if another symbol is hidden, or if one stands in the column of labels.
    symbols = {cell for k in rest for cell in lines.cells(k)}
    has_other = HIDDEN in cells and "-" not in symbols and ("." not in symbols or 0 in cells)
    has_side = is_headed and cells.shape[1] < len(lines.cells(second))
    if "-" in lines[min(ruled.rules)] and lines.notation.is_view and not (has_other or has_side):
        doubt = "two readings: these dashes may be hidden cells, or a table's rule"
        raise ValueError(f"line {min(ruled.rules) + 1}: {doubt}; {labels.ADVICE}")
    return cells


def _paragraphs(lines: Lines) -> list[tuple[Sequence[int], bool]]:
    """Return the paragraphs, or all of them as one if they are a CSV with blank lines in it."""
    if not (found := list(_without_prose(lines))):
        place = f"line {lines.typical_row(0) + 1}: " * any(map(str.strip, lines))
        raise ValueError(f"{place}it is empty, but for blank lines or prose, and has no rows")
    if not any(lines.from_first_row(indices) for indices, _ in found):
        raise ValueError(f"it is empty in every cell; {IF_EMPTY}")
    if lines.separator in "| " or len(found) == 1 or any(has_title for _, has_title in found[1:]):
        return found
    joined = np.concatenate([indices for indices, _ in found]).data  # A memoryview slices cheaply.
    # Python's csv writes CR CR LF on Windows, which many programs read as double spacing.
    if len(joined) == len(found) or _had_top(lines, joined, attempt(table.read, lines, joined)):
        return [(joined, False)]
    return found


def _without_prose(lines: Lines) -> Iterator[tuple[Sequence[int], bool]]:
    """Yield the lines between two blank ones, less rules and prose, and whether prose is above."""
    has_title, strays, is_first = False, [], True
    for is_blank, group in groupby(range(len(lines)), lines.is_blank):
        if is_blank or not (part := array("q", (k for k in group if k not in lines.rules))):
            continue
        width = len(lines.cells(lines.typical_row(part[0])))
        above = prose.count(lines, part, width)
        rows = part[above : len(part) - prose.count(lines, part[above:][::-1], width)]
        has_title |= above > 0
        # A line that is not the title of the next block may say how that joins the last.
        titles = (k for k in part[:above] if not lines[k].lstrip().startswith("#"))
        strays += [k for k in titles if not rows or _PART.match(lines[k])]
        if not rows:
            continue
        if strays and not is_first:
            raise ValueError(f"line {strays[0] + 1}: it parts blocks that may be one board")
        steps = np.diff(rows)  # Rules stand below the first line, or below every one.
        if (steps[1:] > 1).any() and not (steps[len(steps) > 2 :] == 2).all():
            line = rows[1 + int((steps[1:] > 1).argmax())] + 2
            raise ValueError(f"line {line}: a rule may stand within a board, or between two")
        yield rows, has_title
        has_title, strays, is_first = False, [], False
