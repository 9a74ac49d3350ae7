"""Numbered boards from a seed: placement, then the count."""

from ..._support.cells import Board, Clear
from ..._support.topology import PLANE, Topology
from .count import count
from .place import place


def generate(
    board: Board, mines: int, seed: int, index: int, clear: Clear, topology: Topology = PLANE
) -> None:
    rows, cols = board.shape
    count(place(rows, cols, mines, seed, index, clear, topology), board, True, topology)


def generate_boards(
    out: Board, mines: int, seed: int, index: int, clear: Clear, topology: Topology
) -> None:
    """Fill `out` with the boards from `index` on."""
    for k, board in enumerate(out):
        generate(board, mines, seed, index + k, clear, topology)
