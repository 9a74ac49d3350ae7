"""The rows of one table: make them a rectangle, take off labels and padding, and read the rest.

Empty cells (rule 4) are dealt with here, and so are the second readings (5) of a single table.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.cells import HIDDEN
from . import files, labels
from .labels import Labels, is_series
from .lines import Lines
from .symbols import EMPTY, Cells, Codes

_NEVER_SAVED = re.compile(r'[;"]|\S  ++\S|^ ++\S++$')  # semicolons, quotes or aligned columns
_DECIMAL = re.compile(r' *+(?:-?[0-9],0|"")? *+')  # a line of one cell, as "1,0" is, or of none


def read(lines: Lines, indices: Sequence[int], may_have_labels: bool = True) -> NDArray[Any]:
    """Return the grid or the view that the lines with these indices hold."""
    notation, may_have_labels = lines.notation, may_have_labels and bool(lines.separator)
    cells = _rectangle(lines, indices, may_have_labels)
    codes = notation.encode(cells)
    found, rows, cols = _find_board(lines, indices, cells, codes, may_have_labels)
    cells, codes, board_lines = cells[rows, cols], codes[rows, cols].copy(), indices[rows]
    # Under its labels, pandas leaves hidden cells empty. But a table that writes its hidden cells
    # and no zeros may have left out the zeros.
    if notation.is_view and found.on_any_edge and notation.unwritten(codes) != [0]:
        codes[codes == EMPTY] = HIDDEN
    result = notation.interpret(
        codes, lambda r, c: (f"line {board_lines[r] + 1}, cell {cols.start + c + 1}", cells[r, c])
    )
    # A second reading is looked for last, since a fault in the cells says more than a doubt does.
    doubt, advice = found.doubt, "keep only the cells, below a line `rows cols` and a blank line"
    if may_have_labels and not found.on_any_edge and _may_have_decimal_commas(lines, indices):
        doubt = "the commas may be separators or decimal commas"
    if not found.on_both_edges and _may_have_empty_cells(lines, board_lines, cells, found.beside):
        doubt = "extra spaces may be empty cells"
        advice = f"remove them, or part the cells by commas; {notation.advice_for_empty}"
    if doubt:
        first = indices[rows.start - found.above]
        raise ValueError(f"line {first + 1}: two readings: {doubt}; {advice}")
    return result


def _find_board(
    lines: Lines, indices: Sequence[int], cells: Cells, codes: Codes, may_have_labels: bool
) -> tuple[Labels, slice, slice]:
    """Return a table's labels, and the rows and columns that are neither labels nor padding."""

    def without_labels(rows: slice, cols: slice) -> tuple[Labels, slice, slice]:
        found, part = Labels(), cells[rows, cols]
        if may_have_labels:
            with files.prefix_errors(f"line {indices[rows.start] + 1}"):
                found = labels.find(part, lines.notation, _is_as_saved(lines, indices[rows], part))
        rows = slice(rows.start + found.above, rows.stop)
        return found, rows, slice(cols.start + found.beside, cols.stop)

    # Suppose that the empty lines and columns at the edges are padding.
    used_rows, used_cols = (codes != EMPTY).any(axis=1), (codes != EMPTY).any(axis=0)
    found, rows, cols = cropped = without_labels(_span(used_rows), _span(used_cols))
    inner = codes[rows, cols]
    # What lies outside labels on both edges is padding. But ",0" above "0,0" may be a tiny board.
    if (used_rows.all() and used_cols.all()) or (found.on_both_edges and inner.size > 1):
        return cropped
    # They stay if other cells are empty too, or if they can stand for a value that is not written.
    found, rows, cols = whole = without_labels(slice(0, None), slice(0, None))
    unwritten = lines.notation.unwritten(codes[rows, cols] if found.on_any_edge else inner)
    may_be_cells = EMPTY in inner or lines.notation.can_fill(codes[rows, cols], unwritten)
    return whole if may_be_cells else cropped


def _rectangle(lines: Lines, indices: Sequence[int], may_have_labels: bool) -> Cells:
    """Split the lines into equally many cells. A line of empty cells may have any length."""
    # Equal lines share one list of cells, as a long and narrow table has many.
    distinct = {lines[k]: k for k in indices if not lines.is_empty_row(k)}
    split = {line: lines.cells(k) for line, k in distinct.items()}
    rows = [split.get(lines[k], []) for k in indices]
    if may_have_labels and labels.lacks_corner(lines, indices, rows):
        rows[0] = ["", *rows[0]]
    lengths = list(map(len, rows))
    width = Counter(filter(None, lengths)).most_common(1)[0][0] if any(lengths) else 1
    for k, length in zip(indices, lengths, strict=True):
        if length not in (0, width):
            usual = f"line {indices[lengths.index(width)] + 1} has {width}"
            raise ValueError(f"line {k + 1}: ragged rows: it has length {length}, and {usual}")
    empty = [""] * width
    return np.array([row or empty for row in rows], object)


def _span(is_filled: NDArray[np.bool_]) -> slice:
    """Return the slice from the first true element to the last."""
    return slice(int(is_filled.argmax()), len(is_filled) - int(is_filled[::-1].argmax()))


def _is_as_saved(lines: Lines, indices: Sequence[int], cells: Cells) -> bool:
    """Whether `save` or `render` writes rows like these: single characters, plainly separated."""
    is_foreign = any(_NEVER_SAVED.search(lines[k]) for k in indices[:2])
    return not is_foreign and all(len(cell) == 1 for cell in set(cells.flat))


def _may_have_decimal_commas(lines: Lines, indices: Sequence[int]) -> bool:
    """Whether each row is like "-1,0", which may be two cells or one."""
    rows = {lines[k] for k in indices if lines.separator == ","}
    is_as_saved = all(len(row) == len("1,0") for row in rows)
    return not is_as_saved and all(map(_DECIMAL.fullmatch, rows))


def _may_have_empty_cells(
    lines: Lines, indices: Sequence[int], cells: Cells, has_side: bool
) -> bool:
    """Whether the rows are valid too if each space is a separator, so that "1  1" is three cells.

    That is how `csv` and pandas write empty cells. `has_side` says that each row has a label.
    """
    first, last, notation = indices[0], indices[-1], lines.notation
    if lines.separator != " " or not (spaces := lines[first].count(" ")):
        return False
    # A row of such empty cells looks like a blank line, above the table or below it.
    blank = [line for line in lines[max(first - 1, 0) : last + 2] if line == " " * spaces]
    rows = [line.split(" ")[int(has_side) :] for line in lines[first : last + 1] + blank]
    if len(set(map(len, rows))) > 1 or not any("" in row for row in rows):
        return False
    is_empty = (split := np.array(rows, object)) == ""
    codes = np.where(is_empty, np.int8(EMPTY), notation.encode(split))
    # In a game no zero has a hidden neighbour, so spaces beside one are an indent or a line's end.
    is_hidden = notation.values(codes) < 0
    touches = (is_empty[:, 1:] & is_hidden[:, :-1]) | (is_empty[:, :-1] & is_hidden[:, 1:])
    if touches.any() and _is_as_saved(lines, indices, cells):
        return False
    # An edge that counts may be labels, so its 0 does not show that zeros are written.
    top, side = int(is_series(list(cells[0]))), int(is_series(list(cells[:, 0])))
    return notation.can_fill(codes, notation.unwritten(notation.encode(cells[top:, side:])))
