"""What each function does when Python calls it. `_overloads` has its compiled counterpart."""

from __future__ import annotations

from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _kernels, solver
from .._engine import grid as _grid
from .._engine import stats as _stats
from .._engine.game import Game
from .._support.arrays import check_out, is_array
from .._support.cells import HOLE, MINE, Board, Cell, Connectivity, View
from .._support.checks import brief_repr, check_int, refuse_masked
from .._support.topology_array import TopologyArray
from ..solver._common.levels import LogicLike
from ..solver._common.limits import MAX_WORK

Out: TypeAlias = NDArray[np.uint8]
GridLike: TypeAlias = NDArray[np.uint8] | NDArray[np.bool_]

NO_HOLES = "view must have no HOLE: fastmines.numba takes only flat boards without holes"
NO_TOPOLOGY = (
    "fastmines.numba, and a compiled function that calls it, cannot take a TopologyArray, as it "
    "knows only flat boards. np.asarray(array), outside compiled code, drops the topology"
)


class Key(NamedTuple):
    """A seed in the form that compiled code can hold. Get one from `make_key`."""

    # Signed, as Numba would give unsigned words a different type according to their size.
    low: int
    high: int


class Stats(NamedTuple):
    """The result of `board_stats`. Read it by the names, which are `fastmines.BoardStats`'s."""

    bbbv: int
    openings: int
    islands: int


Key.__module__ = Stats.__module__ = "fastmines.numba"  # for pickles, and so for Numba's cache


def make_key(low: SupportsIndex, high: SupportsIndex = 0) -> Key:
    """Prepare the seed ``high * 2**64 + low``.

    Parameters
    ----------
    low, high : int
        Each from 0 to ``2**64 - 1``. For a larger seed, ``high, low = divmod(seed, 2**64)``.

    Returns
    -------
    Key
    """
    return Key(_signed_word("low", low), _signed_word("high", high))


def place_mines(
    out: Out,
    mines: SupportsIndex,
    key: Key,
    index: SupportsIndex = 0,
    safe: Cell | None = None,
    opening: Cell | None = None,
) -> Out:
    """Write a mine grid to `out`, and return that.

    Parameters
    ----------
    out : ndarray of uint8
        Its shape is the board's.
    key : Key
        The seed, from `make_key`.
    mines, index, safe, opening
        As for `fastmines.place_mines`.

    Examples
    --------
    >>> import fastmines.numba as fmn
    >>> fmn.place_mines(np.empty((3, 4), np.uint8), 2, fmn.make_key(1)).tolist()
    [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]
    """
    rows, cols = _checked_shape(out)
    return _grid.place_mines(
        rows, cols, mines, seed=_seed_of(key), index=index, safe=safe, opening=opening, out=out
    )


def generate_board(
    out: Out,
    mines: SupportsIndex,
    key: Key,
    index: SupportsIndex = 0,
    safe: Cell | None = None,
    opening: Cell | None = None,
) -> Out:
    """Write a numbered board to `out`, and return that. The arguments are `place_mines`'s."""
    rows, cols = _checked_shape(out)
    return _grid.generate_board(
        rows, cols, mines, seed=_seed_of(key), index=index, safe=safe, opening=opening, out=out
    )


def neighbor_counts(grid: GridLike, out: Out) -> Out:
    """Write `fastmines.neighbor_counts` of a mine grid to `out`, and return that."""
    refuse_topology(grid)
    _checked_shape(out)
    return _grid.neighbor_counts(grid, out=out)


def make_board(grid: GridLike, out: Out) -> Out:
    """Write `fastmines.make_board` of a mine grid to `out`, and return that."""
    refuse_topology(grid)
    _checked_shape(out)
    return _grid.make_board(grid, out=out)


def flood_fill(
    grid: GridLike, row: SupportsIndex, col: SupportsIndex, out: Out, connectivity: Connectivity = 8
) -> Out:
    """Write `fastmines.flood_fill` of a mine grid to `out`, as 1 and 0, and return that."""
    refuse_topology(grid)
    mask = np.asarray(check_out(out, _checked_shape(out))).view(np.bool_)
    _grid.flood_fill(grid, row, col, connectivity=connectivity, out=mask)
    return out


def board_stats(grid: GridLike) -> Stats:
    """Return the 3BV, openings and islands of a mine grid.

    Examples
    --------
    >>> import fastmines.numba as fmn
    >>> fmn.board_stats(np.array([[0, 1, 0, 0], [0, 0, 0, 0]], np.uint8))
    Stats(bbbv=4, openings=1, islands=1)
    """
    refuse_topology(grid)
    found = _stats.board_stats(_kernels.active.as_grid(grid, batch=False))
    return Stats._make(getattr(found, name) for name in Stats._fields)


