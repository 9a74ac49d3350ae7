"""Checking whole views against their boards."""

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import HOLE, MINE, Board, Status, View


def fit_views(boards: Board, views: View, out: NDArray[np.void]) -> int | None:
    """Write where each game stands; return the first whose view does not fit its board, or None.

    There is a view for each board, or one for them all.
    """
    for k, (board, view) in enumerate(zip(*np.broadcast_arrays(boards, views), strict=True)):
        is_open, is_mine, is_hole = view >= 0, board == MINE, view == HOLE
        if (is_open & (view != board)).any() or (is_hole & is_mine).any():
            return k
        safe_left = np.count_nonzero(~is_open & ~is_mine & ~is_hole)
        status = Status.PLAYING if safe_left else Status.WON
        if (is_open & is_mine).any():
            status = Status.LOST
        out[k] = np.count_nonzero(is_mine), np.count_nonzero(~is_hole), safe_left, status
    return None
