"""Labels of rows and columns, which are a series. Rows may have plain names instead.

The `top` is a table's first line, the `side` its first column, and the `corner` is in both. An edge
that looks like labels comes off if it cannot be cells. If it can be, there are two readings.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..._support.cells import MINE
from ..._support.checks import brief_repr
from ..symbols import MISSING, UNKNOWN, Cells, Notation
from .lines import Lines

ADVICE = "keep only the cells, below a line `rows cols` and a blank line"
_DOUBT = "line {}: two readings: {} may be cells or labels; " + ADVICE
_NUMBERED = re.compile(r"(?![-+.])(\D*+)([0-9]{1,9}(?:[.,][0-9]++)?(?:[eE]\+[0-9]{1,2})?)(\D*+)")
_NEVER_SAVED = re.compile(r'[;"]|\S  ++\S|^ ++\S++$', re.MULTILINE)  # such as aligned columns
_FLOAT_OR_BOOL = re.compile(r"[+-]?[0-9][.,e]|true|false", re.IGNORECASE)


def find(lines: Lines, indices: Sequence[int], cells: Cells) -> tuple[bool, bool]:
    """Return whether the first of these lines is labels, and whether their first column is."""
    if has_corner := _has_corner(cells, lines.notation):
        top, side = list(cells[0, 1:]), list(cells[1:, 0])
    elif lines.is_spaced(last := indices[-1]) and lines.fields(last)[0] == cells[-1, 0]:
        top, side = [], list(cells[:, 0])  # A bar sets it apart, as in "0 | 1 - -".
    else:
        top, side = (_edge(lines, indices[0], each) for each in (cells, cells.T))
    may_be_row = has_corner and _are_names([cells[0, 0], *side]) and top == ["0", "1"]
    if may_be_row or (top and side and not has_corner):
        raise ValueError(_DOUBT.format(indices[0] + 1, brief_repr(top)))
    for labels, of in ((top, "columns"), ([] if _are_names(side) else side, "rows")):
        if (at := _odd_one(labels)) is not None:
            raise ValueError(
                f"line {indices[(at + has_corner) * (of == 'rows')] + 1}: {brief_repr(labels[at])} "
                f"does not fit: labels of {of} must run 0, 1, 2 or V1, V2, V3 or A, B, C, and so on"
            )
    return bool(top), bool(side)


def check_edges(cells: Cells, notation: Notation, last: int) -> None:
    """Refuse a view that still has labels on some edge, such as below it or to its right."""
    is_flat, edges = notation.is_flat, (cells[-1], cells[:, -1], cells[0], cells[:, 0])
    for edge in map(list, edges if min(cells.shape) > 1 else ()):
        is_sure = is_series(edge) and (is_flat or len(edge) > 3)
        if is_sure or (is_flat and all(map(notation.is_cell, edge)) and are_likely(edge, notation)):
            raise ValueError(f"line {last + 1}: {brief_repr(edge)} at an edge are labels; {ADVICE}")


def _edge(lines: Lines, k: int, cells: Cells) -> list[str]:
    """Return the first row if it is labels, and nothing if it is cells. Refuse a doubt."""
    top, notation, is_ruled = list(cells[0]), lines.notation, k + 1 in lines.rules
    is_likely = are_likely(top, notation) or (top == ["1"] and is_ruled)
    if len(cells) == 1 or not is_likely or (len(top) == 1 and not notation.is_cell(top[0])):
        return []  # A lone name could be a damaged cell.
    # Is it as `save` and `render` write rows: single characters, plainly separated?
    is_foreign = is_ruled or _NEVER_SAVED.search("\n".join(lines[k : k + 2]))
    is_plain = not is_foreign and {*map(len, set(cells.flat))} == {1}
    if _may_be_cells(top, cells[1:], notation):
        most = 3 if lines.separator == " " else 2 - notation.is_view  # Hexagons can count to 2.
        is_common = is_plain and (len(top) <= most or not is_series(top))
        is_damaged = UNKNOWN in notation.encode(cells)  # That fault says more.
        if is_common or is_damaged or (len(top) <= 2 and _are_floats(cells)):
            return []
    elif not (is_plain and top in (["0", "1"], ["1", "2"])):  # Those may be mistyped cells.
        return top
    raise ValueError(_DOUBT.format(k + 1, brief_repr(top)))


def is_series(labels: list[str]) -> bool:
    """Recognize 0, 1, 2 and V1, V2, V3 and A, B, C. A lone 1 is not one."""
    return labels not in ([], ["1"]) and _odd_one(labels) is None


def are_likely(labels: list[str], notation: Notation) -> bool:
    """Recognize a series, and what was meant as one: names, or numbers, that all differ."""
    if (is_repeated := len({*labels} - {""}) < len(labels)) or is_series(labels):
        return not is_repeated
    codes = [notation.code(each) for each in labels if each.upper() not in MISSING]
    are_numbers = len(labels) > 2 and all(0 <= code < MINE or code == UNKNOWN for code in codes)
    if strange := codes.count(UNKNOWN):
        has_series = is_series(labels[:2]) or (len(labels) > 3 and is_series(labels[1:]))
        return (are_numbers and has_series) or 2 * strange > len(labels)
    return notation.is_view and are_numbers and len(codes) == len(labels)


def _has_corner(cells: Cells, notation: Notation) -> bool:
    """Whether the first line is labels, but for its first cell, which is then above the side."""
    (corner, *top), side, rest = cells[0], list(cells[1:, 0]), cells[1:, 1:]
    stem, number = _parse(corner := corner.strip())
    is_label = isinstance(stem, tuple) or (stem is not None and number <= max(cells.shape))
    if not rest.size or (is_label and stem in (_parse(top[0])[0], _parse(side[0])[0])):
        return False  # In "V1,V2,V3" it is one of the labels.
    is_top_sure, is_side_sure = (
        are_likely(each, notation) and not _may_be_cells(each, rest, notation)
        for each in (top, side)
    )
    if corner and notation.is_cell(corner):  # as in "# 0 1 2", but not in "- 1 2"
        return len(top) > 2 and is_top_sure and is_series(top) and is_series(side)
    are_both = is_series(top) and are_likely(side, notation)
    return are_both or is_top_sure or (is_side_sure and not corner)


def _may_be_cells(labels: list[str], rest: Cells, notation: Notation) -> bool:
    """Whether what looks like labels could be cells, beside the rest of the table.

    No layout of mines gives a flat board an open edge whose numbers all differ. That leaves other
    topologies, a lone 0 and the 0, 1 of a mine grid, unless they are integers beside floats.
    """
    if not all(map(notation.is_cell, labels)) or (labels[0].isdigit() and _are_floats(rest)):
        return False
    has_clues = notation.is_view or any(1 < notation.code(cell) <= MINE for cell in set(rest.flat))
    may_differ = not notation.is_flat if has_clues else len(labels) == 2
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
    (stem, first), (second, _), (third, _) = map(_parse, [*labels[:3], "", "", ""][:3])
    stem, first = second if labels[2:3] and second == third else stem, min(first, 1)
    return next((k for k, each in enumerate(labels) if _parse(each) != (stem, first + k)), None)


@lru_cache(maxsize=256)
def _parse(label: str) -> tuple[object, float]:
    """Return a label's stem and number. Letters count as in a spreadsheet: A is 1, and AA is 27."""
    if re.fullmatch("[A-Z]{1,2}|[a-z]{1,2}", label):
        return label.isupper(), sum(ord(c) % 32 * 26**k for k, c in enumerate(reversed(label)))
    found = _NUMBERED.fullmatch(label)
    return (found.group(1, 3), float(found[2].replace(",", "."))) if found else (None, 2)
