"""Labels of rows and columns, which are a series. Rows may have plain names instead.

The `top` is a table's first line, the `side` its first column, and the `corner` is in both. An edge
that looks like labels comes off if it cannot be cells. If it can be, there are two readings.
"""

import re
from collections.abc import Sequence

from .._support.cells import MINE
from .._support.checks import brief_repr
from .._support.topology import PLANE, is_square_plane
from .lines import Lines
from .symbols import MISSING, UNKNOWN, Cells, Notation

ADVICE = "keep only the cells, below a line `rows cols` and a blank line"
_NUMBERED = re.compile(r"(?![-+.])(\D*+)([0-9]{1,9}(?:[.,][0-9]++)?(?:[eE]\+[0-9]{1,2})?)(\D*+)")
_NEVER_SAVED = re.compile(r'[;"]|\S  ++\S|^ ++\S++$', re.MULTILINE)  # such as aligned columns
_FLOAT_OR_BOOL = re.compile(r"[+-]?[0-9][.,e]|true|false", re.IGNORECASE)


def find(lines: Lines, indices: Sequence[int], cells: Cells) -> tuple[bool, bool]:
    """Return whether the first of these lines is labels, and whether their first column is."""
    if has_corner := _has_corner(cells, lines.notation):
        top, side = list(cells[0, 1:]), list(cells[1:, 0])
    elif lines.has_margin(indices[-1]):
        top, side = [], list(cells[:, 0])
    else:
        top, side = (_edge(lines, indices[0], each) for each in (cells, cells.T))
    if top and side and not has_corner:
        raise ValueError(
            f"line {indices[0] + 1}: two readings: either edge may be labels; {ADVICE}"
        )
    for labels, of in ((top, "columns"), ([] if _are_names(side) else side, "rows")):
        if (at := _odd_one(labels)) is not None:
            raise ValueError(
                f"line {indices[(at + has_corner) * (of == 'rows')] + 1}: {brief_repr(labels[at])} "
                f"does not fit: labels of {of} must run 0, 1, 2 or V1, V2, V3 or A, B, C, and so on"
            )
    return bool(top), bool(side)


def check_edges(cells: Cells, notation: Notation, last: int) -> None:
    """Refuse a view that still has labels on some edge, such as below it or to its right."""
    is_flat = is_square_plane(notation.topology or PLANE)
    for edge in map(
        list, (cells[-1], cells[:, -1], cells[0], cells[:, 0]) * (min(cells.shape) > 1)
    ):
        is_sure = is_series(edge) and (is_flat or len(edge) > 3)
        if is_sure or (is_flat and all(map(notation.is_cell, edge)) and are_likely(edge, notation)):
            raise ValueError(f"line {last + 1}: {brief_repr(edge)} at an edge are labels; {ADVICE}")


def _edge(lines: Lines, k: int, cells: Cells) -> list[str]:
    """Return the first row if it is labels, and nothing if it is cells. Refuse a doubt."""
    top, notation, symbols = list(cells[0]), lines.notation, set(cells.flat)
    is_lone_name = len(top) == 1 and not notation.is_cell(top[0])  # It could be a damaged cell.
    is_likely = are_likely(top, notation) or (top == ["1"] and k + 1 in lines.rules)
    if len(cells) == 1 or is_lone_name or not is_likely:
        return []
    # Is it as `save` and `render` write rows: single characters, plainly separated?
    is_foreign = k + 1 in lines.rules or _NEVER_SAVED.search("\n".join(lines[k : k + 2]))
    is_plain = not is_foreign and all(len(symbol) == 1 for symbol in symbols)
    if _may_be_cells(top, cells[1:], notation):
        is_common = len(top) <= 2 and _are_floats(cells)
        is_drawn = lines.separator == " " and len(top) <= 3  # as an edge of hexagons can be
        is_common |= is_plain and (
            is_drawn or len(top) + notation.is_view <= 2 or not is_series(top)
        )
        if is_common or UNKNOWN in map(notation.code, symbols):  # That fault says more.
            return []
    elif not (is_plain and top in (["0", "1"], ["1", "2"])):  # Those may be mistyped cells.
        return top
    raise ValueError(
        f"line {k + 1}: two readings: {brief_repr(top)} may be cells or labels; {ADVICE}"
    )


