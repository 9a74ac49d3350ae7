"""Exact probabilities and reasons, a strong player, puzzles, and boards that need no guess.

The player sees only a view and the mine count, never a hidden grid. `fewest_clicks` is for a
layout that is known.
"""

import importlib as _importlib
import typing as _typing

# The kernels load now, as two threads that began with different modules of them could deadlock.
from ._kernels.errors import LimitError
from ._kernels.levels import Logic

if _typing.TYPE_CHECKING:
    from ._boards.grades import grade, is_solvable
    from ._boards.no_guess import no_guess_grid
    from ._boards.puzzles import Puzzle, puzzle
    from ._clicks.fewest_clicks import FewestClicks, fewest_clicks
    from ._data.positions import Positions, positions
    from ._play.best_move import best_move
    from ._play.given_grids import play
    from ._play.rate_results import Comparison, WinRate
    from ._play.results import Move, PlayResult
    from ._play.win_chances import win_chances
    from ._play.win_rate import compare, win_rate
    from ._reasons.deductions import deductions, explain
    from ._reasons.judge import judge, review
    from ._reasons.judgement import Judgement, Verdict
    from ._reasons.sentences import Deduction
    from ._risks.layouts import mine_range, sample_grids
    from ._risks.probabilities import probabilities
    from ._risks.resample import resample
else:
    _MODULES = {
        "._boards.grades": ["grade", "is_solvable"],
        "._boards.no_guess": ["no_guess_grid"],
        "._boards.puzzles": ["Puzzle", "puzzle"],
        "._clicks.fewest_clicks": ["FewestClicks", "fewest_clicks"],
        "._data.positions": ["Positions", "positions"],
        "._play.best_move": ["best_move"],
        "._play.given_grids": ["play"],
        "._play.rate_results": ["Comparison", "WinRate"],
        "._play.results": ["Move", "PlayResult"],
        "._play.win_chances": ["win_chances"],
        "._play.win_rate": ["compare", "win_rate"],
        "._reasons.deductions": ["deductions", "explain"],
        "._reasons.judge": ["judge", "review"],
        "._reasons.judgement": ["Judgement", "Verdict"],
        "._reasons.sentences": ["Deduction"],
        "._risks.layouts": ["mine_range", "sample_grids"],
        "._risks.probabilities": ["probabilities"],
        "._risks.resample": ["resample"],
    }

    def __getattr__(name):
        """Import the other parts on first use, as few programs need them all."""
        for module, names in _MODULES.items():
            if name in names:
                value = getattr(_importlib.import_module(module, __name__), name)
                value.__module__ = __name__  # which `help` and pickles then name
                return globals().setdefault(name, value)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Comparison",
    "Deduction",
    "FewestClicks",
    "Judgement",
    "LimitError",
    "Logic",
    "Move",
    "PlayResult",
    "Positions",
    "Puzzle",
    "Verdict",
    "WinRate",
    "best_move",
    "compare",
    "deductions",
    "explain",
    "fewest_clicks",
    "grade",
    "is_solvable",
    "judge",
    "mine_range",
    "no_guess_grid",
    "play",
    "positions",
    "probabilities",
    "puzzle",
    "resample",
    "review",
    "sample_grids",
    "win_chances",
    "win_rate",
]
