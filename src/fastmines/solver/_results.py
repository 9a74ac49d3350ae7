"""The results that hold numbers for one board, and arrays for a batch."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support.cells import View


@dataclass(frozen=True, eq=False)
class Move:
    """The result of `best_move`: numbers for one view, arrays for a batch.

    Two batches are equal if all their moves are. Only a single move can be hashed.

    Attributes
    ----------
    row, col : int or ndarray of int64
        The cell to reveal. In a batch, both are -1 for a game that is over.
    risk : float or ndarray of float64
        The chance that it holds a mine, and NaN for a game that is over.
    """

    __module__ = "fastmines.solver"

    row: Any
    col: Any
    risk: Any

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move):
            return NotImplemented
        ours, theirs = (self.row, self.col, self.risk), (other.row, other.col, other.risk)
        if not any(isinstance(value, np.ndarray) for value in ours + theirs):
            return ours == theirs
        return all(np.array_equal(a, b, equal_nan=True) for a, b in zip(ours, theirs, strict=True))

    def __hash__(self) -> int:
        return hash((self.row, self.col, self.risk))


@dataclass(frozen=True, eq=False)
class PlayResult:
    """The result of `play`. For a batch, each field has a leading axis.

    Attributes
    ----------
    won : bool or ndarray of bool
        False for a game that was lost, or that `max_guesses` stopped.
    guesses : int or ndarray of int64
        How many moves had a risk above 0, counting a fatal one but not `start`.
    views : ndarray of int8
        The last views, with no flags. That of a lost game shows the mine that was hit.
    """

    __module__ = "fastmines.solver"

    won: Any
    guesses: Any
    views: View

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PlayResult):
            return NotImplemented
        return all(np.array_equal(value, vars(other)[name]) for name, value in vars(self).items())
