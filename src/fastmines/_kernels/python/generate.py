"""Numbered boards from a seed: placement, then the count."""

from .._cells import Bytes, Clear
from .count import count
from .place import place


def deal(board: Bytes, mines: int, seed: int, index: int, clear: Clear) -> None:
    rows, cols = board.shape
    count(place(rows, cols, mines, seed, index, clear), board, 0, board.size, mark_mines=True)


def deal_boards(out: Bytes, mines: int, seed: int, index: int, clear: Clear) -> None:
    """Fill `out` with the boards from `index` on."""
    for k, board in enumerate(out):
        deal(board, mines, seed, index + k, clear)


def quick_board(
    rows: object,
    cols: object,
    mines: object,
    seed: object,
    index: object,
    safe: object,
    opening: object,
    numbered: bool,
) -> Bytes | None:
    """Decline the short cut past the checks, which saves nothing at this speed."""
    return None
