"""Placement, the neighbour count and the flood fill. The `entries` of `_kernels` do the work."""

from __future__ import annotations

from typing import SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._support.cells import Array2D, Array3D, Board, Cell, Connectivity, Grid, Mask
from .._support.seed import Seed
from .._support.topology import TopologyLike


# fmt: off
@overload
def place_mines(
    rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, *, seed: Seed = None,
    index: SupportsIndex = 0, size: None = None, safe: Cell | None = None,
    opening: Cell | None = None, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    out: Grid | None = None,
) -> Array2D[np.uint8]: ...
@overload
def place_mines(
    rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, *, seed: Seed = None,
    index: SupportsIndex = 0, size: SupportsIndex, safe: Cell | None = None,
    opening: Cell | None = None, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
    out: Grid | None = None,
) -> Array3D[np.uint8]: ...
# fmt: on
def place_mines(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    *,
    seed: Seed = None,
    index: SupportsIndex = 0,
    size: SupportsIndex | None = None,
    safe: Cell | None = None,
    opening: Cell | None = None,
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    out: Grid | None = None,
) -> Grid:
    """Place mines at random, every layout being equally likely.

    Parameters
    ----------
    rows, cols : int
        The board's size, at most ``2**31 - 1`` cells.
    mines : int
        How many mines.
    seed : int, SeedSequence or Generator, optional
        An int is from 0 to ``2**128 - 1``. By default, fresh entropy.
    index : int, default 0
        Which of the seed's ``2**64`` layouts. Any is reached in constant time.
    size : int, optional
        Return a batch of this many, with indices from `index` on.
    safe : (row, col), optional
        A cell that gets no mine.
    opening : (row, col), optional
        A cell that gets no mine, and nor do its neighbours. Excludes `safe`.
    topology : {"plane", "torus", "hex"} or Topology, optional
        By default that of `out`, or else the plane. The result carries any other.
    workers : int, default 1
        Threads for a batch; -1 for every core. The result does not depend on it.
    out : ndarray, optional
        A C-contiguous ``uint8`` array of the result's shape, to write to.

    Returns
    -------
    ndarray of uint8
        1 at the mines and 0 elsewhere, of shape ``(rows, cols)`` or ``(size, rows, cols)``.

    Examples
    --------
    >>> fm.place_mines(3, 4, 2, seed=1)
    array([[0, 0, 0, 0],
           [0, 0, 0, 1],
           [0, 0, 1, 0]], dtype=uint8)
    >>> batch = fm.place_mines(16, 30, 99, seed=1, size=10)
    >>> np.array_equal(batch[7], fm.place_mines(16, 30, 99, seed=1, index=7))
    True
    """
    return _kernels.active.generate_array(
        rows, cols, mines, seed, index, size, safe, opening, topology, workers, out, False
    )


def generate_board(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    *,
    seed: Seed = None,
    index: SupportsIndex = 0,
    size: SupportsIndex | None = None,
    safe: Cell | None = None,
    opening: Cell | None = None,
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    out: Board | None = None,
) -> Board:
    """Place mines and number the other cells: ``make_board(place_mines(...))``, but faster.

    Parameters
    ----------
    rows, cols, mines, seed, index, size, safe, opening, topology, workers, out
        As for `place_mines`.

    Returns
    -------
    ndarray of uint8
        `MINE` at the mines, and elsewhere the number of neighbouring mines.

    Examples
    --------
    >>> fm.generate_board(3, 4, 2, seed=1)
    array([[0, 0, 1, 1],
           [0, 1, 2, 9],
           [0, 1, 9, 2]], dtype=uint8)
    """
    return _kernels.active.generate_array(
        rows, cols, mines, seed, index, size, safe, opening, topology, workers, out, True
    )


def generate_grid(
    rows: SupportsIndex, cols: SupportsIndex, n: SupportsIndex, *, seed: Seed = None
) -> list[list[int]]:
    """Place `n` mines, as nested lists: ``place_mines(rows, cols, n, seed=seed).tolist()``.

    Parameters
    ----------
    rows, cols, seed
        As for `place_mines`.
    n : int
        How many mines, from 0 to ``rows * cols``.

    Returns
    -------
    list of list of int
        1 at the mines and 0 elsewhere.

    Examples
    --------
    >>> fm.generate_grid(3, 4, 2, seed=1)
    [[0, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]]
    """
    return _kernels.active.generate_lists(rows, cols, n, seed)


def neighbor_counts(
    grid: ArrayLike,
    *,
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    out: NDArray[np.uint8] | None = None,
) -> NDArray[np.uint8]:
    """Count the mines among the neighbours of every cell, mine cells included.

    Parameters
    ----------
    grid : array_like
        A mine grid of 0 and 1, or a batch of them.
    topology : {"plane", "torus", "hex"} or Topology, optional
        By default the array's own, or else the plane.
    workers : int, default 1
        Threads for a batch, or for a large flat grid; -1 for every core.
    out : ndarray, optional
        A C-contiguous ``uint8`` array of the same shape, to write to. It must not overlap
        `grid`. If a value of `grid` is refused, what `out` then holds is unspecified.

    Returns
    -------
    ndarray of uint8
        From 0 to 8.

    Examples
    --------
    >>> fm.neighbor_counts([[0, 1, 0], [0, 0, 0], [1, 0, 1]]).tolist()
    [[1, 0, 1], [2, 3, 2], [0, 2, 0]]
    """
    return _kernels.active.count_array(grid, topology, workers, out, False)


def make_board(
    grid: ArrayLike,
    *,
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    out: Board | None = None,
) -> Board:
    """Number a mine grid: `neighbor_counts`, with `MINE` at the mines.

    Parameters
    ----------
    grid, topology, workers, out
        As for `neighbor_counts`.

    Returns
    -------
    ndarray of uint8
        From 0 to 8, and 9 at the mines.

    Examples
    --------
    >>> fm.make_board([[0, 1, 0], [0, 0, 0], [1, 0, 1]]).tolist()
    [[1, 9, 1], [2, 3, 2], [9, 2, 9]]
    """
    return _kernels.active.count_array(grid, topology, workers, out, True)


def flood_fill(
    grid: ArrayLike,
    row: SupportsIndex | ArrayLike,
    col: SupportsIndex | ArrayLike,
    *,
    connectivity: Connectivity = 8,
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    out: Mask | None = None,
) -> Mask:
    """Find what one click opens. On a number or a mine, that is the cell alone.

    Parameters
    ----------
    grid : array_like
        A mine grid of 0 and 1, or a batch of them.
    row, col : int or array_like of int
        The cell clicked. A batch may have one for each grid.
    connectivity : {8, 4}, default 8
        With 4, the fill steps only up, down, left and right. That needs square cells.
    topology
        As for `neighbor_counts`. A click on a hole opens nothing.
    workers : int, default 1
        Threads for a batch; -1 for every core.
    out : ndarray, optional
        A C-contiguous ``bool`` array of the same shape, to write to. It must not overlap `grid`.

    Returns
    -------
    ndarray of bool
        True at the cells that open.

    Examples
    --------
    >>> fm.flood_fill([[0, 0, 1, 0]], 0, 0)
    array([[ True,  True, False, False]])
    """
    return _kernels.active.fill_array(grid, row, col, connectivity, topology, workers, out)