def is_series(labels: list[str]) -> bool:
    """Recognize 0, 1, 2 and V1, V2, V3 and A, B, C. A lone 1 is not one."""
    return labels not in ([], ["1"]) and _odd_one(labels) is None


def are_likely(labels: list[str], notation: Notation) -> bool:
    """Recognize a series, and what was meant as one: names, or numbers, that all differ."""
    if len(set(labels)) < len(labels) or "" in labels or is_series(labels):
        return is_series(labels)
    if strange := sum(not (notation.is_cell(each) or each.upper() in MISSING) for each in labels):
        return 2 * strange > len(labels) or (len(labels) > 2 and is_series(labels[:2]))
    are_clues = all(0 <= notation.code(each) < MINE for each in labels)
    return notation.is_view and len(labels) > 2 and are_clues


def _has_corner(cells: Cells, notation: Notation) -> bool:
    """Whether the first line is labels, but for its first cell, which is then above the side."""
    (corner, *top), side, rest = cells[0], list(cells[1:, 0]), cells[1:, 1:]
    corner, (stem, number) = corner.strip(), _parse(corner)
    if not rest.size or is_series([corner, *side]):
        return False
    if stem is not None and stem == _parse(top[0])[0] and number <= len(cells[0]):
        return False  # In "V1,V2,V3" it names a column.
    is_top_sure, is_side_sure = (
        are_likely(each, notation) and not _may_be_cells(each, rest, notation)
        for each in (top, side)
    )
    if not corner:
        return is_top_sure or is_side_sure or (is_series(top) and are_likely(side, notation))
    if notation.is_cell(corner):  # as in "# 0 1 2", but not in "- 1 2"
        return len(top) > 2 and is_top_sure and is_series(top) and is_series(side)
    return is_top_sure or (is_series(top) and are_likely(side, notation))


def _may_be_cells(labels: list[str], rest: Cells, notation: Notation) -> bool:
    """Whether what looks like labels could be cells, beside the rest of the table.

    No layout of mines gives a flat board an open edge whose numbers all differ. That leaves other
    topologies, a lone 0 and the 0, 1 of a mine grid, unless they are integers beside floats.
    """
    if not all(map(notation.is_cell, labels)) or (labels[0].isdigit() and _are_floats(rest)):
        return False
    has_clues = notation.is_view or any(1 < notation.code(cell) <= MINE for cell in set(rest.flat))
    may_differ = not is_square_plane(notation.topology or PLANE) if has_clues else len(labels) == 2
    return may_differ or len(labels) == 1 or labels[-1] in notation.own


def _are_floats(cells: Cells) -> bool:
    """Whether all the cells that have a value are written as floats or bools."""
    symbols = {cell for cell in set(cells.flat) if cell.upper() not in ("", *MISSING)}
    return bool(symbols) and all(map(_FLOAT_OR_BOOL.match, symbols))


def _are_names(labels: list[str]) -> bool:
    are_words = all(re.fullmatch(r"[^\W\d]\D++", label) for label in labels)
    return are_words and len(set(labels)) == len(labels)


def _odd_one(labels: list[str]) -> int | None:
    """Find the first label that breaks a series from 0, 1 or A."""
    stem, first = _parse(labels[0] if labels else "")
    return next((k for k, at in enumerate(labels) if _parse(at) != (stem, min(first, 1) + k)), None)


def _parse(label: str) -> tuple[object, float]:
    """Return a label's stem and number. Letters count as in a spreadsheet: A is 1, and AA is 27."""
    if re.fullmatch("[A-Z]{1,2}|[a-z]{1,2}", label):
        return label.isupper(), sum(ord(c) % 32 * 26**k for k, c in enumerate(reversed(label)))
    found = _NUMBERED.fullmatch(label)
    return (found.group(1, 3), float(found[2].replace(",", "."))) if found else (None, 2)
