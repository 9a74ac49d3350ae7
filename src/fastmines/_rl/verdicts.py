"""Rewards by the solver's verdict on each click."""

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._engine.batch_state import BatchState
from .._support.cells import Mask, Status
from ..solver._common.limits import MAX_WORK
from ..solver._common.topologies import without_holes
from ..solver._kernels.records import JUDGED_MOVE, REVEAL
from ..solver._reasons.judge import judge_moves
from ..solver._reasons.judgement import Verdict

_VERDICTS = [verdict.value for verdict in Verdict]


def verdict_rewards(
    games: BatchState, cells: NDArray[np.int64], ended: Mask | bool, rewards: dict[str, float]
) -> NDArray[np.float64]:
    """Return what each game's click is to earn, which is 0 if its episode or its game is over."""
    arrays, moves = games.arrays, np.empty(games.size, JUDGED_MOVE)
    moves["cell"], moves["action"] = cells, REVEAL
    is_protected = None if games.setup.first_click == "any" else ~games.placed()
    topology, threads = (
        without_holes(games.setup.topology),
        _kernels.active.check_workers(games.workers),
    )
    judge_moves(arrays.views, topology, arrays.mines, moves, is_protected, MAX_WORK, threads)
    earned = np.array([rewards[verdict] for verdict in _VERDICTS]).take(moves["verdict"])
    earned += rewards["regret"] * (moves["risk"] - moves["least_risk"])
    return np.where((arrays.status != Status.PLAYING) | ended, 0.0, earned)
