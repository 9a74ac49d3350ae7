"""One click in each of many games."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import Board, View
from .rules import GameState, Rules, reveal


def step_games(
    boards: Board,
    views: View,
    indices: NDArray[np.uint64],
    status: NDArray[np.int8],
    safe_left: NDArray[np.int32],
    cells: NDArray[np.int64],
    opened: NDArray[np.int32],
    mines: int,
    seed: int,
    clear_side: int,
    connectivity: int,
) -> None:
    """Reveal `cells[k]` in game k. A game with nothing open has yet to place its mines."""
    rules = Rules(mines, seed, clear_side, connectivity)
    for k, (board, view) in enumerate(zip(boards, views, strict=True)):
        placed = safe_left[k] < view.size - mines
        game = GameState(board, view, int(indices[k]), placed, int(status[k]), int(safe_left[k]))
        opened[k] = reveal(rules, game, int(cells[k]))
        status[k], safe_left[k] = game.status, game.safe_left
