"""The solver's kernels in plain Python, with exact integers: the specification."""

from .playing.player import first_solvable, play_boards
from .queries import choose_move, draw_grids, find_risks

__all__ = ["choose_move", "draw_grids", "find_risks", "first_solvable", "play_boards"]
