"""Labels of rows and columns, as pandas and R write them. They come off if they cannot be cells."""

import re
from typing import NamedTuple

from .._support.cells import MINE
from .symbols import MISSING, Cells, Notation

_FIRST_OF_SERIES = re.compile(r"([^\W\d]\D*+|)([01])")  # a prefix, such as the V of V1, and a start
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
    if labels and (first := _FIRST_OF_SERIES.fullmatch(labels[0])):
        prefix, start = first[1], int(first[2])
        is_counting = all(label == f"{prefix}{k}" for k, label in enumerate(labels, start))
        return is_counting and labels != ["1"]
    are_letters = len(labels) > 1 and all(len(label) == 1 and label.isalpha() for label in labels)
    return are_letters and len({ord(label) - k for k, label in enumerate(labels)}) == 1


def look_like_labels(labels: list[str], notation: Notation) -> bool:
    """Recognize a series, or names that all differ and are not cells."""
    return is_series(labels) or (
        all(label[:1].isalpha() and label.upper() not in MISSING for label in labels)
        and any(len(label) > 1 for label in labels)
        and not any(notation.is_cell(label) for label in labels if len(label) > 1)
        and len(set(labels)) == len(labels)
    )


def find(cells: Cells, notation: Notation, is_ours: bool) -> Labels:
    """Find a table's labels. `is_ours` says that `save` or `render` could have written it."""
    return _on_both_edges(cells, notation) or _on_one_edge(cells, notation, is_ours)


def _on_both_edges(cells: Cells, notation: Notation) -> Labels | None:
    """Look for labels above and beside the cells, with a corner that is empty or a name."""
    (corner, *top), side, rest = cells[0], list(cells[1:, 0]), cells[1:, 1:]
    if not rest.size or is_series([corner, *top]):
        return None
    is_top_sure = is_series(top) and not _may_be_cells(top, rest, notation)
    is_side_sure = is_series(side) and not _may_be_cells(side, rest, notation)
    has_top = look_like_labels(top, notation) or look_like_labels([corner, *top], notation)
    has_side = look_like_labels(side, notation)
    if not corner:
        # Beside an empty corner, even a lone letter or a lone 1 is a label.
        has_top |= all(name.isalpha() and not notation.is_cell(name) for name in top)
        has_top |= is_side_sure and top == ["1"]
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


def _on_one_edge(cells: Cells, notation: Notation, is_ours: bool) -> Labels:
    """Look for labels above the cells, or else beside them."""

    def labels_of(table: Cells) -> list[str]:
        first = list(table[0])
        is_lone_name = len(first) == 1 and first != ["0"]  # It could be a damaged cell.
        is_found = len(table) > 1 and not is_lone_name and look_like_labels(first, notation)
        return first if is_found else []

    top, side = labels_of(cells), labels_of(cells.T)
    if not (top or side):
        return Labels()
    # Cells can count for two steps at most, so if both edges count, the longer is the labels.
    found = Labels(above=len(top) >= len(side), beside=len(top) < len(side))
    doubt = f"the first {'line' if found.above else 'column'} may be cells or labels"
    is_top_sure = top and not _may_be_cells(top, cells[1:], notation)
    is_side_sure = side and not _may_be_cells(side, cells[:, 1:], notation)
    if not (is_top_sure or is_side_sure):
        return Labels() if is_ours else found._replace(doubt=doubt)
    if len(top) == len(side):
        return found._replace(doubt="either the first line or the first column may be labels")
    is_slip = is_ours and (top if found.above else side) in (["0", "1"], ["1", "2"])
    return found._replace(doubt=doubt) if is_slip else found  # Two wrong digits are easily typed.


def _may_be_cells(labels: list[str], rest: Cells, notation: Notation) -> bool:
    """Whether what looks like labels could be cells, beside the rest of the table.

    No flat board or view has an open edge 0, 1 or 0, 1, 2 or 1, 2, 3: no layout of mines gives
    those numbers. That leaves other shapes, a lone 0, and the 0, 1 of a mine grid, unless the rest
    has another type.
    """
    symbols = {cell for cell in set(rest.flat) if cell and cell.upper() not in MISSING}
    has_clues = notation.is_view or any(1 < notation.code(cell) <= MINE for cell in symbols)
    may_be_clues = has_clues and not notation.has_flat_edges and labels[-1] in list("12345678")
    if may_be_clues or labels == ["0"] or (labels == ["0", "1"] and not has_clues):
        return not (symbols and all(map(_FLOAT_OR_BOOL.match, symbols)))
    return labels[-1] in notation.own
