"""The solver's kernels in plain Python, with exact integers: the specification."""

from .boards.puzzles import drop_clues
from .boards.repair import repair_grid
from .clicks.sweep import choose_chords
from .play.games import first_solvable, play_games
from .play.moves import choose_batch_moves, choose_move
from .play.plain_move import find_plain_move
from .play.win_chances import find_win_chances
from .reasons.cell_levels import find_batch_levels
from .reasons.reasoner import Reasoner
from .reasons.verdicts import judge_batch_moves, judge_move
from .risks.queries import draw_grids, find_batch_risks, find_risks, has_layout, list_totals

__all__ = [
    "Reasoner",
    "choose_batch_moves",
    "choose_chords",
    "choose_move",
    "draw_grids",
    "drop_clues",
    "find_batch_levels",
    "find_batch_risks",
    "find_plain_move",
    "find_risks",
    "find_win_chances",
    "first_solvable",
    "has_layout",
    "judge_batch_moves",
    "judge_move",
    "list_totals",
    "play_games",
    "repair_grid",
]
