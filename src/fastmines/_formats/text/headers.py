"""Step 3: a first line that states the table's shape, and perhaps its number of mines."""

import re
from typing import Any, NamedTuple, Self

from numpy.typing import NDArray

from ..symbols import Notation
from . import table
from .lines import Lines

_NUMBER = "([0-9]{1,10})"
_ROWS_FIRST = re.compile(rf"[\s,;]*{_NUMBER}[\s,;]+{_NUMBER}(?:[\s,;]+{_NUMBER})?\s*")
_WIDTH_FIRST = re.compile(rf"[\s,;]*{_NUMBER}x{_NUMBER}x{_NUMBER}\s*", re.IGNORECASE)


class Header(NamedTuple):
    """``rows cols``, ``rows cols mines``, or the ``WIDTHxHEIGHTxMINES`` of a ``.mine`` file."""

    rows: int
    cols: int
    mines: int | None
    is_mine_file: bool

    @classmethod
    def of(cls, lines: Lines) -> Self | None:
        if found := _WIDTH_FIRST.fullmatch(lines.first):
            return cls(int(found[2]), int(found[1]), int(found[3]), True)
        if found := _ROWS_FIRST.fullmatch(lines.first):
            return cls(int(found[1]), int(found[2]), int(found[3]) if found[3] else None, False)
        return None

    @property
    def numbers(self) -> tuple[int, ...]:
        return (self.rows, self.cols) if self.mines is None else (self.rows, self.cols, self.mines)

    def may_be_row(self, lines: Lines, notation: Notation) -> bool:
        """Whether it is as much like a row, and so is no better a place to report a fault."""
        numbers = self.numbers
        return not self.is_mine_file and (
            0 in self[:2]
            or not lines.rest
            or (max(numbers) <= 9 and table.width_of(lines.rest, notation) == len(numbers))
        )

    def read_below(self, lines: Lines, notation: Notation) -> NDArray[Any]:
        """Read the rows below the header, which must have just its shape."""
        claim = f"line {lines.number} says width {self.cols} and height {self.rows}"
        if not lines.rest:
            raise ValueError(f"truncated: {claim}, and no row follows")
        cells = table.read(lines.rest, notation)
        rows, cols = cells.shape
        if (rows, cols) == self[:2]:
            return cells
        if self.is_mine_file:
            fault = "truncated: " if rows < self.rows and cols == self.cols else ""
            raise ValueError(f"{fault}{claim}, and the rows have width {cols} and height {rows}")
        raise ValueError(
            f"line {lines.number}: neither a row nor a header that fits: it says "
            f"{self.rows}x{self.cols}, and the rows below are {rows}x{cols}"
        )
