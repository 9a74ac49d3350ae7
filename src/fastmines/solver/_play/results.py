"""The results that hold numbers for one board, and arrays for a batch."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Generic, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from ..._display.printing import PrintsViews, counted, describe_views
from ..._engine.results import BoolT, FloatT, IntT, Tabular, ViewT, public, same_fields
from ..._support.cells import MINE, Array3D, Mask, View
from ..._support.topology import PLANE, Topology, as_topology
from ..._support.topology_array import attach


@public("fastmines.solver")
@dataclass(frozen=True, eq=False, init=False)
class Move(Tabular, Generic[IntT, FloatT]):
    """The result of `best_move`: numbers for one view, arrays for a batch.

    Two batches are equal if all their moves are. Only a single move can be hashed.

    Attributes
    ----------
    row, col : int or ndarray of int64
        The cell to reveal. In a batch, both are -1 for a game that is over.
    risk : float or ndarray of float64
        The chance that it holds a mine, and NaN for a game that is over.
    """

    row: IntT
    col: IntT
    risk: FloatT

    def __init__(self, row: IntT, col: IntT, risk: FloatT) -> None:
        fields = self.__dict__  # A frozen dataclass's own `__init__` takes twice as long.
        fields["row"], fields["col"], fields["risk"] = row, col, risk

    __eq__ = same_fields

    def __hash__(self) -> int:
        return hash((self.row, self.col, self.risk))


@public("fastmines.solver")
@dataclass(frozen=True, eq=False, repr=False)
class PlayResult(PrintsViews, Tabular, Generic[BoolT, IntT, ViewT]):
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
        What the games were played on. Their views may show more holes.
    """

    won: BoolT
    guesses: IntT
    views: ViewT
    topology: Topology = field(default=PLANE, kw_only=True)

    __eq__ = same_fields

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(with_topology(state, "views"))

    def _caption(self) -> str:
        views, won = self._views(), np.asarray(self.won)
        is_lost = (np.asarray(views) == MINE).any(axis=(-2, -1))
        ends = {"won": won, "lost": is_lost, "stopped": ~won & ~is_lost}
        tally = [f"{games.sum()} " * won.ndim + end for end, games in ends.items() if games.any()]
        guesses = counted(np.asarray(self.guesses).sum(), "guess", "guesses") + " in all" * won.ndim
        return f"PlayResult {describe_views(views)}: {', '.join(tally)}, after {guesses}"

    def _views(self) -> View:
        return cast(View, self.views)


MoveBatch: TypeAlias = Move[NDArray[np.int64], NDArray[np.float64]]
PlayResultBatch: TypeAlias = PlayResult[Mask, NDArray[np.int64], Array3D[np.int8]]


def with_topology(state: dict[str, Any], *arrays: str) -> dict[str, Any]:
    """Give a stored result's arrays its topology. Before release 0.4 they were all plain."""
    topology = as_topology(state.get("topology", PLANE))
    return state | {name: attach(state[name], topology) for name in arrays} | {"topology": topology}
