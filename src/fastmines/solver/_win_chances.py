"""The chance of winning from each cell of a view, with perfect play."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _kernels
from ._conflicts import explain
from ._limits import MAX_WORK, check_max_work, read_view
from ._views import check_position

# The search's own steps are this much quicker than those of a count, which `max_work` is in.
SEARCH_STEPS = 10


def win_chances(
    view: ArrayLike, mines: SupportsIndex, *, max_work: SupportsIndex = MAX_WORK
) -> NDArray[np.float64]:
    """Work out the exact chance of winning by clicking each cell, and then playing perfectly.

    Parameters
    ----------
    view : array_like
        What a player sees, such as `Game.view`. Flags count as hidden cells.
    mines : int
        How many mines the whole board has, flagged or not.
    max_work : int, default 10,000,000
        The most steps to spend. The search lists every layout that fits the view, and the
        default is enough for some tens of thousands.

    Returns
    -------
    ndarray of float64
        Open cells are NaN and certain mines 0.0, so a won game has nothing else. A safe cell has
        the chance of the position itself, which no cell exceeds. The first click of a game is
        not protected: if it is, divide by the chance that the cell is safe.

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
    cells = read_view(view, batch=False)
    total, limit = check_position(cells, mines), check_max_work(max_work)
    chances = np.empty(cells.shape)
    try:
        _kernels.active.find_win_chances(cells, total, limit, SEARCH_STEPS * limit, chances)
    except ValueError as error:
        raise explain(error, cells, total, False, limit) from None
    chances[cells >= 0] = np.nan
    return chances
