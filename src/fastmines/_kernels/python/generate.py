"""Numbered boards from a seed: placement, then the count."""

from ..._support.cells import Board, Clear
from .count import count
from .place import place


def generate(board: Board, mines: int, seed: int, index: int, clear: Clear) -> None:
    rows, cols = board.shape
    count(place(rows, cols, mines, seed, index, clear), board, mark_mines=True)


def generate_boards(out: Board, mines: int, seed: int, index: int, clear: Clear) -> None:
    """Fill `out` with the boards from `index` on."""
    for k, board in enumerate(out):
        generate(board, mines, seed, index + k, clear)
