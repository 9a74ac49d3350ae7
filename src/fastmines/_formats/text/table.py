"""The rows of one table: make them a rectangle, take off labels and padding, and read the rest."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..._support.cells import HIDDEN, Mask
from ..._support.checks import brief_repr
from ..symbols import DOT, EMPTY, Cells, attempt
from . import labels, spacing
from .lines import Lines

_DECIMAL = re.compile(r' *+(?:-?[0-9],0|"")? *+')  # a line of one cell, as "1,0" is, or of none


def read(lines: Lines, indices: Sequence[int], has_size: bool = False) -> Cells:
    """Return the grid or the view in these lines. Below a line with its size, it has no labels."""
    notation, every = lines.notation, _rectangle(lines, indices, has_size)
    codes = notation.encode(every)

    def without_labels(rows: slice, cols: slice) -> tuple[bool, bool, slice, slice]:
        part = every[rows, cols]
        top, side = (False, False) if has_size else labels.find(lines, indices[rows], part)
        return top, side, slice(rows.start + top, rows.stop), slice(cols.start + side, cols.stop)

    # Empty edges are padding if they lie outside labels, or cannot be cells that were left blank.
    spans, whole = [_span((codes != EMPTY).any(axis)) for axis in (1, 0)], [slice(0, None)] * 2
    top, side, rows, cols = attempt(without_labels, *spans) or without_labels(*whole)
    if EMPTY in codes and not (top and side and codes[rows, cols].size > 1):
        found, inner = without_labels(*whole), codes[rows, cols]
        blanks = notation.unwritten(codes[found[2:]] if any(found[:2]) else inner)
        if EMPTY in inner or notation.can_fill(codes[found[2:]], blanks):
            top, side, rows, cols = found
    cells, codes, own = every[rows, cols], codes[rows, cols], indices[rows]
    # Under its labels, pandas leaves hidden cells empty. So they are hidden if nothing else is.
    may_fill = (top or side) and HIDDEN in notation.unwritten(codes)
    filled = np.where((codes == EMPTY) & may_fill, np.int8(DOT), codes)
    if notation.is_view and not has_size:
        labels.check_edges(cells, notation, own[-1])
    result = notation.interpret(
        filled, lambda r, c: (f"line {own[r] + 1}, cell {cols.start + c + 1}", cells[r, c])
    )
    spacing.check_stagger(lines, own, every[rows, cols.start - side : cols.stop], side)
    doubt = "" if has_size or top or side else _other_split(lines, indices)
    if not (has_size or (top and side)) and spacing.may_be_cells(lines, own, codes, side):
        doubt = "extra spaces or bars may be empty cells; part the cells by commas alone"
    if doubt:
        raise ValueError(f"line {own[0] + 1}: two readings: {doubt}, or {labels.ADVICE}")
    return result


def _rectangle(lines: Lines, indices: Sequence[int], has_size: bool) -> Cells:
    """Split the lines into equally many cells. A line of empty cells may have any length."""
    # Equal lines share one list of cells, as a long and narrow table has many.
    distinct = {lines[k]: k for k in indices if not lines.is_empty_row(k)}
    split = {line: lines.cells(k) for line, k in distinct.items()}
    rows = [split.get(lines[k], []) for k in indices]
    if not has_size and len(rows) > 1 and all(rows) and _lacks_corner(lines, indices, rows):
        rows[0] = ["", *rows[0]]
    if len(lengths := set(map(len, rows)) - {0}) > 1:
        raise ValueError(_misfit(lines, {k: r for k, r in zip(indices, rows, strict=True) if r}))
    empty = [""] * max(lengths, default=1)
    return np.array([row or empty for row in rows], object)


def _lacks_corner(lines: Lines, indices: Sequence[int], rows: list[list[str]]) -> bool:
    """Whether the labels on top have only spaces for a corner, as from pandas, or none, as in R."""
    top, side = rows[0], [row[0] for row in rows[1:]]
    indents = [len(lines[k]) - len(lines[k].lstrip()) for k in indices[:2]]
    is_indented = lines.separator in "| " and indents[0] > indents[1] and top[0] != " "
    is_short = 1 < len(top) == len(rows[1]) - 1 and top != ["0", "1"]  # That may have lost a cell.
    edges = [top] if side == ["1"] and is_short else [top, side]
    return (is_indented or is_short) and all(labels.are_likely(e, lines.notation) for e in edges)


def _misfit(lines: Lines, rows: dict[int, list[str]]) -> str:
    """Say which line does not have the length of the rows, and why."""
    is_cell = lines.notation.is_cell
    strange = {k: [cell for cell in row if cell and not is_cell(cell)] for k, row in rows.items()}
    fewest = min(map(len, strange.values()))  # It is 1 if the rows have names.
    ((width, _),) = Counter(len(rows[k]) for k in rows if len(strange[k]) == fewest).most_common(1)
    k, like = (next(k for k in rows if (len(rows[k]) == width) == fits) for fits in (False, True))
    is_even = lines.separator in " " and len({len(lines[each]) for each in rows}) == 1
    if is_even and all(map(is_cell, "".join(lines[k].split()))):
        return f'line {k + 1}: its spaces may be cells; if they are zeros, give symbols={{" ": 0}}'
    is_stub = k in (min(rows), max(rows)) and 2 * len(rows[k]) <= width
    fault = "it is too short for a row" if is_stub else "ragged rows"
    if strange[k]:
        fault = f"it is no row, as {brief_repr(strange[k][: fewest + 1][-1])} is no cell"
    return f"line {k + 1}: {fault}: it has length {len(rows[k])}, and line {like + 1} has {width}"


def _span(is_filled: Mask) -> slice:
    """Return the slice from the first true element to the last."""
    return slice(int(is_filled.argmax()), len(is_filled) - int(is_filled[::-1].argmax()))


def _other_split(lines: Lines, indices: Sequence[int]) -> str:
    """Name the doubt about rows such as "-1,0" or "-1", which may be one cell or two."""
    rows, notation = {lines[k] for k in indices}, lines.notation
    is_both: object
    if lines.separator == "," and all(map(_DECIMAL.fullmatch, rows)) and {*map(len, rows)} != {3}:
        return "the commas may be separators or decimal commas; use semicolons"
    if lines.separator == " " and {*map(len, rows)} == {2}:
        is_both = attempt(notation.interpret, notation.encode(np.array([*map(list, rows)], object)))
    else:
        is_even = not lines.separator and len(indices) > 1 == len({row.count("-") for row in rows})
        is_both = re.fullmatch("[^-]*+(?:-[12](?!0)[^-]*+)++", " ".join(rows)) if is_even else None
    return "" if is_both is None else "two characters may be one number or two cells; use commas"
