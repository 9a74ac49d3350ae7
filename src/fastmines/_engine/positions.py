"""The user's own grids, and views of them: checked once, for games, batches and the solver."""

import numpy as np

from .. import _kernels
from .._support.arrays import stacked
from .._support.cells import HIDDEN, MINE, Board, View
from .._support.records import STANDING, Positions
from .._support.shapes import Shape, claimed_shape, is_large


def check_positions(grids: object, views: object, *, batch: bool, workers: object = 1) -> Positions:
    """Number the grids, and check that the views fit them. With no views, all is hidden."""
    check_shapes_early(grids, views, batch=batch)
    kernels = _kernels.active
    boards = kernels.count_array(kernels.as_grid(grids, batch=batch), workers, None, True)
    return _fit(boards, views, batch)


def fit_positions(boards: Board, views: object, *, batch: bool) -> Positions:
    """The same, for one board or a batch that is known to be valid."""
    check_shapes_early(boards, views, batch=batch)
    return _fit(boards, views, batch)


def check_shapes_early(grids: object, views: object, *, batch: bool) -> None:
    """Refuse views of the wrong shape now, if copying them or the grids would take long."""
    if views is not None and (is_large(views) or is_large(grids)):
        of_views, of_grids = claimed_shape(views), claimed_shape(grids)
        if of_views and of_grids and (batch or len(of_grids) == 2):
            _check_shape(of_views, of_grids if len(of_grids) == 3 else (1, *of_grids), batch)


def _check_shape(of_views: Shape, of_boards: Shape, batch: bool) -> None:
    """The boards are stacked."""
    if of_views not in (of_boards[1:], of_boards):
        wanted = f"{of_boards}, or {of_boards[1:]} for all" if batch else str(of_boards[1:])
        raise ValueError(f"{'views' if batch else 'view'} must have shape {wanted}, got {of_views}")


def _fit(boards: Board, views: object, batch: bool) -> Positions:
    is_batch = boards.ndim == 3
    if not is_batch:
        boards = boards[np.newaxis]
    if views is None:
        shown = np.full((1, *boards.shape[1:]), HIDDEN, np.int8)
    else:
        shown = _kernels.active.as_view("views" if batch else "view", views, batch=batch)
        _check_shape(shown.shape, boards.shape, batch)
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
