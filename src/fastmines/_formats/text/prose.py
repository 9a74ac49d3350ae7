"""Which lines are titles, comments and sentences. One that could be a row or labels is not."""

import re
from collections.abc import Sequence

from .lines import COMMENT, Lines, has_words

_LABEL = re.compile(r"[A-Za-z]|\w*\d")


def count(lines: Lines, indices: Sequence[int], width: int) -> int:
    """Count the lines up to the last one of prose that comes before any row of this width."""
    found = 0
    for seen, k in enumerate(indices, 1):
        if _is_prose(lines, k, width):
            found = seen
        elif not lines.is_empty_row(k):
            break
    return found


def _is_prose(lines: Lines, k: int, width: int) -> bool:
    is_cell, is_comment = lines.notation.is_cell, COMMENT.match(lines[k])
    is_worded = has_words(lines[k], lines.notation)
    if not (is_comment or is_worded):
        return False
    # A spreadsheet pads a title with empty cells, as in "My board,,".
    cells = [cell for cell in lines.cells(k) if cell or "" in lines.notation.own]
    if not is_comment:
        return not (_may_be_row(lines, k, cells, width) or _may_be_labels(lines, k, cells, width))
    # In a view # is a cell, so "# 1 0" may be a row, and "# 1 0 top" one with a note.
    if lines.separator != " ":
        is_row = len(cells) == width > 1 if lines.separator else all(map(is_cell, cells))
        return not (is_row and cells[0] == "#")
    if is_worded:
        return not all(map(is_cell, cells[: max(width, 2)])) or cells[2:3] == ["x"]
    return len(cells) != width and not (is_cell("#") and any(map(is_cell, cells[1:])))


def _may_be_row(lines: Lines, k: int, cells: list[str], width: int) -> bool:
    """It starts or ends like a row, is half cells, or is a row's length and no phrase."""
    line, is_cell = lines[k].strip(), lines.notation.is_cell
    if re.fullmatch(r"(?:\d++\. |[^\W\d]{2}).* [^\W\d]{2,}+[.!?:]", line):
        return False  # It is a sentence, perhaps in a numbered list.
    has_cells = len(cells) > width > 1 and all(map(is_cell, cells[-width:]))
    if lines.separator:  # "3 mines" and "9 x 9 board" are titles, but "0 1 oops" is not.
        start = cells[: 2 if lines.separator == " " else 1]
        short = sum(is_cell(cell) or bool(_LABEL.fullmatch(cell)) for cell in cells)
        has_cells |= all(map(is_cell, start)) and start[1:] != ["x"]
        has_cells |= 2 * short >= max(width, len(cells) + (len(cells) > width))
    else:
        has_cells |= 2 * sum(map(is_cell, first := line.split()[0])) >= max(len(first), width)
    is_phrase = " " in line and (len(set(cells)) == len(cells) or not lines.separator)
    return has_cells or (len(cells) == width and not is_phrase)


def _may_be_labels(lines: Lines, k: int, names: list[str], width: int) -> bool:
    """It has a name for each column, or for all but the first, and is not written as a title is."""
    line = lines[k].rstrip()
    if not lines.separator or len(names) not in (width - 1, width) or len(names) < 2:
        return False
    if lines.separator != " ":  # A title has a space after each comma, where the rows have none.
        is_title = ", " in line and ", " not in lines[lines.typical_row(k)]
        return not is_title and (len(names) == width or all(name[:1].isalpha() for name in names))
    is_aligned = "  " in line.lstrip() or line.startswith('"')  # as by pandas, or quoted as by R
    is_one_case = len(names) == width and (line.islower() or line.istitle())
    return all(map(str.isalnum, "".join(names).replace("_", ""))) and (is_aligned or is_one_case)
