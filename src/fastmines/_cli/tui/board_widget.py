"""The board of the terminal game. It draws only what is visible, so any size scrolls."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size, Spacing
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from ... import FLAG, HIDDEN, HOLE, MINE, Game, Status, solver
from ..._display.palette import BLACK, CELL_STYLES, CLUE, COVERED, WHITE, CellStyle, risk_style

_CELL_WIDTH = 3  # a risk has two digits, and the cursor a bracket each side of a symbol
_COVERED = CELL_STYLES[HIDDEN]._replace(symbol="·")  # a terminal has no lines between the cells
_WRONG_FLAG = CellStyle("X", BLACK, COVERED)
_UNFOUND_MINE = CELL_STYLES[FLAG]._replace(symbol=CELL_STYLES[MINE].symbol)


class BoardWidget(ScrollView, can_focus=False):
    """A game's view with a cursor and, if `risks` is set, the chance of a mine on each cell."""

    @dataclass
    class Clicked(Message):
        row: int
        col: int
        is_flag: bool

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.risks: NDArray[np.float64] | None = None
        self._clues: set[tuple[int, int]] = set()  # that a hint rests on
        self._mines: set[tuple[int, int]] = set()  # that it finds on the way
        rows, cols = game.view.shape
        self.cursor = (rows // 2, cols // 2)
        # A hexagon is a character wider, so that an odd row can start half a cell further.
        self._shift = 2 if game.topology.neighbors == "hex" else 0
        self._width = 2 * self._shift or _CELL_WIDTH
        self.virtual_size = Size(cols * self._width + self._shift, rows)

    def move_to(self, row: int, col: int) -> None:
        rows, cols = self.game.view.shape
        wraps_down, wraps_right = self.game.topology.wrap
        row = row % rows if wraps_down else min(max(row, 0), rows - 1)
        col = col % cols if wraps_right else min(max(col, 0), cols - 1)
        self.cursor = row, col
        cell = Region(self._indent(row) + col * self._width, row, self._width, 1)
        self.scroll_to_region(cell, spacing=Spacing(0), animate=False, immediate=True)
        self.refresh()

    def show_steps(self, steps: list[solver.Deduction]) -> None:
        """Mark the clues of some steps and the mines that they find, in place of any others."""
        self._clues = {cell for step in steps for cell in step.clues}
        self._mines = {cell for step in steps for cell in step.mines}
        self.refresh()

    def on_resize(self) -> None:
        self.call_after_refresh(lambda: self.move_to(*self.cursor))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        row = event.y + self.scroll_offset.y
        col = (event.x + self.scroll_offset.x - self._indent(row)) // self._width
        rows, cols = self.game.view.shape
        if row < rows and 0 <= col < cols:
            self.post_message(self.Clicked(row, col, is_flag=event.button == 3 or event.ctrl))

    def render_line(self, y: int) -> Strip:
        (left, top), width = self.scroll_offset, self.size.width
        rows, cols = self.game.view.shape
        first, cut = divmod(left - self._indent(top + y), self._width)
        gap = Segment(" " * (self._width - _CELL_WIDTH), self.rich_style)
        segments = [Segment(" " * self._width, self.rich_style)] * (first < 0)
        for col in range(max(first, 0), min(first + width // self._width + 2, cols)):
            segments += [self._segment(top + y, col), gap] if top + y < rows else []
        return Strip(segments).crop_extend(cut, cut + width, self.rich_style)

    def _indent(self, row: int) -> int:
        return self._shift * (row % 2)

    def _segment(self, row: int, col: int) -> Segment:
        style = self._cell_style(row, col)
        is_risk = self.risks is not None and self.game.view[row, col] < 0 and style.symbol.isdigit()
        text = f" {style.symbol}{'%' if is_risk else ' '}"[:_CELL_WIDTH]  # so 3% is not a 3
        if (row, col) == self.cursor:
            marked = f">{text[1:]}" if is_risk else f"[{style.symbol}]"
            return Segment(marked, _rich_style(WHITE, BLACK, True))
        if (row, col) in self._clues:
            return Segment(f"({self.game.view[row, col]})", _rich_style(BLACK, CLUE, True))
        return Segment(text, _rich_style(style.foreground, style.background, not is_risk))

    def _cell_style(self, row: int, col: int) -> CellStyle:
        value = int(self.game.view[row, col])
        if value >= 0 or value == HOLE:
            return CELL_STYLES[value]
        if self.game.status != Status.PLAYING and self.game.grid is not None:
            if self.game.grid[row, col]:
                is_found = value == FLAG or self.game.status == Status.WON
                return CELL_STYLES[FLAG] if is_found else _UNFOUND_MINE
            return _WRONG_FLAG if value == FLAG else _COVERED
        if (row, col) in self._mines:
            return risk_style(1, flagged=value == FLAG)
        if self.risks is not None:
            style = risk_style(float(self.risks[row, col]))
            return style._replace(symbol=CELL_STYLES[FLAG].symbol) if value == FLAG else style
        return CELL_STYLES[FLAG] if value == FLAG else _COVERED


@cache
def _rich_style(foreground: str, background: str, bold: bool) -> Style:
    return Style(color=foreground, bgcolor=background, bold=bold)
