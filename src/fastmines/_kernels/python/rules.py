"""The rules of play, for a single game, a batch and the solver alike."""

from dataclasses import dataclass

from ..._support.cells import FLAG, HIDDEN, MINE, Board, Status, View, neighbors
from .flood import flood
from .generate import generate


@dataclass
class Rules:
    """What any number of games can share."""

    mines: int
    seed: int
    clear_side: int  # of the square that the first click keeps clear: 0, 1 or 3
    connectivity: int


@dataclass
class GameState:
    board: Board
    view: View
    index: int
    placed: bool
    status: int
    safe_left: int


def uncover(rules: Rules, game: GameState, cell: int) -> int:
    cells = flood(game.board, game.view, cell, rules.connectivity)
    opened, status = len(cells), game.status
    if game.board.flat[cell] == MINE:
        opened, status = 0, int(Status.LOST)
    elif opened == game.safe_left and status == Status.PLAYING:
        status = int(Status.WON)
    # Ctrl-C takes effect at a call or a loop, so it cannot come between these two lines.
    game.view.reshape(-1)[cells] = game.board.take(cells)
    game.placed, game.status, game.safe_left = True, status, game.safe_left - opened
    return opened


def reveal(rules: Rules, game: GameState, cell: int) -> int:
    """Click a cell; return how many safe cells opened."""
    if game.status != Status.PLAYING or game.view.flat[cell] != HIDDEN:
        return 0
    if not game.placed:
        row, col = divmod(cell, game.view.shape[1])
        generate(game.board, rules.mines, rules.seed, game.index, (row, col, rules.clear_side))
    return uncover(rules, game, cell)


def chord(rules: Rules, game: GameState, cell: int) -> int:
    """Open around a number that has all its flags; return how many safe cells opened."""
    shown = game.view.reshape(-1)
    around = neighbors(cell, *game.view.shape)
    flags = sum(shown[near] == FLAG for near in around)
    if game.status != Status.PLAYING or flags != shown[cell]:
        return 0
    return sum(uncover(rules, game, near) for near in around if shown[near] == HIDDEN)
