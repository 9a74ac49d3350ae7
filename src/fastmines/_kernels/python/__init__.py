"""The kernels in plain Python: the specification, and the fallback without a compiler."""

from .batch import step_games
from .count import count_neighbors
from .cpu import choose_vector_path
from .deal import deal_boards, quick_board
from .episodes import restart_games, settle_episodes
from .flood import flood_fill
from .place import place_mines
from .stats import score_grids
from .table import Table

__all__ = [
    "Table",
    "choose_vector_path",
    "count_neighbors",
    "deal_boards",
    "flood_fill",
    "place_mines",
    "quick_board",
    "restart_games",
    "score_grids",
    "settle_episodes",
    "step_games",
]
