"""The solver's compiled kernels. `fastmines.solver._kernels.python` specifies them."""

from .solver import (
    Reasoner,
    choose_batch_moves,
    choose_chords,
    choose_move,
    draw_grids,
    drop_clues,
    find_batch_risks,
    find_plain_move,
    find_risks,
    find_win_chances,
    first_solvable,
    has_layout,
    list_totals,
    play_games,
    repair_grid,
)

__all__ = [
    "Reasoner",
    "choose_batch_moves",
    "choose_chords",
    "choose_move",
    "draw_grids",
    "drop_clues",
    "find_batch_risks",
    "find_plain_move",
    "find_risks",
    "find_win_chances",
    "first_solvable",
    "has_layout",
    "list_totals",
    "play_games",
    "repair_grid",
]
