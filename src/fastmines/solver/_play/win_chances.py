"""The chance of winning from each cell of a view, with perfect play."""

from __future__ import annotations

from types import EllipsisType
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ..._support.rules import check_mines
from ..._support.topology import TopologyLike
from ..._support.topology_array import attach
from .. import _kernels
from .._common.conflicts import with_reason
from .._common.first_click import pending_rule
from .._common.limits import MAX_WORK, SEARCH_STEPS, check_max_work
from .._common.positions import ViewLike, read_position
from .first_move import first_chances


def win_chances(
    view: ViewLike,
    mines: SupportsIndex | EllipsisType = ...,
    *,
    topology: TopologyLike | None = None,
    max_work: SupportsIndex = MAX_WORK,
) -> NDArray[np.float64]:
    """Work out the exact chance of winning by clicking each cell, and then playing perfectly.

    Parameters
    ----------
    view, mines, topology
        As for `probabilities`, for one view and a given total. Flags count as hidden cells.
    max_work : int, default 10,000,000
        The most steps to spend. The search lists every layout that fits the view, and the
        default is enough for some tens of thousands.

    Returns
    -------
    ndarray of float64
        Open cells and holes are NaN and certain mines 0.0, so a won game has nothing else. A safe
        cell has the chance of the position itself, which no cell exceeds. A game that has yet to
        begin has the chances under its own `first_click`.

    Raises
    ------
    ValueError
        If no layout fits the view, or none with that many mines, or the game is lost.
    LimitError
        If the position needs more than `max_work`. The result is never an estimate.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.win_chances([[-1, -1, -1]], 1) * 3  # the wins among three layouts
    array([[2., 1., 2.]])
    >>> solver.win_chances([[-1, 1, -1, -1, -1]], 2)
    array([[0.25,  nan, 0.5 , 0.5 , 0.25]])
    """
    cells, count, topology, holeless = read_position(view, mines, topology, False)
    total, limit = check_mines(count, *cells.shape), check_max_work(max_work)
    if rule := pending_rule(view):
        return attach(first_chances(cells, holeless, total, rule, limit), topology)
    chances = np.empty(cells.shape)
    try:
        _kernels.active.find_win_chances(
            cells, holeless, total, limit, SEARCH_STEPS * limit, chances
        )
    except ValueError as error:
        raise with_reason(error, cells, holeless, total, False, limit) from None
    return attach(chances, topology)
