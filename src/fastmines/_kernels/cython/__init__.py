"""The compiled kernels. They trust their arguments; `fastmines._kernels.python` specifies them."""

from .batch import BatchCore
from .count import count_neighbors
from .cpu import choose_vector_path
from .episodes import Scorekeeper
from .flood import flood_fill
from .game_core import GameCore
from .generate import generate_boards, quick_board
from .place import place_mines
from .stats import score_grids

__all__ = [
    "BatchCore",
    "GameCore",
    "Scorekeeper",
    "choose_vector_path",
    "count_neighbors",
    "flood_fill",
    "generate_boards",
    "place_mines",
    "quick_board",
    "score_grids",
]
