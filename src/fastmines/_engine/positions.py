"""The user's own grids, and views of them: checked once, for games, batches and the solver."""

import numpy as np

from .. import _kernels
from .._support.arrays import stacked
from .._support.cells import HIDDEN, MINE, Board, View
from .._support.records import STANDING, Positions


def check_positions(grids: object, views: object, *, batch: bool, workers: object = 1) -> Positions:
    """Number the grids, and check that the views fit them. With no views, all is hidden."""
    kernels = _kernels.active
    boards = kernels.count_array(kernels.as_grid(grids, batch=batch), workers, None, True)
    return fit_positions(boards, views, batch=batch)


def fit_positions(boards: Board, views: object, *, batch: bool) -> Positions:
    """The same, for one board or a batch that is known to be valid."""
    is_batch, boards = boards.ndim == 3, stacked(boards)
    name, shape = "views" if batch else "view", boards.shape[1:]
    if views is None:
        shown = np.full((1, *shape), HIDDEN, np.int8)
    else:
        shown = _kernels.active.as_view(name, views, batch=batch)
        if shown.shape not in (shape, boards.shape):
            wanted = f"{boards.shape}, or {shape} for all" if batch else str(shape)
            raise ValueError(f"{name} must have shape {wanted}, got {shown.shape}")
        shown = stacked(shown)
    standings = np.empty(len(boards), STANDING)
    misfit = _kernels.active.fit_views(boards, shown, standings)
    if misfit is not None:
        which = f" of board {misfit}" if is_batch else ""
        raise _misfit(boards[misfit], shown[misfit % len(shown)], which)
    mines, safe_left, status = (
        standings[field].copy() for field in ("mines", "safe_left", "status")
    )
    return Positions(boards, shown, mines, safe_left, status, is_batch)


def _misfit(board: Board, view: View, which: str) -> ValueError:
    cell = divmod(int(((view >= 0) & (view != board)).argmax()), board.shape[1])
    shown, real = ("a mine" if value == MINE else value for value in (view[cell], board[cell]))
    return ValueError(
        f"the view does not fit the grid: cell {cell}{which} shows {shown}, and the grid has {real}"
    )