def reveal(
    board: Board, view: View, row: SupportsIndex, col: SupportsIndex, connectivity: Connectivity = 8
) -> int:
    """Click a cell as `fastmines.Game.reveal` does, and update `view` in place.

    Nothing happens if the cell is open or flagged, or the view is of a game that is over.

    Parameters
    ----------
    board : ndarray of uint8
        A numbered board, as from `generate_board`.
    view : ndarray of int8
        What the player sees: all `fastmines.HIDDEN` for a new game.
    row, col : int
        The cell.
    connectivity : {8, 4}, default 8
        As for `fastmines.Game`.

    Returns
    -------
    int
        How many safe cells opened. A mine gives 0, and leaves ``view[row, col] == MINE``.

    Raises
    ------
    ValueError
        If the view does not fit the board, or the board has a wrong number, as a mine grid does.
        Compiled code checks only the numbers that the click could open.

    Notes
    -----
    To know whether the game is over, a click scans the view for a mine. So on a huge board,
    `fastmines.Game` is faster.

    Examples
    --------
    >>> import fastmines.numba as fmn
    >>> board, view = fm.make_board([[0, 0, 1, 0]]), np.full((1, 4), fm.HIDDEN, np.int8)
    >>> fmn.reveal(board, view, 0, 0), view.tolist()
    (2, [[0, 1, -1, -1]])
    >>> fmn.reveal(board, view, 0, 2), view.tolist()
    (0, [[0, 1, 9, -1]])
    """
    board, view = _as_matrix("board", board, np.uint8), _as_flat_view(view)
    if not (view.flags.writeable and view.flags.c_contiguous):
        raise ValueError("view must be writable and C-contiguous")
    if np.may_share_memory(board, view):
        raise ValueError("view must not overlap board")
    grid = board == MINE
    if not np.array_equal(board, _grid.make_board(grid)):
        raise ValueError("board must be a numbered board; for a mine grid, use make_board")
    game = Game.from_grid(grid, view=view, connectivity=connectivity)
    opened = game.reveal(row, col)
    view[...] = game.view
    return opened


def probabilities(
    view: View,
    mines: SupportsIndex,
    out: NDArray[np.float64],
    trust_flags: bool = False,
    max_work: int = MAX_WORK,
) -> NDArray[np.float64]:
    """Write the exact chance of a mine in each cell to `out`, and return that.

    Parameters
    ----------
    view : ndarray of int8
        What a player sees.
    out : ndarray of float64
        Of the view's shape.
    mines, trust_flags, max_work
        As for `fastmines.solver.probabilities`.

    Returns
    -------
    ndarray of float64
        All NaN if the game is lost, as in a batch.

    Raises
    ------
    ValueError
        If no layout fits the view, or none with that many mines.
    fastmines.solver.LimitError
        If the position needs more than `max_work`.

    Examples
    --------
    >>> import fastmines.numba as fmn
    >>> fmn.probabilities(np.array([[-1, 1, -1, -1, -1]], np.int8), 2, np.empty((1, 5)))
    array([[0.5, 0. , 0.5, 0.5, 0.5]])
    """
    view, risks = _as_flat_view(view), _as_matrix("out", out, np.float64)
    check_out(out, view.shape, np.float64)
    if np.may_share_memory(view, risks):
        raise ValueError("out must not overlap view")
    views = view[np.newaxis] if MINE in view else view  # only a batch takes a lost game
    risks[...] = solver.probabilities(
        views, mines, topology="plane", trust_flags=trust_flags, max_work=max_work
    )
    return out


def is_solvable(
    grid: GridLike,
    row: SupportsIndex,
    col: SupportsIndex,
    logic: LogicLike = "total",
    max_work: int = MAX_WORK,
) -> bool:
    """Tell whether, after one click, revealing only certainly safe cells wins the game.

    The arguments are those of `fastmines.solver.is_solvable`, for one grid.

    Examples
    --------
    >>> import fastmines.numba as fmn
    >>> grid = np.array([[0, 0, 0], [0, 0, 0], [1, 0, 1]], np.uint8)
    >>> fmn.is_solvable(grid, 0, 0), fmn.is_solvable(grid, 0, 0, "single")
    (True, False)
    """
    refuse_topology(grid)
    cells = _kernels.active.as_grid(grid, batch=False)
    return bool(solver.is_solvable(cells, row, col, logic=logic, max_work=max_work))


def refuse_topology(*arrays: object) -> None:
    """Refuse what compiled code would take for a flat board, so that both give one answer."""
    if any(isinstance(array, TopologyArray) for array in arrays):
        raise ValueError(NO_TOPOLOGY)


def _as_matrix(name: str, array: object, dtype: type[Any]) -> NDArray[Any]:
    """Return a plain view of a 2-D array of this dtype."""
    refuse_masked(name, array)
    refuse_topology(array)
    plain = np.asarray(array) if is_array(array) else None
    if plain is None or plain.ndim != 2 or plain.dtype != dtype:
        raise TypeError(f"{name} must be a 2-D array of {np.dtype(dtype)}, got {brief_repr(array)}")
    return plain


def _as_flat_view(view: object) -> View:
    plain = _as_matrix("view", view, np.int8)
    if HOLE in plain:
        raise ValueError(NO_HOLES)
    return plain


def _signed_word(name: str, value: object) -> int:
    word = check_int(name, value)
    if not 0 <= word < 2**64:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1, got {brief_repr(word)}")
    return word if word < 2**63 else word - 2**64


def _seed_of(key: object) -> int:
    if not isinstance(key, Key):
        raise TypeError(f"key must come from make_key, got {brief_repr(key)}")
    return ((key.high % 2**64) << 64) | (key.low % 2**64)


def _checked_shape(out: Out) -> tuple[int, ...]:
    """Return the shape of `out`, which must be one board's."""
    return _as_matrix("out", out, np.uint8).shape
