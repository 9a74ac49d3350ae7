"""The rows of one table: its labels, its empty cells, and then its values."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._support.cells import HIDDEN
from .lines import Lines
from .symbols import DOT, EMPTY, MISSING, Codes, Notation

T = TypeVar("T")

# Where the labels are: whether there are any above the cells, and whether beside them.
_NEITHER, _ABOVE, _BESIDE, _BOTH = (False, False), (True, False), (False, True), (True, True)
_FIRST_LABEL = re.compile(r"([^\W\d]\D*+|)([01])")  # of 0, 1, 2, or of V1, V2, V3
_NOT_OURS = re.compile(r'[;"]|\S  ++\S|^ ++\S++$')  # semicolons, quotes or aligned columns
_FLOAT_OR_BOOL = re.compile(r"[+-]?[0-9][.,e]|true|false", re.IGNORECASE)


def attempt(read: Callable[..., T], *args: Any) -> T | None:
    try:
        return read(*args)
    except ValueError:
        return None


def is_series(labels: list[str]) -> bool:
    """Recognize 0, 1, 2 and V1, V2, V3 and A, B, C. A lone 1 or a lone letter is not one."""
    if labels and (first := _FIRST_LABEL.fullmatch(labels[0])):
        numbered = enumerate(labels, int(first[2]))
        return labels != ["1"] and all(label == f"{first[1]}{k}" for k, label in numbered)
    are_letters = len(labels) > 1 and all(len(label) == 1 and label.isalpha() for label in labels)
    return are_letters and len({ord(label) - k for k, label in enumerate(labels)}) == 1


def are_labels(labels: list[str], notation: Notation) -> bool:
    """Recognize a series, or names that all differ and are not cells."""
    return is_series(labels) or (
        all(label[:1].isalpha() and label.upper() not in MISSING for label in labels)
        and any(len(label) > 1 for label in labels)
        and not any(notation.is_cell(label) for label in labels if len(label) > 1)
        and len(set(labels)) == len(labels)
    )


class Rows:
    """The cells of some lines, as a rectangle that may still have labels and padding."""

    def __init__(self, lines: Lines, numbers: Sequence[int], may_have_labels: bool) -> None:
        self.lines, self.numbers, self.notation = lines, numbers, lines.notation
        # Equal lines share one list of cells, as a long and narrow table has many.
        distinct = {lines[k]: k for k in numbers if not lines.is_empty_row(k)}
        split = {line: lines.cells(k) for line, k in distinct.items()}
        self.rows = [split.get(lines[k], []) for k in numbers]
        may_have_labels = may_have_labels and bool(lines.separator)
        if may_have_labels:
            self._add_corner()
        self._make_rectangle()
        self.codes = self.notation.encode(self.rows)
        # These bounds leave out the wholly empty lines and columns at the edges.
        self.top, self.bottom = _bounds((self.codes != EMPTY).any(axis=1))
        self.left, self.right = _bounds((self.codes != EMPTY).any(axis=0))
        self.labels = _NEITHER
        if may_have_labels:
            self.labels = self._labels_on_both_edges() or self._labels_on_one_edge()

    def read(self) -> NDArray[Any]:
        return self._read(*self.labels)

    def _add_corner(self) -> None:
        """Line up the labels of the columns, if nothing stands above those of the rows."""
        (first, *others), lines = self.rows, self.lines
        if not (others and all(others) and are_labels(first, self.notation)):
            return
        side = _column(others, 0)
        if lines.separator == " " and lines.indent(self.numbers[0]) > lines.indent(self.numbers[1]):
            has_corner = are_labels(side, self.notation)
        else:  # A row that has lost a cell is short too, so the labels must be plain to see.
            is_plain = len(side) > 2 or side[0] != "0" or (is_series(first) and first != ["0", "1"])
            is_short = 1 < len(first) == len(others[0]) - 1
            has_corner = is_short and is_plain and are_labels(side, self.notation)
        if has_corner:
            self.rows[0] = ["", *first]

    def _make_rectangle(self) -> None:
        widths = Counter(len(row) for row in self.rows if row)
        width = max(widths, key=widths.__getitem__, default=1)
        for k, row in zip(self.numbers, self.rows, strict=True):
            if len(row) not in (0, width):
                usual = self.numbers[list(map(len, self.rows)).index(width)]
                lengths = f"it has length {len(row)}, and line {usual + 1} has {width}"
                raise ValueError(f"line {k + 1}: ragged rows: {lengths}")
        empty = [""] * width
        self.rows = [row or empty for row in self.rows]

    def _labels_on_both_edges(self) -> tuple[bool, bool] | None:
        """Look for labels above and beside the cells, with a corner that is empty or a name."""
        rows, notation = self.rows[self.top : self.bottom], self.notation
        top, side = rows[0][self.left : self.right], _column(rows, self.left)
        has_names = are_labels(top[1:], notation) or are_labels(top, notation)
        if min(len(rows), len(top)) > 1 and has_names and not is_series(top):
            has_index = are_labels(side[1:], notation)
            is_sure = is_series(top[1:]) and not self._may_be_cells(top[1:], *_BOTH)
            if not top[0] and (has_index or (is_sure and side[1:] == ["1"])):
                return _BOTH
            if not top[0] and is_sure:
                below = f"line {self.numbers[self.top + 1] + 1} and below"
                raise ValueError(f"{below}: the first column must name or count the rows")
            if has_index and not notation.is_cell(top[0]):  # The corner names the rows' labels.
                if is_sure or not self._may_be_cells(side[1:], *_BOTH):
                    return _BOTH
                raise self._two_readings("the first column may be cells or labels")
        return None

    def _labels_on_one_edge(self) -> tuple[bool, bool]:
        """Say whether there are labels above the cells or else beside them, or none."""
        rows, notation = self.rows, self.notation
        filled = rows[self.top : self.bottom]
        # The labels must reach every line or column that could be part of the board.
        is_padded = self.codes.shape != (len(filled), self.right - self.left)
        if is_padded and not self._unwritten(self.codes[self.top + 1 :, self.left + 1 :]):
            rows = [row[self.left : self.right] for row in filled]
        edges = {_ABOVE: rows[0]} if len(rows) > 1 else {}
        edges |= {_BESIDE: _column(rows, 0)} if len(rows[0]) > 1 else {}
        # A lone name could be a damaged cell.
        ways = [way for way, edge in edges.items() if are_labels(edge, notation)]
        ways = [way for way in ways if len(edges[way]) > 1 or edges[way] == ["0"]]
        doubt = f"the first {'line' if _ABOVE in ways else 'column'} may be cells or labels"
        if not all(self._may_be_cells(edges[way], *way) for way in ways):
            way, *others = [way for way in ways if attempt(self._read, *way) is not None] or ways[
                :1
            ]
            if others:
                raise self._two_readings("either the first line or the first column may be labels")
            if edges[way] in (["0", "1"], ["1", "2"]) and self._is_as_we_write(rows):
                raise self._two_readings(doubt)  # Two such digits are as likely a slip in typing.
            return way
        has_decimals = self.lines.separator == "," and all(row[1:] == ["0"] for row in filled)
        if (ways or has_decimals) and not self._is_as_we_write(rows):
            self._read(*_NEITHER)  # A fault in the cells says more than the doubt does.
            raise self._two_readings(
                doubt if ways else "the commas may be separators or decimal commas"
            )
        return _NEITHER

    def _may_be_cells(self, labels: list[str], above: bool, beside: bool) -> bool:
        """No layout has an open edge that counts 0, 1 and so on, but a mine grid may begin so."""
        top, left = self.top + above, self.left + beside
        rest = self.codes[top:, left:]
        is_grid = not self.notation.is_view and not ((rest > 1) & (rest < DOT)).any()
        if labels != ["0"] and not (labels == ["0", "1"] and is_grid):
            return labels[-1] in self.notation.own
        cells = chain.from_iterable(row[left:] for row in self.rows[top:])
        others = [cell for cell in set(cells) if cell and cell.upper() not in MISSING]
        return not (others and all(map(_FLOAT_OR_BOOL.match, others)))

    def _is_as_we_write(self, rows: list[list[str]]) -> bool:
        """Whether `save` or `render` could have written the cells, in which case they are cells."""
        is_foreign = any(_NOT_OURS.search(self.lines[k]) for k in self.numbers[self.top :][:2])
        return not is_foreign and all(len(cell) == 1 for cell in chain.from_iterable(rows))

    def _unwritten(self, codes: Codes) -> list[int]:
        """List what an empty cell could stand for, as these cells do not write it otherwise."""
        return [blank for blank in self.notation.blanks if blank not in self.notation.values(codes)]

    def _read(self, above: bool, beside: bool) -> NDArray[Any]:
        """Take off the labels and the padding, and interpret the rest."""
        notation, top, left = self.notation, self.top + above, self.left + beside
        codes = self.codes[top : self.bottom, left : self.right]
        unwritten = self._unwritten(codes)
        if self.lines.separator == " " and unwritten and not (above and beside):
            self._check_spaces(unwritten, above, beside)
        # An empty line or column may be part of the board, except where it would need a label.
        rows = slice(top, self.bottom) if beside else slice(top if above else 0, None)
        cols = slice(left, self.right) if above else slice(left if beside else 0, None)
        whole = self.codes[rows, cols]
        if whole.size > codes.size and (EMPTY in codes or self._can_fill(whole, unwritten)):
            codes, top, left = whole, rows.start, cols.start
        # pandas leaves hidden cells empty. If only the zeros are unwritten, it may be those.
        if notation.is_view and (above or beside) and unwritten != [0]:
            codes = np.where(codes == EMPTY, np.int8(HIDDEN), codes)

        def locate(r: int, c: int) -> tuple[str, str]:
            place = f"line {self.numbers[top + r] + 1}, cell {left + c + 1}"
            return place, self.rows[top + r][left + c]

        return notation.interpret(codes.copy(), locate)

    def _can_fill(self, codes: Codes, values: list[int]) -> bool:
        """Whether the table is valid with one of these values in its empty cells."""
        filled = (np.where(codes == EMPTY, np.int8(value or DOT), codes) for value in values)
        return any(attempt(self.notation.interpret, each) is not None for each in filled)

    def _check_spaces(self, unwritten: list[int], above: bool, beside: bool) -> None:
        """Refuse extra spaces if they could be empty cells between single spaces."""
        first, last = self.numbers[above], self.numbers[-1]
        gaps = self.lines[first].count(" ")
        rows = self.lines[first : last + 1]
        rows += [row for row in self.lines[max(first - 1, 0) : last + 2] if row == " " * gaps]
        if not gaps or any(row.count(" ") != gaps for row in rows):
            return
        cells = [row.split(" ")[beside:] for row in rows]
        empty = np.array([[not cell for cell in row] for row in cells])
        codes = np.where(empty, np.int8(EMPTY), self.notation.encode(cells))
        covered = self.notation.values(codes) < 0
        # A zero has no hidden neighbour, so beside one the spaces are an indent or a line's end.
        touches = (empty[:, 1:] & covered[:, :-1]).any() or (empty[:, :-1] & covered[:, 1:]).any()
        is_indent = touches and self._is_as_we_write(self.rows)
        if empty.any() and not is_indent and self._can_fill(codes, unwritten):
            advice = f"remove them, or part the cells by commas; {self.notation.advice_for_empty}"
            raise self._two_readings("extra spaces may be empty cells", advice)

    def _two_readings(self, doubt: str, advice: str = "") -> ValueError:
        advice = advice or "keep only the cells, below a line `rows cols` and a blank line"
        return ValueError(f"line {self.numbers[self.top] + 1}: two readings: {doubt}; {advice}")


def _column(rows: list[list[str]], c: int) -> list[str]:
    return [row[c].removesuffix(":") for row in rows]


def _bounds(used: NDArray[np.bool_]) -> tuple[int, int]:
    return int(used.argmax()), len(used) - int(used[::-1].argmax())
