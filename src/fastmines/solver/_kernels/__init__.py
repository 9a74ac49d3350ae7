"""The solver's kernels on the engine's backend, and the limits that they rely on."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from .. import _backend
from .._checks import check_positive

MAX_WORK = 10_000_000
_MOST_WORK = 2**30  # the kernels number their steps in 32 bits
_MOST_CELLS = 2**24

if TYPE_CHECKING:
    from ._python import choose_move as choose_move
    from ._python import draw_grids as draw_grids
    from ._python import find_risks as find_risks
    from ._python import first_solvable as first_solvable
    from ._python import play_boards as play_boards
else:

    def __getattr__(name):
        package = f"fastmines.solver._{_backend.BACKEND}"
        return getattr(sys.modules.get(package) or import_module(package), name)


def check_max_work(max_work: object) -> int:
    return min(check_positive("max_work", max_work), _MOST_WORK)


def check_size(rows: int, cols: int) -> None:
    if rows * cols > _MOST_CELLS:
        raise ValueError(f"rows x cols must be at most 2**24 for the solver, got {rows} x {cols}")
