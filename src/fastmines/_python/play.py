"""The rules of play, for a single game, a batch and the solver alike."""

from dataclasses import dataclass

from .._cells import FLAG, HIDDEN, MINE, Bytes, Status, View, neighbors
from .deal import deal
from .flood import fill_view


@dataclass
class Rules:
    """What any number of games can share."""

    mines: int
    seed: int
    clear_side: int  # of the square that the first click keeps clear: 0, 1 or 3
    connectivity: int


@dataclass
class Game:
    board: Bytes
    view: View
    index: int
    placed: bool
    status: int
    safe_left: int


def uncover(rules: Rules, game: Game, cell: int) -> int:
    opened = fill_view(game.board, game.view, cell, rules.connectivity)
    if game.board.flat[cell] == MINE:
        game.status = Status.LOST
        return 0
    game.safe_left -= opened
    if game.safe_left == 0 and game.status == Status.PLAYING:
        game.status = Status.WON
    return opened


def reveal(rules: Rules, game: Game, cell: int) -> int:
    """Click a cell; return how many safe cells opened."""
    if game.status != Status.PLAYING or game.view.flat[cell] != HIDDEN:
        return 0
    if not game.placed:
        row, col = divmod(cell, game.view.shape[1])
        deal(game.board, rules.mines, rules.seed, game.index, (row, col, rules.clear_side))
    opened = uncover(rules, game, cell)
    game.placed = True  # only now, so that an interrupted first click has not happened
    return opened


def chord(rules: Rules, game: Game, cell: int) -> int:
    """Open around a number that has all its flags; return how many safe cells opened."""
    shown = game.view.reshape(-1)
    around = neighbors(cell, *game.view.shape)
    flags = sum(shown[near] == FLAG for near in around)
    if game.status != Status.PLAYING or flags != shown[cell]:
        return 0
    return sum(uncover(rules, game, near) for near in around if shown[near] == HIDDEN)
