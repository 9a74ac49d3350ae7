"""The names that stand in fastmines' signatures, for annotating your own code.

`FirstClick`, `Action`, `Connectivity`, `Method`, `Split` and `BuiltIn`, the name of a strategy, are
choices. `TopologyLike`, `LogicLike`, `Strategy`, `Seed` and `Cell` are what those arguments take.

A result's class stands for one board's result, as in ``solver.Move``. That of a batch is the same
class with arrays in its fields, and its type is named here, as in `MoveBatch`.

Examples
--------
>>> from fastmines.typing import FirstClick, MoveBatch
>>> def first_moves(rule: FirstClick) -> MoveBatch:
...     return fm.solver.best_move(fm.GameBatch(2, 9, 9, 10, first_click=rule))
>>> first_moves("safe").risk
array([0., 0.])
"""

from ._engine.stats import BoardStatsBatch
from ._support.cells import Action, Cell, Connectivity, FirstClick
from ._support.seed import Seed
from ._support.topology import TopologyLike
from .solver._boards.no_guess import Method
from .solver._boards.puzzles import PuzzleBatch
from .solver._common.levels import LogicLike
from .solver._data.split import Split
from .solver._kernels.policy import BuiltIn
from .solver._play.own_strategy import Strategy
from .solver._play.results import MoveBatch, PlayResultBatch
from .solver._reasons.judgement import JudgementBatch

__all__ = [
    "Action",
    "BoardStatsBatch",
    "BuiltIn",
    "Cell",
    "Connectivity",
    "FirstClick",
    "JudgementBatch",
    "LogicLike",
    "Method",
    "MoveBatch",
    "PlayResultBatch",
    "PuzzleBatch",
    "Seed",
    "Split",
    "Strategy",
    "TopologyLike",
]
