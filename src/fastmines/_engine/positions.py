"""The user's own grids, and views of them: checked once, for games, batches and the solver."""

import numpy as np

from .. import _kernels
from .._support.arrays import stacked
from .._support.cells import HIDDEN, HOLE, MINE, Board, Grid, View
from .._support.records import STANDING, Positions
from .._support.shapes import Shape, claimed_shape, is_large
from .._support.topology import PLANE, Topology, show_holes


def check_positions(
    grids: object, views: object, *, batch: bool, workers: object = 1, topology: Topology = PLANE
) -> Positions:
    """Number the grids, and check that the views fit them. With no views, all is hidden.

    The holes are the topology's and any that a view shows. The views of the result show them all.
    """
    check_shapes_early(grids, views, batch=batch)
    cells = _kernels.active.as_grid(grids, batch=batch)
    return _fit(number_grids(cells, workers, topology), views, batch, topology)


def check_position(
    grid: object, view: object, topology: Topology
) -> tuple[Board, View, tuple[int, ...]]:
    """The same for one game; return its board and view, and what `fit_view` says of them."""
    check_shapes_early(grid, view, batch=False)
    if type(grid) is not np.ndarray or grid.ndim != 2:
        grid = _kernels.active.as_grid(grid, batch=False)
    board = number_grids(grid, 1, topology)
    if view is None:
        shown = hidden_view(len(board), board.shape[1], topology)
    else:
        shown = _kernels.active.as_view("view", view, batch=False)
        if shown.shape != board.shape:
            _check_shape(shown.shape, (1, *board.shape), batch=False)
        show_holes(shown, topology)
    if (standing := _kernels.active.fit_view(board, shown)) is None:
        raise _misfit(board, shown, "")
    if standing[1] < board.size:  # The count knew only the topology's holes.
        board *= shown != HOLE
    return board, shown, standing


def number_grids(grids: Grid, workers: object, topology: Topology) -> Board:
    """Return the boards as a plain array, for the kernels."""
    return np.asarray(_kernels.active.count_array(grids, topology, workers, None, True))


def fit_positions(
    boards: Board, views: object, *, batch: bool, topology: Topology = PLANE
) -> Positions:
    """The same, for one board or a batch that is known to be valid, and that it may change."""
    check_shapes_early(boards, views, batch=batch)
    return _fit(boards, views, batch, topology)


def hidden_view(rows: int, cols: int, topology: Topology) -> View:
    """Return the view of a game that has yet to begin."""
    view = np.empty((rows, cols), np.int8)
    view.fill(HIDDEN)  # which is several times as fast as `np.full` on a small board
    if topology.holes is not None:
        view[topology.holes] = HOLE
    return view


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


def _fit(boards: Board, views: object, batch: bool, topology: Topology) -> Positions:
    is_batch = boards.ndim == 3
    if not is_batch:
        boards = boards[np.newaxis]
    if views is None:
        shown = np.full((1, *boards.shape[1:]), HIDDEN, np.int8)
    else:
        shown = _kernels.active.as_view("views" if batch else "view", views, batch=batch)
        _check_shape(shown.shape, boards.shape, batch)
        shown = stacked(shown)
    show_holes(shown, topology)
    standings = np.empty(len(boards), STANDING)
    misfit = _kernels.active.fit_views(boards, shown, standings)
    if misfit is not None:
        which = f" of board {misfit}" if is_batch else ""
        raise _misfit(boards[misfit], shown[misfit % len(shown)], which)
    mines, present, safe_left, status = standings.view(np.int32).reshape(-1, 4).T.copy()
    if views is not None and present.min() < boards[0].size:  # The count knew no other holes.
        boards *= shown != HOLE
    return Positions(boards, shown, mines, present, safe_left, status, is_batch)


def _misfit(board: Board, view: View, which: str) -> ValueError:
    is_wrong = ((view >= 0) & (view != board)) | ((view == HOLE) & (board == MINE))
    cell, names = divmod(int(is_wrong.argmax()), board.shape[1]), {MINE: "a mine", HOLE: "a hole"}
    shown, real = (names.get(value, value) for value in (view[cell], board[cell]))
    return ValueError(
        f"the view does not fit the grid: cell {cell}{which} shows {shown}, and the grid has {real}"
    )
