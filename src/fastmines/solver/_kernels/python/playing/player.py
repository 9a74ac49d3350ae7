"""Whole games. Of the player, only this file sees a board. It passes on a number once opened."""

import numpy as np

from fastmines._kernels.python.flood import flood
from fastmines._support.cells import FLAG, HIDDEN, HOLE, MINE, Board, Mask, Status, View
from fastmines._support.topology import Topology

from ...errors import BOARD_ERRORS, Failure
from ...records import GAME, NO_CELL, Games
from ..queries import analyse, safe_cells
from .guess import guess


def play(
    board: Board, view: View, topology: Topology, state: np.void, heuristics: int, max_work: int
) -> Status:
    """Play an unfinished game on, updating its view and its guesses; return how it stands."""
    mines, start = int(state["mines"]), int(state["start"])
    clicks = [] if start == NO_CELL else [start]
    while mines < np.count_nonzero(view != HOLE):
        for cell in clicks:
            opened = flood(board, view, cell, connectivity=8, topology=topology)
            view.put(opened, board.take(opened))
            if board.flat[cell] == MINE:
                return Status.LOST
        if np.count_nonzero(view == HIDDEN) == mines:
            break
        analysis = analyse(view, topology, mines, False, max_work)
        clicks = safe_cells(analysis)
        if not clicks:
            if state["guesses"] == state["max_guesses"]:
                return Status.PLAYING
            state["guesses"] += 1
            clicks = [guess(analysis, heuristics)]
    return Status.WON


def play_games(games: Games, heuristics: int, max_work: int) -> Failure | None:
    """Play each game until it ends or runs out of guesses. Stop at the first board that fails."""
    for k, (board, state) in enumerate(zip(games.boards, games.states, strict=True)):
        view = games.views[k % len(games.views)].copy()
        view[view == FLAG] = HIDDEN
        try:
            if state["status"] == Status.PLAYING:
                state["status"] = play(board, view, games.topology, state, heuristics, max_work)
        except BOARD_ERRORS as error:
            return k, error
        if games.last_views is not None:
            games.last_views[k] = view
    return None


def first_solvable(
    boards: Board, holes: Mask | None, topology: Topology, mines: int, start: int, max_work: int
) -> int | None:
    """Return the index of the first board that logic alone clears from `start`, or None."""
    state = np.array([(mines, start, 0, 0, Status.PLAYING)], GAME)[0]
    for k, board in enumerate(boards):
        view = np.full(board.shape, HIDDEN, np.int8)
        if holes is not None:
            view[holes] = HOLE
        if play(board, view, topology, state, 0, max_work) == Status.WON:
            return k
    return None
