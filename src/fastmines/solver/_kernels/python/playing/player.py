"""Whole games. Only this file sees a board, and it passes on a number only when it is opened."""

import numpy as np
from numpy.typing import NDArray

from fastmines._kernels.python.flood import flood
from fastmines._support.cells import HIDDEN, MINE, Board

from ..queries import analyse, safe_cells
from .guess import guess


def play(board: Board, mines: int, start: int, heuristics: int | None, max_work: int) -> bool:
    """Play from a first click; return whether that wins. With no heuristics, stop at a guess."""
    view, clicks = np.full(board.shape, HIDDEN, np.int8), [start]
    while mines < board.size:
        for cell in clicks:
            if board.flat[cell] == MINE:
                return False
            opened = flood(board, view, cell, connectivity=8)
            view.put(opened, board.take(opened))
        if np.count_nonzero(view == HIDDEN) == mines:
            break
        analysis = analyse(view, mines, False, max_work)
        clicks = safe_cells(analysis)
        if not clicks:
            if heuristics is None:
                return False
            clicks = [guess(analysis, heuristics)]
    return True


def play_boards(
    boards: Board, mines: int, start: int, heuristics: int, max_work: int, won: NDArray[np.uint8]
) -> None:
    """Play each board from the cell `start`, and write whether it was won."""
    won[:] = [play(board, mines, start, heuristics, max_work) for board in boards]


def first_solvable(boards: Board, mines: int, start: int, max_work: int) -> int | None:
    """Return the index of the first board that logic alone clears from `start`, or None."""
    solvable = (k for k, board in enumerate(boards) if play(board, mines, start, None, max_work))
    return next(solvable, None)
