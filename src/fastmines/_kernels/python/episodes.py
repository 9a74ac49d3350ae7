"""What happens between the clicks of a batch."""

import numpy as np
from numpy.typing import NDArray

from ..._support.cells import HIDDEN, Status, View


def restart_games(
    chosen: NDArray[np.bool_],
    views: View,
    indices: NDArray[np.uint64],
    status: NDArray[np.int8],
    safe_left: NDArray[np.int32],
    mines: int,
    stride: int,
) -> bool:
    """Move the chosen games `stride` boards on; return False, changing none, if one has no more."""
    if int(indices[chosen].max(initial=0)) + stride >= 2**64:
        return False
    safe = views[0].size - mines
    views[chosen] = HIDDEN
    indices[chosen] += np.uint64(stride)
    status[chosen] = Status.PLAYING if safe else Status.WON
    safe_left[chosen] = safe
    return True


def settle_episodes(
    status: NDArray[np.int8],
    opened: NDArray[np.int32],
    payoffs: NDArray[np.float64],
    limit: int,
    steps: NDArray[np.int64],
    ended: NDArray[np.bool_],
    rewards: NDArray[np.float64],
    terminated: NDArray[np.bool_],
    truncated: NDArray[np.bool_],
) -> None:
    """Count a step of each episode, and reward it. One that had `ended` begins anew instead."""
    steps[:] = np.where(ended, 0, steps + 1)
    rewards[:] = np.where(ended, 0, payoffs[status, np.minimum(opened, 1)])
    terminated[:] = (status != Status.PLAYING) & ~ended
    truncated[:] = steps >= limit
    ended[:] = terminated | truncated
