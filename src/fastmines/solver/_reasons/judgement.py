"""What is said of a move."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._engine.results import FloatT, Tabular, TypeVar, names_of, public, same_fields
from ..._support.enums import EnumType
from .._common.levels import LogicT
from .._kernels.levels import Logic


class Verdict(StrEnum, metaclass=EnumType):
    """How good a move is, by what the player could know. Each equals its name in lower case.

    Attributes
    ----------
    PROVED
        It reveals a cell that is certainly safe, or is a protected first click. Or it flags a cell
        that is certainly a mine.
    FORCED
        It reveals a cell that may be a mine, and no cell is certainly safe.
    NEEDLESS
        It reveals a cell that may be a mine, though another is certainly safe. Or it flags a cell
        that may be safe.
    BLUNDER
        It reveals a cell that is certainly a mine, or flags one that is certainly safe.
    WASTED
        It changes nothing.
    """

    __module__ = "fastmines.solver"

    PROVED = "proved"
    FORCED = "forced"
    NEEDLESS = "needless"
    BLUNDER = "blunder"
    WASTED = "wasted"


VerdictT = TypeVar("VerdictT", default=Verdict)


@public("fastmines.solver")
@dataclass(frozen=True, eq=False)
class Judgement(Tabular, Generic[VerdictT, FloatT, LogicT]):
    """The result of `judge` and `review`: values for one move, and arrays for many.

    Attributes
    ----------
    verdict : Verdict or ndarray of str
    risk : float or ndarray of float64
        The chance that the move is wrong: that it opens a mine, or flags a safe cell.
    least_risk : float or ndarray of float64
        The risk of the safest cell that is not open. It is 0 for setting a flag, which a player
        never has to do. ``risk - least_risk`` is the regret, and is exactly 0 for a tie.
    logic : Logic or ndarray of int8
        The lowest level that settles the cell, or `GUESS`. A wasted move and a protected first
        click need no logic and risk nothing, so they have `SINGLE`, and 0 for both risks.
    """

    verdict: VerdictT
    risk: FloatT
    least_risk: FloatT
    logic: LogicT

    __eq__ = same_fields

    def __hash__(self) -> int:
        return hash((self.verdict, self.risk, self.least_risk, self.logic))

    def _columns(self) -> dict[str, Any]:
        columns = super()._columns()
        return columns and columns | {"logic": names_of(Logic, columns["logic"])}


JudgementBatch: TypeAlias = Judgement[NDArray[np.str_], NDArray[np.float64], NDArray[np.int8]]
