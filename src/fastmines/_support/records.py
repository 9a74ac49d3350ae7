"""The records in which the façade and the kernels hand each other what belongs together."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .cells import Board, View

# The statistics of one grid, in the order of the fields of `BoardStats`.
STATISTICS = ("bbbv", "openings", "islands")
SCORE = np.dtype([(name, np.int32) for name in STATISTICS])


class Setup(NamedTuple):
    """What no move of a game changes. The names are keys of the pickle formats."""

    rows: int
    cols: int
    mines: int
    first_click: str
    connectivity: int
    index: int  # type: ignore[assignment]
    seed: int | None  # None for a game from a grid


class Progress(NamedTuple):
    """How far a game has come."""

    placed: bool  # whether the board has its mines
    status: int
    safe_left: int  # how many safe cells are not open
    flags: int  # how many the view has


class GameArrays(NamedTuple):
    """What the moves of a batch change, with a game for each row."""

    boards: Board  # unspecified for a game that has yet to place its mines
    views: View
    indices: NDArray[np.uint64]  # which of the seed's boards each game gets
    status: NDArray[np.int8]
    safe_left: NDArray[np.int32]  # how many safe cells are not open
