"""What the symbols in a file stand for, in a mine grid and in a view.

A reader turns each cell into a code. Most codes are the cell's value. The others wait for
`Notation.interpret`, as their meaning depends on the rest of the table.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._engine.grid import make_board
from .._support.cells import FLAG, HIDDEN, HOLE, MINE, Grid
from .._support.checks import brief_repr, check_int
from .._support.topology import PLANE, Topology, is_flat

T = TypeVar("T")
Cells: TypeAlias = NDArray[Any]  # a rectangle of strings
Codes: TypeAlias = NDArray[np.int8]
Locate: TypeAlias = Callable[[int, int], tuple[str, str]]  # names a cell's place, and its symbol

# Programs use these for different things, so each counts only as a table's one symbol for a mine,
# or for a hidden cell.
_STAND_INS = {"X": 10, "M": 11, "-1": 12, "_": 13, "#": 14}
DOT, EMPTY, UNKNOWN = 20, 21, 22  # A dot is a zero that need not be a right clue, or is hidden.
MISSING = ("NA", "N/A", "#N/A", "<NA>", "NAN", "NULL", "NONE", "MISSING")
_WHOLE_NUMBER = re.compile(r"([+-]?(?:0|[1-9][0-9]{0,8}))(?:\.0*|,0+)?(?:[eE][+-]?0+)?")
LEFT_OUT = "'...' stands where printing left out cells: save the array with `save`"
_MISFIT = "{!r} does not fit a grid of 0 and 1, nor the mines beside it in a numbered board"
_LOST = "{0!r} is an open mine, as in a lost game; if it is hidden, give symbols={{{0!r}: -1}}"
_IF_VIEW = "; if it is a view, use `load_position`"


class Table(NamedTuple):
    """A mine grid, a batch or a view, and its mine count and shape if the file states them."""

    cells: NDArray[Any]
    mines: int | None = None
    topology: Topology | None = None


def attempt(read: Callable[..., T], *args: Any) -> T | None:
    """Try one reading, and return None if it is not valid."""
    try:
        return read(*args)
    except ValueError:
        return None


@dataclass(frozen=True)
class Notation:
    """The ways to write each kind of cell."""

    is_view: bool
    usual: Mapping[str, int]  # the code of each built-in symbol, in upper case
    allowed: range  # the values that a user's symbol may have, besides HOLE
    blanks: Mapping[int, str]  # the values for which people leave a cell empty, and their names
    expected: str  # for a message
    own: Mapping[str, int] = field(default_factory=dict)  # the user's symbols, which come first
    topology: Topology | None = None  # if the caller gives one, or the file has stated it

    @property
    def has_flat_edges(self) -> bool:
        """Whether the numbers along an edge count the cells that they do on a flat board."""
        return is_flat(self.topology or PLANE)

    def extended(self, symbols: object) -> Self:
        """Check a `symbols` argument, and add it."""
        if symbols is None:
            return self
        if not isinstance(symbols, Mapping):
            raise TypeError(f"symbols must map symbols to values, got {brief_repr(symbols)}")
        own = dict(self.own)
        for key, value in symbols.items():
            symbol = key if isinstance(key, str) else str(check_int("a symbol, if no string,", key))
            name, low, high = f"symbols[{brief_repr(key)}]", self.allowed[0], self.allowed[-1]
            if not symbol.isprintable():
                raise ValueError(f"{name}: a symbol must be printable")
            if (number := check_int(name, value)) not in (*self.allowed, HOLE):
                raise ValueError(
                    f"{name} must be from {low} to {high}, or HOLE, got {brief_repr(number)}"
                )
            own[symbol] = number if number or self.is_view else DOT
        return replace(self, own=own)

    def refuse_own(self, what: str) -> None:
        if self.own:
            raise ValueError(f"`symbols` does not apply to {what}")

    @cached_property
    def code(self) -> Callable[[str], int]:
        """The function that gives a symbol's code. "1.0", "1,0" and "+1" are all "1"."""
        own, usual = self.own, self.usual

        @lru_cache(maxsize=256)
        def code(symbol: str) -> int:
            if symbol not in own and (number := _WHOLE_NUMBER.fullmatch(symbol)):
                symbol = str(int(number[1]))
            return own.get(symbol, usual.get(symbol.upper(), UNKNOWN if symbol else EMPTY))

        return code

    def is_cell(self, symbol: str) -> bool:
        return self.code(symbol) < EMPTY

    def unpack(self, row: str) -> list[str]:
        """Split a row with no separators. A user's symbol, such as an emoji, may be longer."""
        longer = sorted((each for each in self.own if len(each) > 1), key=len, reverse=True)
        return re.findall("|".join([*map(re.escape, longer), "."]), row, re.DOTALL)

    def encode(self, cells: Cells) -> Codes:
        return np.fromiter(map(self.code, cells.flat), np.int8).reshape(cells.shape)

    def values(self, codes: Codes) -> Codes:
        """Resolve the stand-ins and dots. In a view, a dot is hidden unless something else is."""
        values = codes.copy()  # The stand-ins have the codes between MINE and DOT.
        values[(codes > MINE) & (codes < DOT)] = HIDDEN if self.is_view else MINE
        values[codes == DOT] = HIDDEN if self.is_view and HIDDEN not in values else 0
        return values

    def interpret(self, codes: Codes, locate: Locate | None = None) -> NDArray[Any]:
        """Return the view or the mine grid that the codes stand for."""

        def refuse(faulty: NDArray[np.bool_], cause: Callable[[str], str]) -> None:
            if faulty.any():
                cell = tuple(map(int, np.unravel_index(faulty.argmax(), faulty.shape)))
                place, symbol = locate(*cell) if locate else (f"cell {cell}", str(codes[cell]))
                raise ValueError(f"{place}: {cause(symbol)}")

        if codes.max() <= 1 and (self.is_view or codes.min() >= 0):
            return codes if self.is_view else codes.view(np.uint8)
        refuse(codes >= EMPTY, self._describe_fault)
        if not self.is_view and HOLE in codes:
            codes = self._without_holes(codes)
        covered = HIDDEN if self.is_view else MINE
        used = [code for code in (covered, *_STAND_INS.values()) if code in codes]
        if len(used) > 1:
            meaning = "a hidden cell" if self.is_view else "a mine"
            doubt = f"unknown symbol {{!r}}, beside another for {meaning}; give it in `symbols`"
            refuse(codes == used[-1], doubt.format)
        values = self.values(codes)
        if self.is_view:
            refuse(values == MINE, _LOST.format)
            return values
        if values.max() <= 1:
            return values.view(np.uint8)
        # It is a numbered board, whose numbers must be right. Dots and mines alone have none.
        grid: Grid = (values == MINE).view(np.uint8)
        hint = _IF_VIEW if used and used != [MINE] else ""
        if hint and grid.all():
            raise ValueError(f"every cell would be a mine{hint}")
        if codes.min() < MINE:
            wrong = (
                make_board(grid, topology=self.topology or PLANE) != values
                if grid.any()
                else values > 1
            )
            refuse(wrong, (_MISFIT + hint).format)
        return grid

    def unwritten(self, codes: Codes) -> list[int]:
        """List what an empty cell could stand for, as these cells do not write it otherwise."""
        return [blank for blank in self.blanks if blank not in self.values(codes)]

    def can_fill(self, codes: Codes, blanks: list[int]) -> bool:
        """Whether the table is valid with one of these values in all its empty cells."""
        # An empty cell that is a zero is as a dot: in a grid, it need not be a right clue.
        filled = (np.where(codes == EMPTY, np.int8(blank or DOT), codes) for blank in blanks)
        return any(attempt(self.interpret, each) is not None for each in filled)

    @property
    def advice_for_empty(self) -> str:
        ways = (f'symbols={{"": {value}}} if {name}' for value, name in self.blanks.items())
        return f"to read empty cells, give {', or '.join(ways)}"

    def _without_holes(self, codes: Codes) -> Codes:
        """A grid has 0 at a hole, so the topology must have those that the file shows."""
        holes, is_hole = (self.topology or PLANE).holes, codes == HOLE
        if holes is None or holes.shape != codes.shape[-2:] or (is_hole != holes).any():
            raise ValueError(
                f"it has holes, which a grid cannot show: give their topology{_IF_VIEW}"
            )
        return np.where(is_hole, np.int8(DOT), codes)

    def _describe_fault(self, symbol: str) -> str:
        if not symbol:
            return f"it is empty; {self.advice_for_empty}"
        if symbol == "...":
            return LEFT_OUT
        hint = _IF_VIEW if VIEW.is_cell(symbol) else ""
        return (
            f"unknown symbol {brief_repr(symbol)}; a cell is {self.expected}, "
            f"or one of the `symbols` that you give{hint}"
        )


_SHARED = {str(digit): digit for digit in range(10)} | {".": DOT, "*": MINE, "/": HOLE}
GRID = Notation(
    is_view=False,
    usual=_SHARED | {"FALSE": 0, "TRUE": 1} | {mine: _STAND_INS[mine] for mine in ("X", "M", "-1")},
    allowed=range(MINE + 1),
    blanks={0: "they have no mine"},
    expected=". or *, 0 or 1, TRUE or FALSE, a board's number",
)
VIEW = Notation(
    is_view=True,
    usual=_SHARED
    | _STAND_INS
    | dict.fromkeys(["-", "-1", "?", "H", "M", *MISSING], HIDDEN)
    | {"F": FLAG, "-2": FLAG, "-3": HOLE},
    allowed=range(FLAG, MINE + 1),
    blanks={HIDDEN: "they are hidden", 0: "they are zeros"},
    expected="a number from 0 to 8, - if hidden, F if flagged",
)
