"""A game's record: where it began, and the moves that have been made since."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from .. import _kernels
from .._support.cells import MINE, Action
from .._support.records import ACTIONS
from .game_state import game_at
from .positions import hidden_view

if TYPE_CHECKING:
    from .._kernels.python import GameCore

Move: TypeAlias = tuple[Action, int, int]  # an action, a row and a column


def list_moves(core: "GameCore") -> tuple[Move, ...]:
    cols = core.setup.cols
    codes = np.frombuffer(core.moves, np.uint64).tolist()
    return tuple([(ACTIONS[code % 4], code // 4 // cols, code // 4 % cols) for code in codes])


def at_start(core: "GameCore") -> "GameCore":
    """Return a new game at the position where this one's record begins."""
    setup, view = core.setup, core.start
    if view is None and setup.seed is not None:
        return _kernels.active.new_game((*setup,))
    if view is None:
        view = hidden_view(setup.rows, setup.cols, setup.topology)
    is_placed = setup.seed is None or view.max() >= 0
    return game_at(setup, core.board == MINE if is_placed else None, view)


def replayed(core: "GameCore", moves: tuple[Move, ...]) -> "GameCore":
    """Return a new game that has had these moves in place of this one's."""
    game = at_start(core)
    for action, row, col in moves:
        getattr(game, action)(row, col)
    return game.copy()  # which has no last move to list
