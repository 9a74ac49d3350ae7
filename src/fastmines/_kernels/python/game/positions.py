"""Checking whole views against their boards."""

import numpy as np
from numpy.typing import NDArray

from ...._support.cells import FLAG, HOLE, MINE, Board, Status, View


def fit_view(board: Board, view: View) -> tuple[int, int, int, int, int] | None:
    """Return where one game stands, and its flags; or None if its view does not fit its board."""
    is_open, is_mine, is_hole = view >= 0, board == MINE, view == HOLE
    if (is_open & (view != board)).any() or (is_hole & is_mine).any():
        return None
    masks = is_mine, ~is_hole, ~is_open & ~is_mine & ~is_hole, view == FLAG
    mines, present, safe_left, flags = (int(np.count_nonzero(mask)) for mask in masks)
    status = Status.PLAYING if safe_left else Status.WON
    return mines, present, safe_left, Status.LOST if (is_open & is_mine).any() else status, flags


def fit_views(boards: Board, views: View, out: NDArray[np.void]) -> int | None:
    """Write where each game stands; return the first whose view does not fit its board, or None.

    There is a view for each board, or one for them all.
    """
    for k, (board, view) in enumerate(zip(*np.broadcast_arrays(boards, views), strict=True)):
        if (found := fit_view(board, view)) is None:
            return k
        out[k] = found[:-1]
    return None
