"""What the symbols in a file stand for, in a mine grid and in a view.

A reader turns each cell into a code. Most codes are the cell's value. The others wait for
`Notation.interpret`, as their meaning depends on the rest of the table.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._engine.grid import make_board
from .._support.cells import FLAG, HIDDEN, HOLE, MINE, Grid
from .._support.checks import brief_repr, check_int
from .._support.topology import PLANE, Topology, as_topology, is_flat, with_holes

T = TypeVar("T")
Cells: TypeAlias = NDArray[Any]  # a rectangle of strings, or of their values
Codes: TypeAlias = NDArray[np.int8]
Locate: TypeAlias = Callable[[int, int], tuple[str, str]]  # names a cell's place, and its symbol

MISSING = ("NA", "N/A", "#N/A", "<NA>", "NAN", "NULL", "NONE", "MISSING")
# The symbols for a covered cell: hidden in a view, or a mine in a board. Each has its own code, as
# a table may use only one. Programs use the first four for other things too, such as a flag.
_VAGUE = {"X": 10, "M": 11, "_": 12, "#": 13}
_COVERED = _VAGUE | {each: code for code, each in enumerate(["-", "-1", "?", "H", *MISSING], 14)}
# The first three are a grid's other symbols for no mine. In a view, a dot may be hidden.
DOT, _OWN_ZERO, _FALSE, EMPTY, UNKNOWN = range(40, 45)
_WHOLE_NUMBER = re.compile(r"([+-]?(?:0|[1-9][0-9]{0,8}))(?:\.0*|,0+)?(?:[eE][+-]?0+)?")
LEFT_OUT = "'...' stands where printing left out cells: save the array with `save`"
IF_EMPTY = 'to read empty cells, give symbols={"": 0} if they are zeros, or {"": -1} if hidden'
_MISFIT = "{!r} does not fit a grid of 0 and 1, nor the mines beside it in a numbered board"
_LOST = "{0!r} is an open mine, as in a lost game; if it is hidden, give symbols={{{0!r}: -1}}"
_TWO = "{0!r} and {1!r} are two symbols for %s; if so, give symbols={{{0!r}: %d, {1!r}: %d}}"
_DOT = "two readings: {1!r} may be a zero or hidden, beside {0!r}; give "
_DOT_BESIDE = _DOT + "symbols={{'.': 0, {0!r}: -1}}, or symbols={{'.': -1}} with what {0!r} is"
_DOT_IF_WON = _DOT + "symbols={{{1!r}: 0}} or symbols={{{1!r}: -1}}"
_IF_VIEW = "; if it is a view, use `load_position`"


class Table(NamedTuple):
    """A mine grid, a batch or a view, and its mine count and topology if the file states them."""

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
    own: Mapping[str, int] = field(default_factory=dict)  # the user's symbols, which come first
    topology: Topology | None = None  # if the caller gives one, or the file has stated it

    @property
    def is_flat(self) -> bool:
        return is_flat(self.topology or PLANE)

    def extended(self, symbols: object, topology: object = None) -> Self:
        """Check the arguments `symbols` and `topology`, and add them."""
        if symbols is None:
            return self if topology is None else replace(self, topology=as_topology(topology))
        if not isinstance(symbols, Mapping):
            raise TypeError(f"symbols must map symbols to values, got {brief_repr(symbols)}")
        own, low = dict(self.own), FLAG if self.is_view else 0
        for key, value in symbols.items():
            symbol = key if isinstance(key, str) else str(check_int("a symbol, if no string,", key))
            number = check_int(name := f"symbols[{brief_repr(key)}]", value)
            if not symbol.isprintable():
                raise ValueError(f"{name}: a symbol must be printable")
            if number not in (*range(low, MINE + 1), HOLE):
                got = brief_repr(number)
                raise ValueError(f"{name} must be from {low} to 9, or HOLE, got {got}")
            own[symbol] = number if number or self.is_view else _OWN_ZERO
        return replace(self, own=own).extended(None, topology)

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
        """Resolve the codes of cells. In a view, a dot is hidden unless something else is."""
        values = codes.copy()
        values[(codes > MINE) & (codes < DOT)] = HIDDEN if self.is_view else MINE
        values[(codes >= DOT) & (codes < EMPTY)] = HIDDEN * (self.is_view and HIDDEN not in values)
        return values

    def interpret(self, codes: Codes, locate: Locate | None = None) -> NDArray[Any]:
        """Return the view or the mine grid that the codes stand for."""

        def find(faulty: NDArray[np.bool_]) -> tuple[str, str]:
            cell = tuple(map(int, np.unravel_index(faulty.argmax(), faulty.shape)))
            return locate(*cell) if locate else (f"cell {cell}", str(codes[cell]))

        def refuse(faulty: NDArray[np.bool_], cause: Callable[[str], str]) -> None:
            if faulty.any():
                place, symbol = find(faulty)
                raise ValueError(f"{place}: {cause(symbol)}")

        if not self.is_view and codes.view(np.uint8).max() <= 1:
            return codes.view(np.uint8)
        refuse(codes >= EMPTY, self._describe_fault)
        if not self.is_view and HOLE in codes:
            holes = (self.topology or PLANE).holes  # A grid has 0 there, and cannot show them.
            if holes is None or not np.array_equal(holes, codes == HOLE):
                raise ValueError(f"it has holes, which must be those of its topology{_IF_VIEW}")
            codes = np.where(holes, np.int8(_OWN_ZERO), codes)
        values = self.values(codes)
        if self.is_view:
            refuse(values == MINE, _LOST.format)
        if doubt := self._doubt(codes, values):
            first, second, cause = doubt
            refuse(codes == second, partial(cause.format, find(codes == first)[1]))
        if self.is_view or values.max() <= 1:
            return values if self.is_view else values.view(np.uint8)
        # It is a numbered board, whose numbers must be right. Dots and mines alone have none.
        grid: Grid = (values == MINE).view(np.uint8)
        hint = _IF_VIEW if grid.any() and MINE not in codes else ""
        if hint and grid.all():
            raise ValueError(f"every cell would be a mine{hint}")
        if codes.min() < MINE:
            board = make_board(grid, topology=self.topology or PLANE)
            refuse(board != values if grid.any() else values > 1, (_MISFIT + hint).format)
        return grid

    def _doubt(self, codes: Codes, values: Codes) -> tuple[int, int, str] | None:
        """One meaning has one symbol. Return two codes that go against that, and the message."""
        data = codes.tobytes()
        used = [code for code in range(HOLE, EMPTY) if code % 256 in data]
        covered = [code for code in used if MINE <= code < DOT]
        vague = [code for code in covered if code in _VAGUE.values()]
        if len(covered) > 1 or (vague and HIDDEN in used):  # HIDDEN is a symbol of the user's.
            first, second, *_ = [HIDDEN] * (len(covered) == 1) + covered[::-1]
            return first, second, _TWO % (("hidden", -1, -1) if self.is_view else ("a mine", 9, 9))
        if self.is_view and DOT in used and vague:
            return vague[0], DOT, _DOT_BESIDE
        zeros = [code for code in (0, _FALSE, DOT) if code in used]
        is_dot_hidden = self.is_view and not covered and HIDDEN not in used
        if len(zeros) > 1 and not is_dot_hidden:
            return zeros[0], zeros[1], _TWO % ("zero", 0, 0)
        if is_dot_hidden and zeros == [DOT] and FLAG in used:
            board = make_board(values == FLAG, topology=with_holes(self.topology or PLANE, None))
            if (board == values.clip(0))[(values != FLAG) & (values != HOLE)].all():
                return FLAG, DOT, _DOT_IF_WON
        return None

    def unwritten(self, codes: Codes) -> list[int]:
        """List what an empty cell could stand for, as these cells do not write it otherwise."""
        return [each for each in (0, HIDDEN)[: 1 + self.is_view] if each not in self.values(codes)]

    def can_fill(self, codes: Codes, blanks: list[int]) -> bool:
        """Whether the table is valid with one of these values in all its empty cells."""
        filled = (np.where(codes == EMPTY, self.extended({"": b}).code(""), codes) for b in blanks)
        return any(attempt(self.interpret, each) is not None for each in filled)

    def _describe_fault(self, symbol: str) -> str:
        if symbol in ("", "..."):
            return LEFT_OUT if symbol else f"it is empty; {IF_EMPTY}"
        usual = "- if hidden, F if flagged" if self.is_view else ". or *, TRUE or FALSE"
        cause = f"a cell is a digit, {usual}, or one of the `symbols` that you give"
        return f"unknown symbol {brief_repr(symbol)}; {cause}{_IF_VIEW * VIEW.is_cell(symbol)}"


_SHARED = {str(digit): digit for digit in range(10)} | {".": DOT, "*": MINE, "/": HOLE}
_MINES = {symbol: _COVERED[symbol] for symbol in ("X", "M", "-1")}
GRID = Notation(is_view=False, usual=_SHARED | _MINES | {"FALSE": _FALSE, "TRUE": 1})
VIEW = Notation(is_view=True, usual=_SHARED | _COVERED | {"F": FLAG, "-2": FLAG, "-3": HOLE})
# JSMinesweeper writes a hidden cell as ? if it is a mine, and reads M as a flag.
MINE_FILE = {**VIEW.usual, "?": _COVERED["H"], "M": FLAG}
