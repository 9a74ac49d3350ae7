"""Many games in a struct of arrays, with a click, a restart or a new position in each."""

import numpy as np
from numpy.typing import NDArray

from ..._support.actions import check_actions
from ..._support.cells import FLAG, HIDDEN, HOLE, Mask, Status
from ..._support.records import GameArrays, Positions, Setup
from .rules import GameState, reveal


class BatchCore:
    """The arrays of a `GameArrays`, with the moves on them."""

    def __init__(self, arrays: GameArrays, setup: Setup) -> None:
        self.games, self.setup = arrays, setup
        self._cells = setup.rows * setup.cols

    def read_actions(self, actions: object, ended: Mask | bool) -> NDArray[np.int64]:
        """Return a private array of the cells to click. A game that has `ended` counts as over."""
        return check_actions(actions, self._cells, self.games.status, ended)

    def step(self, cells: NDArray[np.int64], first: int, stop: int) -> None:
        """In each game k from `first` to `stop`, reveal `cells[k]`."""
        for k in range(first, stop):
            self.click(k, int(cells[k]))

    def restart(self, chosen: Mask, stride: int) -> bool:
        """Start the chosen games afresh, `stride` boards further on, but a given grid again.

        Return False, having changed no game, if one has no such board.
        """
        games = self.games
        moving_on = chosen & ~games.given
        if int(games.indices[moving_on].max(initial=0)) + stride >= 2**64:
            return False
        for k in np.flatnonzero(chosen).tolist():
            if moving_on[k]:
                games.indices[k] += np.uint64(stride)
            self.cover(k)
        return True

    def load(self, games: NDArray[np.int64], positions: Positions) -> None:
        """Put each of the positions in one of these games. Flags become hidden cells."""
        ours = self.games
        ours.boards[games], ours.present[games] = positions.boards, positions.present
        ours.views[games] = np.where(positions.views == FLAG, HIDDEN, positions.views)
        ours.mines[games], ours.safe_left[games] = positions.mines, positions.safe_left
        ours.status[games], ours.given[games], ours.opened[games] = positions.status, True, 0

    def cover(self, k: int) -> None:
        """Hide every cell of game k. Its holes stay."""
        games = self.games
        is_hole = (games.views[k] == HOLE) & (games.present[k] < self._cells)
        games.views[k], games.opened[k] = np.where(is_hole, HOLE, HIDDEN), 0
        games.safe_left[k] = games.present[k] - games.mines[k]
        games.status[k] = Status.PLAYING if games.safe_left[k] else Status.WON

    def click(self, k: int, cell: int) -> None:
        boards, views, indices, status, safe_left, mines, present, given, opened = self.games
        # A random board gets its mines at the first click. That opens a cell or else loses, and
        # `reveal` does not look at `placed` in a game that is lost.
        placed = given[k] or safe_left[k] < present[k] - mines[k]
        game = GameState(
            boards[k],
            views[k],
            int(indices[k]),
            int(mines[k]),
            placed,
            int(status[k]),
            int(safe_left[k]),
        )
        opened[k] = reveal(self.setup, game, cell)
        status[k], safe_left[k] = game.status, game.safe_left
