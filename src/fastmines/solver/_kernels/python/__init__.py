"""The solver's kernels in plain Python, with exact integers: the specification."""

from .player import first_solvable, play_boards
from .queries import choose_move, draw_grids, find_risks

__all__ = ["choose_move", "draw_grids", "find_risks", "first_solvable", "play_boards"]
