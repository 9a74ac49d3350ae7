"""Exact probabilities and reasons, a strong player, puzzles, and boards that need no guess.

The player sees only a view and the mine count, never a hidden grid. `fewest_clicks` is for a
layout that is known.
"""

from ._clicks import FewestClicks, fewest_clicks
from ._deduction import Deduction
from ._grades import grade, is_solvable
from ._kernels.errors import LimitError
from ._kernels.levels import Logic
from ._moves import best_move
from ._no_guess import no_guess_grid
from ._play import play
from ._puzzles import Puzzle, puzzle
from ._rates import Comparison, WinRate
from ._reasons import deductions, explain
from ._results import Move, PlayResult
from ._views import mine_range, probabilities, sample_grids
from ._win_chances import win_chances
from ._win_rate import compare, win_rate

__all__ = [
    "Comparison",
    "Deduction",
    "FewestClicks",
    "LimitError",
    "Logic",
    "Move",
    "PlayResult",
    "Puzzle",
    "WinRate",
    "best_move",
    "compare",
    "deductions",
    "explain",
    "fewest_clicks",
    "grade",
    "is_solvable",
    "mine_range",
    "no_guess_grid",
    "play",
    "probabilities",
    "puzzle",
    "sample_grids",
    "win_chances",
    "win_rate",
]
