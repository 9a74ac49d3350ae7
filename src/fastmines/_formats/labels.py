"""Rule 3: labels of rows and columns, as pandas and R write them.

The `top` is a table's first line, the `side` its first column, and the `corner` is in both. An edge
that looks like labels comes off if it cannot be cells. If it can be, there are two readings.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from .._support.cells import MINE
from .lines import Lines
from .symbols import MISSING, Cells, Notation

_FIRST_OF_SERIES = re.compile(r"([^\W\d]\D*+|)([01])")  # a prefix, such as the V of V1, and a start
_FLOAT = re.compile(r"[0-9]++[.,][0-9]++(?:e\+[0-9]++)?")
_FLOAT_OR_BOOL = re.compile(r"[+-]?[0-9][.,e]|true|false", re.IGNORECASE)


class Labels(NamedTuple):
    """Whether a table's first line is labels, and whether its first column is."""

    above: bool = False
    beside: bool = False
    doubt: str = ""  # If they could also be cells, this names the two readings.

    @property
    def on_any_edge(self) -> bool:
        return self.above or self.beside

    @property
    def on_both_edges(self) -> bool:
        return self.above and self.beside


def is_series(labels: list[str]) -> bool:
    """Recognize 0, 1, 2 and V1, V2, V3 and A, B, C. A lone 1 or a lone letter is not one."""
    if len(labels) > 2 and (number := _as_float(labels[0])) in (0, 1):  # 0.0, 1.0 alone are cells.
        return all(_as_float(label) == number + k for k, label in enumerate(labels))
    if labels and (first := _FIRST_OF_SERIES.fullmatch(labels[0])):
        prefix, start = first[1], int(first[2])
        is_counting = all(label == f"{prefix}{k}" for k, label in enumerate(labels, start))
        return is_counting and labels != ["1"]
    are_letters = len(labels) > 1 and all(len(label) == 1 and label.isalpha() for label in labels)
    return are_letters and len({ord(label) - k for k, label in enumerate(labels)}) == 1


def _as_float(label: str) -> float:
    """Return the value of a label that is written as a float, and NaN for any other."""
    return float(label.replace(",", ".")) if _FLOAT.fullmatch(label) else math.nan


def _look_like_labels(labels: list[str], notation: Notation) -> bool:
    """Recognize a series, or names that all differ and are not cells."""
    return is_series(labels) or (
        all(label[:1].isalpha() and label.upper() not in MISSING for label in labels)
        and any(len(label) > 1 for label in labels)
        and not any(notation.is_cell(label) for label in labels if len(label) > 1)
        and len(set(labels)) == len(labels)
    )


def names_columns(lines: Lines, k: int) -> bool:
    """Whether line `k`, which passes for a title, is really the names of the columns below it."""
    names, row = (list(filter(None, lines.cells(each))) for each in (k, k + 1))
    if not (lines.separator and names and _look_like_labels(names, lines.notation)):
        return False
    # In "V1 V2" and in "row a b", a series gives them away.
    if any(len(series) > 1 and is_series(series) for series in (names, names[1:])):
        return True
    if lines.separator == " ":  # R quotes the names, and pandas indents them past the index.
        is_indented = lines.indent(k) > lines.indent(k + 1)
        return lines[k].startswith('"') or (is_indented and len(names) == len(row) - 1)
    # A title fills only its first cell, or has a space after each comma where the rows have none.
    is_title = not any(lines.cells(k)[1:]) or (", " in lines[k] and ", " not in lines[k + 1])
    return len(names) >= len(row) - 1 and not is_title


def lacks_corner(lines: Lines, indices: Sequence[int], rows: list[list[str]]) -> bool:
    """Whether the first line labels the columns, with nothing above the labels of the rows."""
    if len(rows) == 1 or not all(rows):
        return False
    top, side = rows[0], [row[0] for row in rows[1:]]
    if not (_look_like_labels(top, lines.notation) and _look_like_labels(side, lines.notation)):
        return False
    if lines.separator == " " and lines.indent(indices[0]) > lines.indent(indices[1]):
        return True  # The corner is spaces, as pandas prints it.
    # R leaves the corner out. A first row that has lost a cell is short too, and 0, 1 may be cells.
    may_be_cells = side in (["0"], ["0", "1"]) and (top == ["0", "1"] or not is_series(top))
    return 1 < len(top) == len(rows[1]) - 1 and not may_be_cells


