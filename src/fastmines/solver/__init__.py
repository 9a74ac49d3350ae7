"""Exact probabilities, a strong player, and boards that need no guess.

It sees only a view and the mine count, never a hidden grid.
"""

from ._kernels.errors import LimitError
from ._no_guess import is_solvable, no_guess_grid
from ._views import Move, best_move, probabilities, sample_grids
from ._win_rate import Comparison, WinRate, compare, win_rate

__all__ = [
    "Comparison",
    "LimitError",
    "Move",
    "WinRate",
    "best_move",
    "compare",
    "is_solvable",
    "no_guess_grid",
    "probabilities",
    "sample_grids",
    "win_rate",
]
