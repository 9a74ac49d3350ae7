"""Many games in a struct of arrays, with a click, a restart or a new position in each."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import HIDDEN, Mask, Status
from ..._support.records import GameArrays, Positions, Restart, Setup
from .rules import GameState, reveal


class BatchCore:
    """The arrays of a `GameArrays`, with the moves on them."""

    def __init__(self, arrays: GameArrays, setup: Setup, restart: Restart) -> None:
        self._games, self._setup, self._restart = arrays, setup, restart
        self._cells = setup.rows * setup.cols

    def step(self, cells: NDArray[np.int64], first: int, stop: int) -> None:
        """In each game k from `first` to `stop`, reveal `cells[k]`."""
        for k in range(first, stop):
            self._click(k, int(cells[k]))

    def restart(self, chosen: Mask, stride: int) -> bool:
        """Start the chosen games afresh, `stride` boards further on, but a given grid again.

        Return False, having changed no game, if one has no such board.
        """
        games, (pool, start) = self._games, self._restart
        moving_on = chosen if pool is not None else chosen & ~games.given
        if int(games.indices[moving_on].max(initial=0)) + stride >= 2**64:
            return False
        for k in np.flatnonzero(chosen).tolist():
            if moving_on[k]:
                games.indices[k] += np.uint64(stride)
            if pool is not None:
                n = int(games.indices[k]) % len(pool.boards)
                games.boards[k], games.mines[k], games.given[k] = (
                    pool.boards[n],
                    pool.mines[n],
                    True,
                )
            games.views[k], games.opened[k] = HIDDEN, 0
            games.safe_left[k] = self._cells - games.mines[k]
            games.status[k] = Status.PLAYING if games.safe_left[k] else Status.WON
            if start is not None:
                self._click(k, start)
        return True

    def load(self, games: NDArray[np.int64], positions: Positions) -> None:
        """Put each of the positions in one of these games. Flags become hidden cells."""
        ours = self._games
        ours.boards[games], ours.views[games] = positions.boards, positions.views.clip(HIDDEN)
        ours.mines[games], ours.safe_left[games] = positions.mines, positions.safe_left
        ours.status[games], ours.given[games], ours.opened[games] = positions.status, True, 0

    def _click(self, k: int, cell: int) -> None:
        boards, views, indices, status, safe_left, mines, given, opened = self._games
        # A random board gets its mines at the first click. That opens a cell or else loses, and
        # `reveal` does not look at `placed` in a game that is lost.
        placed = given[k] or safe_left[k] < self._cells - mines[k]
        game = GameState(
            boards[k], views[k], int(indices[k]), placed, int(status[k]), int(safe_left[k])
        )
        opened[k] = reveal(self._setup, game, cell)
        status[k], safe_left[k] = game.status, game.safe_left
