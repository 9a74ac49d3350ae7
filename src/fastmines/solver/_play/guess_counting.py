"""`play` with a strategy of the caller's own, whose guesses the solver has to count."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ..._engine.batch import GameBatch
from ..._engine.game import Game
from ..._support.cells import FLAG, HIDDEN, MINE, Mask, Status, View
from ..._support.parallel import run_chunks
from ..._support.topology import Topology
from .. import _kernels
from .._kernels.records import NO_CELL, Games
from .own_strategy import Chooser, Indices, chunk_size, naming, play_batch, play_game


@dataclass(frozen=True)
class OwnPlayer:
    """Carries on games as the kernel `play_games` does, with a callable's moves."""

    games: Games
    last_views: View
    topology: Topology  # with its holes, for the views that the strategy gets
    choose: Chooser
    max_work: int
    is_batch: bool  # whether an error should name its board

    def run(self, batched: bool, workers: int) -> None:
        self.last_views[:] = self.games.views
        self.last_views[self.last_views == FLAG] = HIDDEN
        states = self.games.states
        (boards,) = np.nonzero(states["status"] == Status.PLAYING)
        _, rows, cols = self.last_views.shape
        size = chunk_size(rows, cols, batched)
        # A strategy gets one mine count, so the games of a chunk must share it.
        boards = boards[np.argsort(states["mines"][boards], kind="stable")]
        groups = np.split(boards, np.flatnonzero(np.diff(states["mines"][boards])) + 1)
        chunks = [group[k : k + size] for group in groups for k in range(0, len(group), size)]
        play = self.play_together if batched else self.play_in_turn
        run_chunks(lambda k, _: play(chunks[k]), len(chunks), 1, workers)

    def play_in_turn(self, boards: NDArray[np.intp]) -> None:
        for board in boards.tolist():
            state, view = self.games.states[board], self.last_views[board]
            grid = self.games.boards[board] == MINE
            game = Game.from_grid(grid, view=view, topology=self.topology)
            if state["start"] != NO_CELL:
                game.reveal(*divmod(int(state["start"]), view.shape[1]))
            allow = partial(self.allow, board, np.zeros(view.size, np.bool_))
            play_game(game, self.choose, self.position(board), allow)
            state["status"], view[:] = game.status, game.view

    def play_together(self, boards: NDArray[np.intp]) -> None:
        proved = np.zeros((len(boards), self.last_views[0].size), np.bool_)

        def refuse(playing: Indices, views: View, cells: Indices) -> list[int]:
            refused = []
            for k in playing[~proved[playing, cells[playing]]].tolist():
                with naming(self.position(int(boards[k]))):
                    if not self.allow(boards[k], proved[k], views[k], cells[k]):
                        refused.append(k)
            return refused

        states = self.games.states[boards]
        grids = self.games.boards[boards] == MINE
        batch = GameBatch.from_grids(grids, views=self.last_views[boards], topology=self.topology)
        if states["start"][0] != NO_CELL:  # all have a start, or none
            batch.step(states["start"])
        name = f"among boards {boards[0]} to {boards[-1]}" if self.is_batch else None
        mines = int(states["mines"][0])
        won, self.last_views[boards] = play_batch(batch, mines, self.choose, name, refuse)
        self.games.states["status"][boards[won]] = Status.WON

    def allow(self, board: int, proved: Mask, view: View, cell: int) -> bool:
        """Count a move if it is a guess; return False if that would be one too many.

        `proved` keeps the game's cells that had no risk at the last count, as they never will.
        """
        if proved[cell]:
            return True
        state = self.games.states[board]
        if self.games.boards[board].item(cell) != MINE:  # a mine is a guess, with no need to count
            risks, topology, mines = np.empty(view.shape), self.games.topology, int(state["mines"])
            view = np.asarray(view)
            _kernels.active.find_risks(view, topology, mines, False, self.max_work, risks)
            np.equal(risks.ravel(), 0, out=proved)
            if proved[cell]:
                return True
        if state["guesses"] == state["max_guesses"]:
            return False
        state["guesses"] += 1
        return True

    def position(self, board: int) -> int | None:
        return board if self.is_batch else None