def find(cells: Cells, notation: Notation, is_as_saved: bool) -> Labels:
    """Find a table's labels. `is_as_saved` says that `save` or `render` writes such rows."""
    return _on_both_edges(cells, notation) or _on_one_edge(cells, notation, is_as_saved)


def _on_both_edges(cells: Cells, notation: Notation) -> Labels | None:
    """Look for labels above and beside the cells, with a corner that is empty or a name."""
    (corner, *top), side, rest = cells[0], list(cells[1:, 0]), cells[1:, 1:]
    if not rest.size or is_series([corner, *top]):  # In "V1,V2,V3" the corner names a column.
        return None
    has_top = _look_like_labels(top, notation) or _look_like_labels([corner, *top], notation)
    has_side = _look_like_labels(side, notation)
    is_top_sure = is_series(top) and not _may_be_cells(top, rest, notation)
    is_side_sure = is_series(side) and not _may_be_cells(side, rest, notation)
    if not corner:
        # An empty corner vouches even for a lone letter, and for the 1 that R gives a single row.
        has_top |= all(name.isalpha() and not notation.is_cell(name) for name in top)
        has_side |= is_top_sure and side == ["1"]
        if has_top and has_side:
            return Labels(above=True, beside=True)
        if is_top_sure:
            raise ValueError("below these labels, the first column must name or count the rows")
        if is_side_sure:
            raise ValueError("above the rows' labels, this line must name or count the columns")
    elif has_top and has_side and not notation.is_cell(corner):
        # The corner is a name, either of the rows' labels or of a column of cells.
        is_sure = is_top_sure or not _may_be_cells(side, rest, notation)
        return Labels(True, True, "" if is_sure else "the first column may be cells or labels")
    return None


def _on_one_edge(cells: Cells, notation: Notation, is_as_saved: bool) -> Labels:
    """Look for labels above the cells, or else beside them."""
    top, side = _top_if_like_labels(cells, notation), _top_if_like_labels(cells.T, notation)
    if not (top or side):
        return Labels()
    # Cells can count no further than 0, 1. So if both edges count, the longer one is the labels.
    is_above = len(top) >= len(side)
    doubt = f"the first {'line' if is_above else 'column'} may be cells or labels"
    is_top_sure = top and not _may_be_cells(top, cells[1:], notation)
    is_side_sure = side and not _may_be_cells(side, cells[:, 1:], notation)
    if not (is_top_sure or is_side_sure):
        return Labels() if is_as_saved else Labels(is_above, not is_above, doubt)
    if len(top) == len(side):
        return Labels(above=True, doubt="either the first line or the first column may be labels")
    # The first column of the view "0 1 -" above "1 2 -" fits no layout, but may just be mistyped.
    may_be_typo = is_as_saved and (top if is_above else side) in (["0", "1"], ["1", "2"])
    return Labels(is_above, not is_above, doubt if may_be_typo else "")


def _top_if_like_labels(cells: Cells, notation: Notation) -> list[str]:
    top = list(cells[0])
    is_lone_name = len(top) == 1 and top != ["0"]  # It could be a damaged cell.
    return top if len(cells) > 1 and not is_lone_name and _look_like_labels(top, notation) else []


def _may_be_cells(labels: list[str], rest: Cells, notation: Notation) -> bool:
    """Whether what looks like labels could be cells, beside the rest of the table.

    No flat board or view has an open edge 0, 1 or 0, 1, 2 or 1, 2, 3: no layout of mines gives
    those numbers. That leaves other shapes, a lone 0, and the 0, 1 of a mine grid, unless the rest
    has another type.
    """
    symbols = {cell for cell in set(rest.flat) if cell and cell.upper() not in MISSING}
    has_clues = notation.is_view or any(1 < notation.code(cell) <= MINE for cell in symbols)
    clues_may_count = has_clues and not notation.has_flat_edges
    if clues_may_count and _as_float(labels[-1]) < MINE:  # Floats are no sign of labels.
        return True
    may_be_clues = clues_may_count and labels[-1] in list("12345678")
    if may_be_clues or labels == ["0"] or (labels == ["0", "1"] and not has_clues):
        return not (symbols and all(map(_FLOAT_OR_BOOL.match, symbols)))
    return labels[-1] in notation.own  # The user's symbols, such as A and B, may form a series too.
