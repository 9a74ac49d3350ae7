"""Playing games with a strategy of the caller's own, one view at a time or many at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._engine.batch import GameBatch
from .._engine.game import Game
from .._support.arrays import as_integers
from .._support.cells import HIDDEN, HOLE, Cell, Mask, Status, View
from .._support.checks import check_bool, check_pair
from .._support.interrupt import checkpoint
from ._batches import flat_cells
from ._kernels.errors import LimitError
from ._results import Move

Chooser: TypeAlias = Callable[[View, int], Cell | ArrayLike | Move]
Strategy: TypeAlias = str | Chooser

_CHUNK_CELLS = 8192  # 17 expert games, some milliseconds
_BATCH_GAMES = 1024  # enough to keep a neural network busy
_BATCH_CELLS = 1 << 22  # a bound on memory, for large boards


def check_batched(batched: object, *strategies: Strategy) -> bool:
    checked = check_bool("batched", batched)
    if checked and not any(map(callable, strategies)):
        raise ValueError("batched=True needs a strategy of your own: leave it out for a built-in")
    return checked


def chunk_size(rows: int, cols: int, batched: bool) -> int:
    """Return how many games a thread takes at a time."""
    cells = rows * cols
    return max(min(_BATCH_GAMES, _BATCH_CELLS // cells) if batched else _CHUNK_CELLS // cells, 1)


def play_game(
    game: Game, choose: Chooser, name: str, allow: Callable[[View, int], bool] | None = None
) -> None:
    """Play a game until it ends, or until ``allow(view, row * cols + col)`` refuses a move."""
    (rows, cols), mines = game.view.shape, game.mines
    while game.status == Status.PLAYING:
        checkpoint()
        with naming(name):
            move = choose(game.view.copy(), mines)  # a copy, to keep or change
        pair = (move.row, move.col) if isinstance(move, Move) else move
        row, col = cell = check_pair("the strategy's move", pair, rows, cols)
        if game.view[cell] != HIDDEN:
            raise ValueError(
                f"strategy must return a hidden cell, got {_name_cell(game.view, cell)}"
            )
        if allow is not None and not allow(game.view, row * cols + col):
            return
        game.reveal(row, col)


def play_batch(
    batch: GameBatch,
    mines: int,
    choose: Chooser,
    name: str,
    allow: Callable[[int, View, int], bool] | None = None,
) -> tuple[Mask, View]:
    """The same for games with equal mines; return which are won, and their last views.

    `allow` gets a game's position in the batch first.
    """
    actions = np.zeros(len(batch), np.int64)  # that of a finished game is wasted
    # A step clicks in every game, so the views of those that are stopped are set aside.
    stopped, stopped_views = np.zeros(len(batch), np.bool_), np.empty_like(batch.view)
    while len(playing := np.flatnonzero((batch.status == Status.PLAYING) & ~stopped)):
        checkpoint()
        with naming(name):
            moves = choose(batch.view[playing], mines)  # a copy, to keep or change
        views = np.asarray(batch.view)
        actions[playing] = _check_moves(moves, views, playing)
        if allow is not None:
            for k in playing.tolist():
                if not allow(k, views[k], int(actions[k])):
                    stopped[k], stopped_views[k] = True, views[k]
        del views  # or the step would have to copy them
        batch.step(actions)
    won = (batch.status == Status.WON) & ~stopped
    return won, np.where(stopped[:, np.newaxis, np.newaxis], stopped_views, batch.view)


@contextmanager
def naming(games: str) -> Iterator[None]:
    """Put a game's name, if it has one, in a LimitError, so that it can be played again alone."""
    try:
        yield
    except LimitError as error:
        if games:
            error.args = (f"{games}: {error}",)
        raise


def _name_cell(view: View, cell: tuple[int, int]) -> str:
    return f"the {'hole' if view[cell] == HOLE else 'open cell'} {cell}"


def _check_moves(moves: Any, views: View, playing: NDArray[np.intp]) -> NDArray[np.int32]:
    """Return `row * cols + col` of what a batched strategy chose for the games at `playing`."""
    name, (rows, cols) = "the strategy's moves", views.shape[1:]
    if isinstance(moves, Move):
        pairs = as_integers(name, (moves.row, moves.col)).T
    else:
        pairs = as_integers(name, moves)
    if pairs.shape != (len(playing), 2):
        raise ValueError(
            f"with batched=True, strategy must return a (row, col) for each view: "
            f"shape {(len(playing), 2)}, got shape {pairs.shape}"
        )
    cells = flat_cells(pairs[:, 0], pairs[:, 1], rows, cols, of="the strategy's ")
    is_open = views.reshape(len(views), -1)[playing, cells] != HIDDEN
    if is_open.any():
        board = int(is_open.argmax())
        raise ValueError(
            f"board {board}: strategy must return a hidden cell, "
            f"got {_name_cell(views[playing[board]], divmod(int(cells[board]), cols))}"
        )
    return cells
