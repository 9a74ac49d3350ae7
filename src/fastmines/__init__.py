"""A fast, reproducible Minesweeper engine for simulations."""

from ._backend import BACKEND
from ._batch import GameBatch, StepResult
from ._cells import FLAG, HIDDEN, MINE, Status
from ._formats import Position, load, load_position, save, save_position
from ._game import Game
from ._grid import (
    flood_fill,
    generate_board,
    generate_grid,
    make_board,
    neighbor_counts,
    place_mines,
)
from ._stats import BoardStats, SampleStats, board_stats, sample_stats
from ._text import render

__version__ = "0.1.0"

__all__ = [
    "BACKEND",
    "FLAG",
    "HIDDEN",
    "MINE",
    "BoardStats",
    "Game",
    "GameBatch",
    "Position",
    "SampleStats",
    "Status",
    "StepResult",
    "board_stats",
    "flood_fill",
    "generate_board",
    "generate_grid",
    "load",
    "load_position",
    "make_board",
    "neighbor_counts",
    "place_mines",
    "render",
    "sample_stats",
    "save",
    "save_position",
]
