"""Playing a series of seeded games, with built-in strategies and with the caller's own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels as engine_kernels
from .._engine.batch import GameBatch
from .._engine.game import Game
from .._engine.shards import Counts, Runner
from .._support.arrays import as_integers
from .._support.cells import HIDDEN, Cell, Mask, Status, View
from .._support.checks import (
    CLEAR_SIDES,
    check_bool,
    check_choice,
    check_index,
    check_pair,
    check_positive,
    check_rules,
)
from .._support.interrupt import checkpoint
from .._support.seed import Seed, resolve_seed
from . import _kernels
from ._batches import flat_cells
from ._kernels.errors import LimitError
from ._kernels.policy import STRATEGIES, Heuristic
from ._kernels.records import GAME, NO_LIMIT, Games
from ._limits import check_max_work, check_size
from ._results import Move

Chooser: TypeAlias = Callable[[View, int], Cell | ArrayLike | Move]
Strategy: TypeAlias = str | Chooser

_CHUNK_CELLS = 8192  # 17 expert games, some milliseconds
_BATCH_GAMES = 1024  # enough to keep a neural network busy
_BATCH_CELLS = 1 << 22  # a bound on memory, for large boards


class _BuiltIn(NamedTuple):
    """A built-in strategy, with the first click that it makes in every game."""

    heuristics: Heuristic
    start: tuple[int, int]


@dataclass(frozen=True)
class Series:
    """The games to play, but for their seed: checked, and able to go to another process."""

    rows: int
    cols: int
    mines: int
    games: int
    index: int  # of the first game
    first_click: str
    start: tuple[int, int] | None  # None if the strategy chooses
    batched: bool  # whether the caller's strategies take many views at once
    max_work: int

    def play_all(
        self, strategies: list[Strategy], runner: Runner, seed: Seed
    ) -> tuple[list[int], int]:
        """Play with each strategy; return `count_outcomes` of all the games, and the seed used."""
        players = [each if callable(each) else self.built_in(each) for each in strategies]
        seed = resolve_seed(seed)  # last, so that a refusal advances no Generator
        chunk = _CHUNK_CELLS // (self.rows * self.cols)
        if self.batched and any(map(callable, strategies)):
            chunk = min(_BATCH_GAMES, _BATCH_CELLS // (self.rows * self.cols))
        task = partial(self.count_outcomes, players, seed)
        indices = range(self.index, self.index + self.games)
        return runner.add_up(task, indices, chunk, "games").tolist(), seed

    def built_in(self, name: object) -> _BuiltIn:
        heuristics = STRATEGIES[check_choice("strategy", name, STRATEGIES)]
        if self.start is not None:
            return _BuiltIn(heuristics, self.start)
        view = np.full((self.rows, self.cols), HIDDEN, np.int8)
        move = _kernels.active.choose_move(view, self.mines, heuristics, self.max_work)
        # A board of nothing but mines has no move, and is won whatever the click.
        return _BuiltIn(heuristics, divmod(move[0] if move else 0, self.cols))

    def count_outcomes(
        self, players: list[_BuiltIn | Chooser], seed: int, indices: range
    ) -> Counts:
        """Count the games by who won them: a bit for each player, the first player's highest."""
        outcomes = np.zeros(len(indices), np.int64)
        for player in players:
            if isinstance(player, _BuiltIn):
                won = self.play_built_in(player, seed, indices)
            elif self.batched:
                won = self.play_batch(player, seed, indices)
            else:
                won = np.array([self.play_one(player, seed, index) for index in indices])
            outcomes = 2 * outcomes + won
        return np.bincount(outcomes, minlength=2 ** len(players)).astype(np.int64)

    def play_built_in(self, player: _BuiltIn, seed: int, indices: range) -> Mask:
        boards = np.empty((len(indices), self.rows, self.cols), np.uint8)
        row, col = player.start
        clear = (row, col, CLEAR_SIDES[self.first_click])
        engine_kernels.active.generate_boards(boards, self.mines, seed, indices.start, clear)
        states = np.empty(len(indices), GAME)
        states[:] = self.mines, row * self.cols + col, NO_LIMIT, 0, Status.PLAYING
        games = Games(boards, np.full((1, self.rows, self.cols), HIDDEN, np.int8), states, None)
        if failure := _kernels.active.play_games(games, player.heuristics, self.max_work):
            with _naming(f"game {indices[failure[0]]}"):
                raise failure[1]
        return np.asarray(states["status"] == Status.WON.value)

    def play_one(self, choose: Chooser, seed: int, index: int) -> bool:
        size = (self.rows, self.cols)
        game = Game(*size, self.mines, seed=seed, index=index, first_click=self.first_click)
        if self.start is not None:
            game.reveal(*self.start)
        while game.status == Status.PLAYING:
            checkpoint()
            with _naming(f"game {index}"):
                move = choose(game.view, self.mines)
            pair = (move.row, move.col) if isinstance(move, Move) else move
            cell = check_pair("the strategy's move", pair, *size)
            if game.view[cell] != HIDDEN:
                raise ValueError(f"strategy must return a hidden cell, got the open cell {cell}")
            game.reveal(*cell)
        return game.status == Status.WON

    def play_batch(self, choose: Chooser, seed: int, indices: range) -> Mask:
        size = (len(indices), self.rows, self.cols, self.mines)
        batch = GameBatch(*size, seed=seed, index=indices.start, first_click=self.first_click)
        actions = np.zeros(len(batch), np.int64)  # that of a finished game is wasted
        if self.start is not None:
            batch.step(actions + self.start[0] * self.cols + self.start[1])
        while len(playing := np.flatnonzero(batch.status == Status.PLAYING)):
            checkpoint()
            with _naming(f"among games {indices[0]} to {indices[-1]}"):
                moves = choose(batch.view[playing], self.mines)  # a copy, to keep or change
            actions[playing] = _check_moves(moves, batch.view, playing)
            batch.step(actions)
        return np.asarray(batch.status == Status.WON)


@contextmanager
def _naming(games: str) -> Iterator[None]:
    """Put a game's index in a LimitError, so that the game can be played again alone."""
    try:
        yield
    except LimitError as error:
        error.args = (f"{games}: {error}",)
        raise


def check_series(
    board: tuple[object, object, object, object],
    games: object,
    index: object,
    start: object,
    batched: object,
    max_work: object,
) -> Series:
    """`board` is the rows, the columns, the mines and the rule for the first click."""
    rows, cols, mines, first_click = check_rules(*board)
    check_size(rows, cols)
    games = check_positive("games", games)
    index = check_index(index, games)
    cell = None if start is None else check_pair("start", start, rows, cols)
    batched, max_work = check_bool("batched", batched), check_max_work(max_work)
    return Series(rows, cols, mines, games, index, first_click, cell, batched, max_work)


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
            f"got the open cell {divmod(int(cells[board]), cols)}"
        )
    return cells
