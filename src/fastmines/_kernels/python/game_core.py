"""One game as a Python object."""

from threading import RLock
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import FLAG, HIDDEN, Board, Status, View
from ..._support.checks import check_cell
from ..._support.readers import Readers
from ..._support.records import Progress, Setup, check_setup
from ..._support.topology_array import attach
from .rules import GameState, chord, reveal


class GameCore:
    """A board and its view, with the moves on them. `start_game` and `resume_game` make one."""

    def __init__(self, setup: Setup, board: Board, view: View, progress: Progress) -> None:
        placed, status, safe_left, self.flags = progress
        self.setup, self.mines, self.board, self.view = setup, setup.mines, board, view
        self._game = GameState(board, view, setup.index, setup.mines, placed, status, safe_left)
        self._lock, self._readers = RLock(), Readers()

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
            return reveal(self.setup, self._game, self._begin_move(row, col))

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int:
        with self._lock:
            return chord(self.setup, self._game, self._begin_move(row, col))

    def flag(self, row: SupportsIndex, col: SupportsIndex) -> bool:
        with self._lock:
            cell, shown = self._begin_move(row, col), self.view.reshape(-1)
            if self.status == Status.PLAYING and shown[cell] in (HIDDEN, FLAG):
                self.flags += 1 if shown[cell] == HIDDEN else -1
                shown[cell] = FLAG if shown[cell] == HIDDEN else HIDDEN
            return bool(shown[cell] == FLAG)

    def share_view(self) -> View:
        """Return the view, read-only, which no later move changes."""
        with self._lock:
            return attach(self._readers.share("view", self.view), self.setup.topology)

    def last_opened(self) -> NDArray[np.intp]:
        """Return the row and the column of each cell that the last move opened, in row order."""
        with self._lock:
            cells = np.concatenate([np.empty(0, np.intp), *self._game.log])
        return np.column_stack(np.divmod(np.sort(cells), self.view.shape[1]))

    def copy(self) -> "GameCore":
        """Return an independent game in the same state."""
        with self._lock:
            # Once its mines are placed a board never changes, so copies can share it.
            board = self.board if self.placed else np.empty_like(self.board)
            progress = Progress(self.placed, self.status, self.safe_left, self.flags)
            return GameCore(self.setup, board, self.view.copy(), progress)

    def _begin_move(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Check the cell and forget the last move; return `row * cols + col`."""
        rows, cols = self.view.shape
        row, col = check_cell(row, col, rows, cols)
        if self._readers.holding():  # They keep that memory, and the game goes on in a copy.
            self.view = self._game.view = self.view.copy()
            self._readers.forget()
        self._game.log = []
        return int(row * cols + col)


def start_game(
    rows: object,
    cols: object,
    mines: object,
    first_click: object,
    connectivity: object,
    index: object,
    seed: object,
) -> GameCore:
    """Check the arguments of a flat `Game`, and start one."""
    setup = check_setup(rows, cols, mines, first_click, connectivity, index, seed)
    board = np.empty((setup.rows, setup.cols), np.uint8)
    view = np.full(board.shape, HIDDEN, np.int8)
    safe = board.size - setup.mines
    return GameCore(
        setup, board, view, Progress(False, Status.PLAYING if safe else Status.WON, safe, 0)
    )


def resume_game(setup: Setup, board: Board, view: View, progress: Progress) -> GameCore:
    """Carry on a game whose state has been validated. It takes over the arrays."""
    return GameCore(setup, board, view, progress)
