"""The rows of one table: make them a rectangle, take off labels and padding, and read the rest."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.cells import HIDDEN
from . import files, labels
from .labels import Labels, is_series, look_like_labels
from .lines import Lines
from .symbols import EMPTY, Cells, Codes

_NOT_OURS = re.compile(r'[;"]|\S  ++\S|^ ++\S++$')  # semicolons, quotes or aligned columns
_DECIMAL = re.compile(r' *+(?:-?[0-9],0|"")? *+')  # a line of one cell, as "1,0" is, or of none


def read(lines: Lines, numbers: Sequence[int], may_have_labels: bool = True) -> NDArray[Any]:
    """Return the grid or the view that the lines with these numbers hold."""
    notation, may_have_labels = lines.notation, may_have_labels and bool(lines.separator)
    cells = _rectangle(lines, numbers, may_have_labels)
    codes = notation.encode(cells)
    found, rows, cols = _find_board(lines, numbers, cells, codes, may_have_labels)
    cells, codes, board_lines = cells[rows, cols], codes[rows, cols].copy(), numbers[rows]
    # pandas leaves hidden cells empty. If only the zeros are unwritten, it may be those.
    if notation.is_view and found.on_any_edge and notation.unwritten(codes) != [0]:
        codes[codes == EMPTY] = HIDDEN
    result = notation.interpret(
        codes, lambda r, c: (f"line {board_lines[r] + 1}, cell {cols.start + c + 1}", cells[r, c])
    )
    # A second reading is looked for last, since a fault in the cells says more than a doubt does.
    doubt, advice = found.doubt, "keep only the cells, below a line `rows cols` and a blank line"
    if may_have_labels and not found.on_any_edge and _may_have_decimal_commas(lines, numbers):
        doubt = "the commas may be separators or decimal commas"
    if not found.on_both_edges and _may_have_empty_cells(lines, board_lines, cells, found.beside):
        doubt = "extra spaces may be empty cells"
        advice = f"remove them, or part the cells by commas; {notation.advice_for_empty}"
    if doubt:
        first = numbers[rows.start - found.above]
        raise ValueError(f"line {first + 1}: two readings: {doubt}; {advice}")
    return result


def _find_board(
    lines: Lines, numbers: Sequence[int], cells: Cells, codes: Codes, may_have_labels: bool
) -> tuple[Labels, slice, slice]:
    """Return a table's labels, and the rows and columns that are neither labels nor padding."""

    def without_labels(rows: slice, cols: slice) -> tuple[Labels, slice, slice]:
        found, part = Labels(), cells[rows, cols]
        if may_have_labels:
            with files.prefix_errors(f"line {numbers[rows.start] + 1}"):
                found = labels.find(part, lines.notation, _is_ours(lines, numbers[rows], part))
        rows = slice(rows.start + found.above, rows.stop)
        return found, rows, slice(cols.start + found.beside, cols.stop)

    # First leave out the empty lines and columns at the edges.
    used_rows, used_cols = (codes != EMPTY).any(axis=1), (codes != EMPTY).any(axis=0)
    found, rows, cols = trimmed = without_labels(_span(used_rows), _span(used_cols))
    inner = codes[rows, cols]
    # With labels on both edges, a line that has none is padding. ",0" over "0,0" proves too little.
    if (used_rows.all() and used_cols.all()) or (found.on_both_edges and inner.size > 1):
        return trimmed
    # Put them back if they could be cells: others are empty too, or a value is never written.
    found, rows, cols = whole = without_labels(slice(0, None), slice(0, None))
    blanks = lines.notation.unwritten(codes[rows, cols] if found.on_any_edge else inner)
    may_be_cells = EMPTY in inner or lines.notation.can_fill(codes[rows, cols], blanks)
    return whole if may_be_cells else trimmed


