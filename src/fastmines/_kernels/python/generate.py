"""Numbered boards from a seed: placement, then the count."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import Board, Clear
from .count import count
from .place import place


def generate(board: Board, mines: int, seed: int, index: int, clear: Clear) -> None:
    rows, cols = board.shape
    count(place(rows, cols, mines, seed, index, clear), board, 0, board.size, mark_mines=True)


def generate_boards(out: Board, mines: int, seed: int, index: int, clear: Clear) -> None:
    """Fill `out` with the boards from `index` on."""
    for k, board in enumerate(out):
        generate(board, mines, seed, index + k, clear)


def quick_board(
    rows: object,
    cols: object,
    mines: object,
    seed: object,
    index: object,
    safe: object,
    opening: object,
    numbered: bool,
) -> NDArray[np.uint8] | None:
    """Decline the short cut past the checks, which saves nothing at this speed."""
    return None
