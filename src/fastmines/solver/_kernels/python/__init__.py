"""The solver's kernels in plain Python, with exact integers: the specification."""

from .batches import choose_batch_moves, find_batch_risks
from .chances import find_win_chances
from .clicks.sweep import choose_chords
from .generating.repair import repair_grid
from .playing.player import first_solvable, play_games
from .queries import choose_move, draw_grids, find_risks, has_layout, list_totals
from .reasoning.puzzles import drop_clues
from .reasoning.reasoner import Reasoner
from .tuning import describe_guesses

__all__ = [
    "Reasoner",
    "choose_batch_moves",
    "choose_chords",
    "choose_move",
    "describe_guesses",
    "draw_grids",
    "drop_clues",
    "find_batch_risks",
    "find_risks",
    "find_win_chances",
    "first_solvable",
    "has_layout",
    "list_totals",
    "play_games",
    "repair_grid",
]
