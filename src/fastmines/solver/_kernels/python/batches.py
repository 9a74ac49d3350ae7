"""The entry points that take a batch of views. Each stops at the first board that fails."""

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import MINE, View
from fastmines._support.topology import Topology

from ..errors import BOARD_ERRORS, Failure
from ..records import NO_CELL
from .queries import choose_move, find_risks


def find_batch_risks(
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    trust_flags: bool,
    max_work: int,
    out: NDArray[np.float64],
) -> Failure | None:
    """Write the chance of a mine in each cell of each view, or NaN all over a lost game."""
    for k, view in enumerate(views):
        try:
            if MINE in view:
                out[k] = np.nan
            else:
                find_risks(view, topology, int(mines[k]), trust_flags, max_work, out[k])
        except BOARD_ERRORS as error:
            return k, error
    return None


def choose_batch_moves(
    views: View,
    topology: Topology,
    mines: NDArray[np.int32],
    heuristics: int,
    max_work: int,
    out: NDArray[np.void],
) -> Failure | None:
    """Write a `records.MOVE` for each view."""
    for k, view in enumerate(views):
        try:
            move = None
            if MINE not in view:
                move = choose_move(view, topology, int(mines[k]), heuristics, max_work)
        except BOARD_ERRORS as error:
            return k, error
        out[k] = move or (NO_CELL, np.nan)
    return None
