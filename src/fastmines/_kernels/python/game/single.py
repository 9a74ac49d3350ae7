"""One game as a Python object."""

from array import array
from collections.abc import Callable
from threading import RLock
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import FLAG, HIDDEN, Board, Status, View
from ...._support.checks import check_cell
from ...._support.readers import Readers
from ...._support.records import ACTIONS, Progress, Setup
from ...._support.rules import cells_on
from ...._support.topology import show_holes
from ...._support.topology_array import attach
from .rules import GameState, chord, reveal


class GameCore:
    """A board and its view, with the moves on them. `new_game` and `resume_game` make one."""

    def __init__(self, setup: Setup, board: Board, view: View, progress: Progress) -> None:
        placed, status, safe_left, self.flags = progress
        self.setup, self.mines, self.board, self.view = setup, setup.mines, board, view
        self._game = GameState(board, view, setup.index, setup.mines, placed, status, safe_left)
        self.start: View | None = None  # where the record begins; None if all was hidden
        self._moves = array("Q")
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

    @property
    def moves(self) -> bytes:
        """The record, as the bytes of its 64-bit numbers."""
        return self._moves.tobytes()

    @moves.setter
    def moves(self, moves: bytes) -> None:
        self._moves = array("Q", moves)

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> int:
        with self._lock:
            return self._make_move("reveal", reveal, row, col)

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int:
        with self._lock:
            return self._make_move("chord", chord, row, col)

    def flag(self, row: SupportsIndex, col: SupportsIndex) -> bool:
        with self._lock:
            return bool(self._make_move("flag", self._toggle_flag, row, col))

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
            other = GameCore(self.setup, board, self.view.copy(), progress)
            other.start, other.moves = self.start, self.moves
            return other

    def _toggle_flag(self, _: Setup, game: GameState, cell: int) -> int:
        shown = game.view.reshape(-1)
        if self.status == Status.PLAYING and shown[cell] in (HIDDEN, FLAG):
            self.flags += 1 if shown[cell] == HIDDEN else -1
            shown[cell] = FLAG if shown[cell] == HIDDEN else HIDDEN
        return bool(shown[cell] == FLAG)

    def _make_move(
        self, action: str, move: Callable[..., int], row: SupportsIndex, col: SupportsIndex
    ) -> int:
        cell, was_playing = self._begin_move(row, col), self.status == Status.PLAYING
        recorded = array("Q", [4 * cell + ACTIONS.index(action)] * was_playing)
        result = move(self.setup, self._game, cell)
        self._moves += recorded  # with no call before it, at which Ctrl-C could take effect
        return result

    def _begin_move(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Check the cell and forget the last move; return `row * cols + col`."""
        rows, cols = self.view.shape
        row, col = check_cell(row, col, rows, cols)
        if self._readers.holding():  # They keep that memory, and the game goes on in a copy.
            self.view = self._game.view = self.view.copy()
        self._readers.clear()
        self._game.log = []
        return int(row * cols + col)


def new_game(setup: tuple[Any, ...]) -> GameCore:
    """Start a game, from the checked fields of a `Setup`."""
    setup = Setup(*setup)
    board = np.empty((setup.rows, setup.cols), np.uint8)
    view = show_holes(np.full(board.shape, HIDDEN, np.int8), setup.topology)
    safe = cells_on(setup.rows, setup.cols, setup.topology) - setup.mines
    progress = Progress(False, Status.PLAYING if safe else Status.WON, safe, 0)
    return GameCore(setup, board, view, progress)


def resume_game(
    setup: tuple[Any, ...], board: Board, view: View, progress: tuple[Any, ...]
) -> GameCore:
    """Carry on from the checked fields of a `Setup` and a `Progress`. It keeps the arrays."""
    return GameCore(Setup(*setup), board, view, Progress(*progress))
