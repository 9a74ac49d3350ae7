"""One game as a Python object."""

from threading import RLock
from typing import SupportsIndex

from ..._support.cells import FLAG, HIDDEN, Board, Status, View
from ..._support.checks import check_cell
from ..._support.records import Progress, Setup
from .rules import GameState, chord, reveal


class GameCore:
    """A board and its view, with the moves on them."""

    def __init__(self, board: Board, view: View, setup: Setup, progress: Progress) -> None:
        placed, status, safe_left, self.flags = progress
        self._setup = setup
        self._game = GameState(board, view, setup.index, placed, status, safe_left)
        self._lock = RLock()

    @property
    def status(self) -> int:
        return self._game.status

    @property
    def safe_left(self) -> int:
        return self._game.safe_left

    @property
    def placed(self) -> bool:
        return self._game.placed

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> int:
        with self._lock:
            return reveal(self._setup, self._game, self._locate(row, col))

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int:
        with self._lock:
            return chord(self._setup, self._game, self._locate(row, col))

    def flag(self, row: SupportsIndex, col: SupportsIndex) -> bool:
        cell, shown = self._locate(row, col), self._game.view.reshape(-1)
        with self._lock:
            if self.status == Status.PLAYING and shown[cell] in (HIDDEN, FLAG):
                self.flags += 1 if shown[cell] == HIDDEN else -1
                shown[cell] = FLAG if shown[cell] == HIDDEN else HIDDEN
            return bool(shown[cell] == FLAG)

    def snapshot(self, view: View) -> Progress:
        """Copy the view to `view`; return the progress that goes with it."""
        with self._lock:
            view[:] = self._game.view
            return Progress(self.placed, self.status, self.safe_left, self.flags)

    def _locate(self, row: SupportsIndex, col: SupportsIndex) -> int:
        rows, cols = self._game.view.shape
        row, col = check_cell(row, col, rows, cols)
        return int(row * cols + col)
