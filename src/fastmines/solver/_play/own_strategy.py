"""Playing games with a strategy of the caller's own, one view at a time or many at once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._engine.batch import GameBatch
from ..._engine.game import Game
from ..._support.actions import flat_cells
from ..._support.arrays import as_integers
from ..._support.cells import HIDDEN, HOLE, Cell, Mask, Status, View
from ..._support.checks import check_bool, check_pair
from ..._support.interrupt import checkpoint
from .._kernels.errors import LimitError
from .._kernels.policy import BuiltIn
from .results import Move

Chooser: TypeAlias = Callable[[View, int], Cell | ArrayLike | Move[Any, Any]]
Strategy: TypeAlias = BuiltIn | Chooser
Indices: TypeAlias = NDArray[np.integer[Any]]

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
    game: Game, choose: Chooser, board: int | None, allow: Callable[[View, int], bool] | None = None
) -> None:
    """Play a game until it ends, or until ``allow(view, row * cols + col)`` refuses a move."""
    (rows, cols), mines, playing = game.shape, game.mines, Status.PLAYING
    with naming(board):
        while game.status == playing:
            checkpoint()
            move = choose(game.view.copy(), mines)  # a copy, to keep or change
            for k, (row, col) in enumerate(_check_move(move, game.view, rows, cols)):
                # An earlier cell of the same move may have opened this one, or ended the game.
                if k == 0 or (game.status == playing and game.view.item(row, col) == HIDDEN):
                    if allow is not None and not allow(game.view, row * cols + col):
                        return
                    game.reveal(row, col)


def play_batch(
    batch: GameBatch,
    mines: int,
    choose: Chooser,
    name: str | None,
    refuse: Callable[[Indices, View, Indices], list[int]] | None = None,
) -> tuple[Mask, View]:
    """The same for games with equal mines; return which are won, and their last views.

    `refuse` gets which games are on, and the views and moves of all. It returns those to stop.
    """
    actions = np.zeros(len(batch), np.int64)  # that of a finished game is wasted
    # A step clicks in every game, so the views of those that are stopped are set aside.
    stopped, stopped_views = np.zeros(len(batch), np.bool_), np.empty_like(batch.view)
    while len(playing := np.flatnonzero((batch.status == Status.PLAYING) & ~stopped)):
        checkpoint()
        with naming(name):
            moves = choose(batch.view[playing], mines)  # a copy, to keep or change
        views = np.asarray(batch.view)
        turns = _check_moves(moves, views, playing)
        del views  # or a step would have to copy them
        for cells in turns:
            actions[playing] = cells
            if refuse is not None:
                views = np.asarray(batch.view)
                is_hidden = views.reshape(len(views), -1)[playing, cells] == HIDDEN
                is_playing = (batch.status == Status.PLAYING) & ~stopped
                refused = refuse(playing[is_hidden & is_playing[playing]], views, actions)
                stopped[refused], stopped_views[refused] = True, views[refused]
                del views
            batch.step(actions)
    won = (batch.status == Status.WON) & ~stopped
    return won, np.where(stopped[:, np.newaxis, np.newaxis], stopped_views, batch.view)


@contextmanager
def naming(which: int | str | None) -> Iterator[None]:
    """Put a board's position, or words for several, in a LimitError, so that it can be found."""
    try:
        yield
    except LimitError as error:
        error.index = which if isinstance(which, int) else None
        if which is not None:
            error.args = (f"{which if error.index is None else f'board {which}'}: {error}",)
        raise


def _name_cell(view: View, cell: tuple[int, int]) -> str:
    return f"the {'hole' if view[cell] == HOLE else 'open cell'} {cell}"


def _check_move(move: Any, view: View, rows: int, cols: int) -> list[tuple[int, int]]:
    """Return the cells that a strategy chose."""
    if isinstance(move, Move):
        move = move.row, move.col
    # A tuple is one cell, as that of `np.nonzero` would pass for two cells if it named two.
    is_listed = isinstance(move, list) and bool(move) and hasattr(move[0], "__len__")
    is_several = is_listed or (getattr(move, "ndim", 1) == 2 and len(move) > 0)
    pairs = move if is_several else [move]
    cells = [check_pair("the strategy's move", pair, rows, cols) for pair in pairs]
    for cell in cells:
        if view.item(cell) != HIDDEN:
            raise ValueError(f"strategy must return a hidden cell, got {_name_cell(view, cell)}")
    return cells


def _check_moves(moves: Any, views: View, playing: NDArray[np.intp]) -> list[NDArray[np.int32]]:
    """Return what a batched strategy chose for the games at `playing`, one turn after another."""
    name = "the strategy's moves"
    if isinstance(moves, Move):
        pairs = as_integers(name, (moves.row, moves.col)).T
    else:
        pairs = as_integers(name, moves)
    turns = pairs.swapaxes(0, 1) if pairs.ndim == 3 and pairs.size else [pairs]
    if turns[0].shape != (len(playing), 2):
        raise ValueError(
            f"with batched=True, strategy must return a (row, col) for each view: "
            f"shape {(len(playing), 2)}, got shape {pairs.shape}"
        )
    return [_check_hidden(turn, views, playing) for turn in turns]


def _check_hidden(pairs: NDArray[Any], views: View, playing: NDArray[np.intp]) -> NDArray[np.int32]:
    """Return `row * cols + col` of a cell for each game."""
    rows, cols = views.shape[1:]
    cells = flat_cells(pairs[:, 0], pairs[:, 1], rows, cols, of="the strategy's ")
    is_open = views.reshape(len(views), -1)[playing, cells] != HIDDEN
    if is_open.any():
        board = int(is_open.argmax())
        raise ValueError(
            f"board {board}: strategy must return a hidden cell, "
            f"got {_name_cell(views[playing[board]], divmod(int(cells[board]), cols))}"
        )
    return cells
