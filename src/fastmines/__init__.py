"""A fast, reproducible Minesweeper engine for simulations."""

import typing as _typing

from ._backend import BACKEND
from ._cells import FLAG, HIDDEN, MINE, Status
from ._game import Game
from ._grid import (
    flood_fill,
    generate_board,
    generate_grid,
    make_board,
    neighbor_counts,
    place_mines,
)
from ._text import render

if _typing.TYPE_CHECKING:
    from ._batch import GameBatch, StepResult
    from ._formats import Position, load, load_position, save, save_position
    from ._stats import BoardStats, SampleStats, board_stats, sample_stats
else:

    def __getattr__(name):
        """Import those three on first use, as their dataclasses would double the import's time."""
        if name not in __all__:
            raise AttributeError(f"module 'fastmines' has no attribute {name!r}")
        from . import _batch, _formats, _stats

        home = next(module for module in (_batch, _formats, _stats) if hasattr(module, name))
        return globals().setdefault(name, getattr(home, name))

    def __dir__():
        return sorted({*globals(), *__all__})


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
