"""The solver's compiled kernels. `fastmines.solver._python` specifies them."""

from .player import first_solvable, play_boards
from .queries import choose_move, draw_grids, find_risks

__all__ = ["choose_move", "draw_grids", "find_risks", "first_solvable", "play_boards"]
