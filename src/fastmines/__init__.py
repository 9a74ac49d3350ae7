"""A fast, reproducible Minesweeper engine for simulations."""

import importlib as _importlib
import typing as _typing

from ._display.text import render
from ._engine.encoding import one_hot
from ._engine.game import Game
from ._engine.grid import (
    flood_fill,
    generate_board,
    generate_grid,
    make_board,
    neighbor_counts,
    place_mines,
)
from ._engine.zini import zini
from ._kernels import BACKEND
from ._support.cells import FLAG, HIDDEN, HOLE, MINE, Status
from ._support.errors import LimitError
from ._support.topology import Topology
from ._support.topology_array import TopologyArray

if _typing.TYPE_CHECKING:
    from . import plot as plot
    from . import solver as solver
    from . import text as text
    from ._engine.batch import GameBatch, StepResult
    from ._engine.histogram import Histogram
    from ._engine.openings import Openings, openings
    from ._engine.stats import BoardStats, SampleStats, board_stats, sample_stats
    from ._engine.studies.study import Study, study
    from ._formats import Position, load, load_position, loads, loads_position, save, save_position
else:

    def __getattr__(name):
        """Import those on first use, as they would take several times as long as the rest."""
        if name in ("plot", "solver", "text"):
            return _importlib.import_module(f".{name}", __name__)
        if name not in __all__:
            raise AttributeError(f"module 'fastmines' has no attribute {name!r}")
        from . import _formats
        from ._engine import batch, openings, stats
        from ._engine.studies import study

        homes = (batch, _formats, openings, stats, study)
        home = next(module for module in homes if hasattr(module, name))
        getattr(home, name).__module__ = __name__  # as below
        return globals().setdefault(name, getattr(home, name))

    def __dir__():
        from importlib.util import find_spec

        # `help` reads every name that is listed here, so none may fail to load.
        modules = ["solver", "text"] + ["plot"] * (find_spec("matplotlib") is not None)
        return sorted({*globals(), *__all__, *modules})


__version__ = "0.4.0"

__all__ = [
    "BACKEND",
    "FLAG",
    "HIDDEN",
    "HOLE",
    "MINE",
    "BoardStats",
    "Game",
    "GameBatch",
    "Histogram",
    "LimitError",
    "Openings",
    "Position",
    "SampleStats",
    "Status",
    "StepResult",
    "Study",
    "Topology",
    "TopologyArray",
    "board_stats",
    "flood_fill",
    "generate_board",
    "generate_grid",
    "load",
    "load_position",
    "loads",
    "loads_position",
    "make_board",
    "neighbor_counts",
    "one_hot",
    "openings",
    "place_mines",
    "render",
    "sample_stats",
    "save",
    "save_position",
    "study",
    "zini",
]

for _name in __all__:  # `help` and pickles then name this module, and not a private one.
    if callable(globals().get(_name)):
        globals()[_name].__module__ = __name__
