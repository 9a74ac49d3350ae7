"""What the symbols in a file stand for, in a mine grid and in a view.

A reader turns each cell into a code of one byte. Most codes are the cell's value. The others wait
for `Notation.interpret`, as their meaning depends on the rest of the table.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from .._engine.grid import make_board
from .._support.cells import FLAG, HIDDEN, MINE, Grid, View
from .._support.checks import brief_repr, check_int

# The low four bits of each of these codes are its value in a numbered board.
DOT = 0x10
_X, _MINUS_ONE, _UNDERSCORE, _HASH = range(0x10 + MINE, 0x50, 0x10)
# Programs use these for different things, so each counts only as the table's one symbol for a
# mine, or for a hidden cell.
STAND_INS = {"X": _X, "-1": _MINUS_ONE, "_": _UNDERSCORE, "#": _HASH}
UNKNOWN = 0x70
_HIDDEN, _FLAG = HIDDEN % 256, FLAG % 256
_NUMBER = re.compile(r"([+-]?[0-9])(\.0*|,00+)?(e[+-]?0+)?", re.IGNORECASE)  # whole, of one digit


class CellCodes(NamedTuple):
    """The codes of a grid's cells in row order, or of a batch's."""

    codes: bytearray
    shape: tuple[int, ...]


class CellError(ValueError):
    """A fault in the cell at `index`, in row order. The reader knows what to call that place."""

    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


@dataclass(frozen=True)
class Notation:
    """The ways to write each kind of cell."""

    usual: Mapping[str, int]  # the code of each built-in symbol, in upper case
    values: Mapping[int, int]  # the code of each value that a user's symbol may have
    expected: str  # for a message
    interpret: Callable[[CellCodes], NDArray[Any]]  # it may overwrite the codes
    own: Mapping[str, int] = field(default_factory=dict)  # the user's symbols, which come first

    def code(self, symbol: str) -> int | None:
        """Return the code of one cell, or None if that is not what `symbol` is."""
        if symbol in self.own:
            return self.own[symbol]
        if number := _NUMBER.fullmatch(symbol):
            symbol = str(int(number[1]))
        return self.own.get(symbol, self.usual.get(symbol.upper()))

    def unknown(self, symbol: object) -> str:
        fault = "it is empty" if symbol == "" else f"unknown symbol {brief_repr(symbol)}"
        return f"{fault}; a cell is {self.expected}, or one of the `symbols` that you give"

    def refuse_own(self, what: str) -> None:
        if self.own:
            raise ValueError(f"`symbols` does not apply to {what}")

    def extended(self, symbols: object) -> Self:
        """Check a `symbols` argument, and add it."""
        if symbols is None:
            return self
        if not isinstance(symbols, Mapping):
            raise TypeError(f"symbols must map symbols to values, got {brief_repr(symbols)}")
        own = dict(self.own)
        for key, value in symbols.items():
            symbol = key if isinstance(key, str) else str(check_int("a symbol, if no string,", key))
            name = f"symbols[{brief_repr(key)}]"
            if not symbol.isprintable() or '"' in symbol:
                raise ValueError(f"{name}: a symbol must be printable, and hold no double quote")
            if (number := check_int(name, value)) not in self.values:
                low, high = min(self.values), max(self.values)
                raise ValueError(f"{name} must be from {low} to {high}, got {brief_repr(number)}")
            own[symbol] = self.values[number]
        return replace(self, own=own)

    @cached_property
    def code_of_byte(self) -> dict[int, int]:
        """The codes of the symbols that are one ASCII character."""
        return {byte: code for byte in range(128) if (code := self.code(chr(byte))) is not None}

    @cached_property
    def byte_table(self) -> bytes:
        """The same for `bytes.translate`, with `UNKNOWN` for every other byte."""
        return bytes(self.code_of_byte.get(byte, UNKNOWN) for byte in range(256))

    @cached_property
    def padding(self) -> str:
        """What may stand around a table, or at the end of a row, and mean nothing."""
        marks = " \x1a" + ("" if "" in self.own else "\t,;")  # 0x1A ends a DOS file
        return "".join(mark for mark in marks if mark not in self.own)


def _mine_grid(table: CellCodes) -> Grid:
    """Take 0 and 1 as they are. Anything else is a numbered board, whose numbers must be right."""
    mine = _stand_in(table.codes, MINE, "a mine") or "9 or *"
    cells = np.frombuffer(table.codes, np.uint8).reshape(table.shape)
    has_digits = cells.min() < MINE  # a dot is a zero only where there are other numbers
    cells &= 0x0F
    if cells.max() <= 1:
        return cells
    grid: Grid = (cells == MINE).view(np.uint8)
    if has_digits:
        # With no mine at all, the first number above 1 is a slip in a grid of 0 and 1.
        wrong = make_board(grid)
        np.not_equal(wrong, cells, out=wrong) if grid.any() else np.greater(cells, 1, out=wrong)
        if wrong.any():
            index = int(wrong.argmax())
            right = make_board(grid, out=wrong).flat[index]
            raise CellError(
                f"{cells.flat[index]} does not fit: a grid holds only 0 and 1, and as a numbered "
                f"board, with {mine} at the mines, this would have {right} here",
                index,
            )
    return grid


def _view(table: CellCodes) -> View:
    """Take a dot for a hidden cell, unless there is another symbol for those."""
    codes, shape = table
    if len(shape) == 3:
        raise ValueError(f"it holds {shape[0]} tables, and a position is one")
    _stand_in(codes, _HIDDEN, "a hidden cell")
    values = bytearray(range(256))
    for code in STAND_INS.values():
        values[code] = _HIDDEN
    values[DOT] = 0 if any(code in codes for code in (_HIDDEN, *STAND_INS.values())) else _HIDDEN
    view = np.frombuffer(codes.translate(values), np.int8).reshape(shape)
    refuse_lost_game(view)
    return view


def refuse_lost_game(view: View) -> None:
    if view.max() == MINE:
        cell = divmod(int(view.argmax()), view.shape[1])
        raise ValueError(f"cell {cell} is an open mine: a lost game is not a position")


def _stand_in(codes: bytearray, usual: int, meaning: str) -> str:
    """Return the stand-in that a table uses, if any. It must be the only symbol for its meaning."""
    found = {symbol: codes.find(code) for symbol, code in STAND_INS.items() if code in codes}
    if len(found) + (usual in codes) > 1:
        symbol = max(found, key=found.__getitem__)
        raise CellError(
            f"unknown symbol {symbol.lower()!r}, beside another for {meaning}; "
            "say what it is with `symbols`",
            found[symbol],
        )
    return "".join(found).lower()


_DIGITS = {str(digit): digit for digit in range(10)}
GRID = Notation(
    usual=_DIGITS | {".": DOT, "*": MINE, "FALSE": 0, "TRUE": 1, "X": _X, "-1": _MINUS_ONE},
    values={value: value or DOT for value in range(MINE + 1)},
    expected=". or *, 0 or 1, TRUE or FALSE, a board's number",
    interpret=_mine_grid,
)
VIEW = Notation(
    usual=_DIGITS
    | STAND_INS
    | dict.fromkeys(["-", "-1", "?", "H", "M"], _HIDDEN)
    | {"F": _FLAG, "-2": _FLAG, "*": MINE, ".": DOT},
    values={value: value % 256 for value in range(FLAG, MINE + 1)},
    expected="a number from 0 to 8, - if hidden, F if flagged",
    interpret=_view,
)