def _rectangle(lines: Lines, numbers: Sequence[int], may_have_labels: bool) -> Cells:
    """Split the lines into equally many cells. A line of empty cells may have any length."""
    # Equal lines share one list of cells, as a long and narrow table has many.
    distinct = {lines[k]: k for k in numbers if not lines.is_empty_row(k)}
    split = {line: lines.cells(k) for line, k in distinct.items()}
    rows = [split.get(lines[k], []) for k in numbers]
    if may_have_labels and _lacks_corner(lines, numbers, rows):
        rows[0] = ["", *rows[0]]
    lengths = list(map(len, rows))
    ((width, _),) = Counter(filter(None, lengths)).most_common(1) or [(1, 0)]
    for k, length in zip(numbers, lengths, strict=True):
        if length not in (0, width):
            usual = f"line {numbers[lengths.index(width)] + 1} has {width}"
            raise ValueError(f"line {k + 1}: ragged rows: it has length {length}, and {usual}")
    empty = [""] * width
    return np.array([row or empty for row in rows], object)


def _lacks_corner(lines: Lines, numbers: Sequence[int], rows: list[list[str]]) -> bool:
    """Whether the first line labels the columns, with nothing above the labels of the rows."""
    if len(rows) == 1 or not all(rows):
        return False
    top, side = rows[0], [row[0] for row in rows[1:]]
    if not (look_like_labels(top, lines.notation) and look_like_labels(side, lines.notation)):
        return False
    if lines.separator == " " and lines.indent(numbers[0]) > lines.indent(numbers[1]):
        return True
    # R leaves the corner out. A first row that has lost a cell is short too, and 0, 1 may be cells.
    may_be_cells = side in (["0"], ["0", "1"]) and (top == ["0", "1"] or not is_series(top))
    return 1 < len(top) == len(rows[1]) - 1 and not may_be_cells


def _span(is_filled: NDArray[np.bool_]) -> slice:
    return slice(int(is_filled.argmax()), len(is_filled) - int(is_filled[::-1].argmax()))


def _is_ours(lines: Lines, numbers: Sequence[int], cells: Cells) -> bool:
    """Whether `save` or `render` could have written these cells, which settles that they are."""
    is_foreign = any(_NOT_OURS.search(lines[k]) for k in numbers[:2])
    return not is_foreign and all(len(cell) == 1 for cell in set(cells.flat))


def _may_have_decimal_commas(lines: Lines, numbers: Sequence[int]) -> bool:
    """Whether the rows are like "-1,0", which may be two cells or one, and `save` wrote none so."""
    rows = {lines[k] for k in numbers if lines.separator == ","}
    return all(map(_DECIMAL.fullmatch, rows)) and any(len(row) != len("1,0") for row in rows)


def _may_have_empty_cells(lines: Lines, numbers: Sequence[int], cells: Cells, beside: bool) -> bool:
    """Whether extra spaces could be empty cells between single spaces, as `csv` writes them."""
    first, last, notation = numbers[0], numbers[-1], lines.notation
    if lines.separator != " " or not (gaps := lines[first].count(" ")):
        return False
    # A row of such empty cells looks like a blank line, above the table or below it.
    beyond = [line for line in lines[max(first - 1, 0) : last + 2] if line == " " * gaps]
    rows = [line.split(" ")[beside:] for line in lines[first : last + 1] + beyond]
    if len(set(map(len, rows))) > 1 or not any("" in row for row in rows):
        return False
    # An edge that counts may be labels, so its 0 is no written zero.
    blanks = notation.unwritten(
        notation.encode(cells[is_series([*cells[0]]) :, is_series([*cells[:, 0]]) :])
    )
    is_empty = (split := np.array(rows, object)) == ""
    codes = np.where(is_empty, np.int8(EMPTY), notation.encode(split))
    # A zero has no hidden neighbour, so beside one the spaces are an indent or a line's end.
    is_hidden = notation.values(codes) < 0
    touches = (is_empty[:, 1:] & is_hidden[:, :-1]) | (is_empty[:, :-1] & is_hidden[:, 1:])
    is_indent = touches.any() and _is_ours(lines, numbers, cells)
    return not is_indent and notation.can_fill(codes, blanks)
