"""Placement, the neighbour count and the flood fill: check, allocate, call a kernel."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._support.arrays import as_grid, check_out, refuse_grid, stacked
from .._support.cells import Board, Cell, Grid
from .._support.checks import (
    check_cell,
    check_clear,
    check_connectivity,
    check_index,
    check_mines,
    check_positive,
    check_shape,
)
from .._support.seed import Seed, resolve_seed
from .parallel import CHUNK_CELLS, check_workers, run_chunks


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
    if size is None and out is None and type(workers) is int and workers == 1:
        grid = _kernels.active.quick_board(rows, cols, mines, seed, index, safe, opening, False)
        if grid is not None:
            return grid
    return _generate(rows, cols, mines, seed, index, size, safe, opening, workers, out, False)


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
    workers: SupportsIndex = 1,
    out: Board | None = None,
) -> Board:
    """Place mines and number the other cells: ``make_board(place_mines(...))``, but faster.

    Parameters
    ----------
    rows, cols, mines, seed, index, size, safe, opening, workers, out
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
    if size is None and out is None and type(workers) is int and workers == 1:
        board = _kernels.active.quick_board(rows, cols, mines, seed, index, safe, opening, True)
        if board is not None:
            return board
    return _generate(rows, cols, mines, seed, index, size, safe, opening, workers, out, True)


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
    n = check_mines(n, *check_shape(rows, cols), name="n")
    return [row.tolist() for row in place_mines(rows, cols, n, seed=seed)]  # by row, for Ctrl-C


def neighbor_counts(
    grid: ArrayLike, *, workers: SupportsIndex = 1, out: NDArray[np.uint8] | None = None
) -> NDArray[np.uint8]:
    """Count the mines among the eight neighbours of every cell, mine cells included.

    Parameters
    ----------
    grid : array_like
        A mine grid of 0 and 1, or a batch of them.
    workers : int, default 1
        Threads for a large grid or batch; -1 for every core.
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
    return _count(grid, workers, out, mark_mines=False)


def make_board(grid: ArrayLike, *, workers: SupportsIndex = 1, out: Board | None = None) -> Board:
    """Number a mine grid: `neighbor_counts`, with `MINE` at the mines.

    Parameters
    ----------
    grid, workers, out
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
    return _count(grid, workers, out, mark_mines=True)


def flood_fill(
    grid: ArrayLike, row: SupportsIndex, col: SupportsIndex, *, connectivity: SupportsIndex = 8
) -> NDArray[np.bool_]:
    """Find what one click opens. On a number or a mine, that is the cell alone.

    Parameters
    ----------
    grid : array_like
        One mine grid of 0 and 1.
    row, col : int
        The cell clicked.
    connectivity : {8, 4}, default 8
        With 4, the fill steps only up, down, left and right.

    Returns
    -------
    ndarray of bool
        True at the cells that open.

    Examples
    --------
    >>> fm.flood_fill([[0, 0, 1, 0]], 0, 0)
    array([[ True,  True, False, False]])
    """
    cells = as_grid(grid, batch=False)
    row, col = check_cell(row, col, *cells.shape)
    connectivity = check_connectivity(connectivity)
    mask = np.empty(cells.shape, np.uint8)
    if not _kernels.active.flood_fill(cells, mask, row, col, connectivity):
        refuse_grid(cells)
    return mask.view(np.bool_)


def _generate(
    rows: object,
    cols: object,
    mines: object,
    seed: object,
    index: object,
    size: object,
    safe: object,
    opening: object,
    workers: object,
    out: object,
    numbered: bool,
) -> NDArray[np.uint8]:
    rows, cols = check_shape(rows, cols)
    clear = check_clear(safe, opening, rows, cols)
    mine_count = check_mines(mines, rows, cols, clear)
    count = 1 if size is None else check_positive("size", size)
    first = check_index(index, count)
    threads = check_workers(workers)
    result = check_out(out, (rows, cols) if size is None else (count, rows, cols))
    key = resolve_seed(seed)

    kernel = _kernels.active.generate_boards if numbered else _kernels.active.place_mines
    boards = np.asarray(result).reshape(count, rows, cols)  # as checked, whatever `out` is by now

    def task(start: int, stop: int) -> None:
        kernel(boards[start:stop], mine_count, key, first + start, clear)

    run_chunks(task, count, CHUNK_CELLS // (rows * cols), threads)
    return result


def _count(grid: object, workers: object, out: object, mark_mines: bool) -> NDArray[np.uint8]:
    cells = as_grid(grid, batch=True, out=out)
    threads = check_workers(workers)
    result = check_out(out, cells.shape)
    grids = stacked(cells)
    counts = np.asarray(result).reshape(grids.shape)
    area = grids[0].size

    def task(boards: slice, start: int, stop: int) -> None:
        kernel = _kernels.active.count_neighbors
        if not kernel(grids[boards], counts[boards], start, stop, mark_mines):
            refuse_grid(cells)

    if len(grids) == 1:  # share out the cells of one grid, or else the grids of a batch
        run_chunks(lambda a, b: task(slice(1), a, b), area, CHUNK_CELLS, threads)
    else:
        chunk = CHUNK_CELLS // area
        run_chunks(lambda a, b: task(slice(a, b), 0, area), len(grids), chunk, threads)
    return result
