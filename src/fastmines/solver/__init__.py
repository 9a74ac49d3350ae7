"""Exact probabilities, a strong player, and boards that need no guess.

The player sees only a view and the mine count, never a hidden grid. `fewest_clicks` is for a
layout that is known.
"""

from ._clicks import FewestClicks, fewest_clicks
from ._kernels.errors import LimitError
from ._no_guess import is_solvable, no_guess_grid
from ._play import play
from ._rates import Comparison, WinRate
from ._results import Move, PlayResult
from ._views import best_move, mine_range, probabilities, sample_grids
from ._win_chances import win_chances
from ._win_rate import compare, win_rate

__all__ = [
    "Comparison",
    "FewestClicks",
    "LimitError",
    "Move",
    "PlayResult",
    "WinRate",
    "best_move",
    "compare",
    "fewest_clicks",
    "is_solvable",
    "mine_range",
    "no_guess_grid",
    "play",
    "probabilities",
    "sample_grids",
    "win_chances",
    "win_rate",
]
