"""The rules of play, reveal and chord, for a single game and a batch alike."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import FLAG, HIDDEN, HOLE, MINE, Board, Status, View
from ...._support.records import Setup
from ...._support.rules import CLEAR_SIDES
from ...._support.topology import neighbors, with_holes
from ..fill import flood
from ..numbered import generate


@dataclass
class GameState:
    board: Board  # unspecified until `placed`
    view: View
    index: int  # which of the seed's boards it gets
    mines: int  # on the board
    placed: bool  # whether the board has its mines
    status: int
    safe_left: int  # how many safe cells are not open
    log: list[NDArray[np.intp]] = field(default_factory=list)  # the cells that a move has opened


def uncover(setup: Setup, game: GameState, cell: int) -> int:
    """Open a hidden cell, spreading if it is a zero; return how many safe cells opened."""
    cells = flood(game.board, game.view, cell, setup.connectivity, setup.topology)
    opened, status = len(cells), game.status
    if game.board.flat[cell] == MINE:
        opened, status = 0, int(Status.LOST)
    elif opened == game.safe_left and status == Status.PLAYING:
        status = int(Status.WON)
    # Ctrl-C takes effect at a call or a loop, so it cannot come between these three lines.
    game.view.reshape(-1)[cells] = game.board.take(cells)
    game.log += [cells]
    game.placed, game.status, game.safe_left = True, status, game.safe_left - opened
    return opened


def reveal(setup: Setup, game: GameState, cell: int) -> int:
    """Click a cell; return how many safe cells opened."""
    if game.status != Status.PLAYING or game.view.flat[cell] != HIDDEN:
        return 0
    if not game.placed:
        row, col = divmod(cell, game.view.shape[1])
        clear = (row, col, CLEAR_SIDES[setup.first_click])
        topology = with_holes(setup.topology, game.view == HOLE)  # In a batch, they may differ.
        generate(game.board, game.mines, setup.seed or 0, game.index, clear, topology)
    return uncover(setup, game, cell)


def chord(setup: Setup, game: GameState, cell: int) -> int:
    """Open around a number that has all its flags; return how many safe cells opened."""
    shown = game.view.reshape(-1)
    around = neighbors(cell, setup.rows, setup.cols, topology=setup.topology)
    flags = sum(shown[near] == FLAG for near in around)
    if game.status != Status.PLAYING or flags != shown[cell]:
        return 0
    return sum(uncover(setup, game, near) for near in around if shown[near] == HIDDEN)
