"""The vocabulary of every layer: cell values, array types and what is next to what."""

from collections.abc import Sequence
from typing import Any, Final, Literal, Never, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .enums import NamedInt

MINE: Final = 9
HIDDEN: Final = -1
FLAG: Final = -2
HOLE: Final = -3

# Each of these three is one 2-D array, or a batch of them along a leading axis.
Grid: TypeAlias = NDArray[np.uint8]  # 1 at the mines, and 0 elsewhere
Board: TypeAlias = NDArray[np.uint8]  # MINE at the mines, and elsewhere how many are adjacent
View: TypeAlias = NDArray[np.int8]  # a board as a player sees it, with HIDDEN, FLAG and HOLE
Mask: TypeAlias = NDArray[np.bool_]
Cell: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer[Any]]  # a (row, col)
Clear: TypeAlias = tuple[int, int, int]  # row, column and side of the square that gets no mine
FirstClick: TypeAlias = Literal["any", "safe", "opening"]
Connectivity: TypeAlias = Literal[4, 8]
Action: TypeAlias = Literal["reveal", "flag", "chord"]

# A type checker tells one board from a batch by the number of axes in an array's type. So a call
# whose result depends on that has overloads for `OneBoard` and `Batch`, and gives `Any` for other
# array-likes. An array of unknown axes would match both. `AnyAxes` comes first to catch it, with a
# shape that no other array can match.
_Scalar = TypeVar("_Scalar", bound=np.generic)
Array2D: TypeAlias = np.ndarray[tuple[int, int], np.dtype[_Scalar]]
Array3D: TypeAlias = np.ndarray[tuple[int, int, int], np.dtype[_Scalar]]
AnyAxes: TypeAlias = np.ndarray[tuple[Never], Any] | Sequence[np.ndarray[tuple[Never], Any]]
OneBoard: TypeAlias = Array2D[Any] | Sequence[Sequence[float]]
Batch: TypeAlias = Array3D[Any] | Sequence[Array2D[Any]] | Sequence[Sequence[Sequence[float]]]


class Status(NamedInt):
    """Where a game stands."""

    __module__ = "fastmines"

    PLAYING = 0
    WON = 1
    LOST = 2


def is_mine_grid(cells: View) -> bool:
    """No board or view looks like one, as its clue of 1 would need a mine or a covered cell."""
    return bool(cells.min(initial=0) == 0 and cells.max(initial=0) == 1)


def square(row: int, col: int, side: int, rows: int, cols: int) -> list[tuple[int, int]]:
    """List the square of side 0, 1 or 3 around a cell, clipped to the board, in row order."""
    top, left = row - side // 2, col - side // 2
    return [
        (r, c)
        for r in range(max(top, 0), min(top + side, rows))
        for c in range(max(left, 0), min(left + side, cols))
    ]
