"""The results that hold numbers for one board, and arrays for a batch."""

from dataclasses import dataclass, field
from typing import Any

from .._support.cells import View
from .._support.results import Tabular, same_fields
from .._support.topology import PLANE, Topology


@dataclass(frozen=True, eq=False)
class Move(Tabular):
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

    __eq__ = same_fields

    def __hash__(self) -> int:
        return hash((self.row, self.col, self.risk))


@dataclass(frozen=True, eq=False)
class PlayResult(Tabular):
    """The result of `play`. For a batch, each array has a leading axis.

    Attributes
    ----------
    won : bool or ndarray of bool
        False for a game that was lost, or that `max_guesses` stopped.
    guesses : int or ndarray of int64
        How many moves had a risk above 0, counting a fatal one but not `start`.
    views : ndarray of int8
        The last views, with no flags. That of a lost game shows the mine that was hit.
    topology : Topology
        The shape that the games were played on. Their views may show more holes.
    """

    __module__ = "fastmines.solver"

    won: Any
    guesses: Any
    views: View
    topology: Topology = field(default=PLANE, repr=False, kw_only=True)  # as in an older pickle

    __eq__ = same_fields
