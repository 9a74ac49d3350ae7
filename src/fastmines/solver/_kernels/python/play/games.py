"""Whole games. Of the player, only this file sees a board. It passes on a number once opened."""

import numpy as np

from fastmines._kernels.python.fill import flood
from fastmines._support.cells import FLAG, HIDDEN, HOLE, MINE, Board, Mask, Status, View
from fastmines._support.topology import PLANE, Topology

from ...errors import BOARD_ERRORS, Failure
from ...records import GAME, NO_CELL, Games
from ..logic.knowledge import knowledge_of
from ..risks.analysis import Analysis
from ..risks.settling import settled
from .coin_flips import has_coin_flip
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
        knowledge = knowledge_of(view, topology, mines, False, max_work)
        clicks = [cell for cell, mine in settled(knowledge, state["logic"]).items() if not mine]
        if not clicks and state["logic"] < state["max_logic"]:
            state["logic"] += 1
        elif not clicks:
            if state["guesses"] == state["max_guesses"]:
                return Status.PLAYING
            state["guesses"] += 1
            clicks = [guess(Analysis(knowledge), heuristics)]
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
    boards: Board,
    holes: Mask | None,
    topology: Topology,
    start: int,
    levels: tuple[int, int],
    max_work: int,
) -> tuple[int, int] | None:
    """Return the index of the first board that logic clears from `start`, and its level, or None.

    `levels` has the first level to try, and the last. The boards must have equally many mines.
    """
    mines = np.count_nonzero(boards[0] == MINE)
    for k, board in enumerate(boards):
        state = np.array([(mines, start, 0, 0, Status.PLAYING, *levels)], GAME)[0]
        view = np.full(board.shape, HIDDEN, np.int8)
        if holes is not None:
            view[holes] = HOLE
        if topology is PLANE and has_coin_flip(board, view, start):
            continue
        if play(board, view, topology, state, 0, max_work) == Status.WON:
            return k, int(state["logic"])
    return None
