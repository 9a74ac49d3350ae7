"""The solver's compiled kernels. `fastmines.solver._kernels.python` specifies them."""

from .playing.player import first_solvable, play_boards
from .queries import choose_move, draw_grids, find_risks

__all__ = ["choose_move", "draw_grids", "find_risks", "first_solvable", "play_boards"]
