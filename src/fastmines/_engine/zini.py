"""ZiNi, the players' estimate of how few clicks clear a board."""

from __future__ import annotations

from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._support.arrays import refuse_grid, stacked
from .._support.cells import Batch, OneBoard
from .._support.parallel import CHUNK_CELLS, run_chunks
from .._support.topology import TopologyLike, check_flat
from .._support.topology_array import topology_of

_CHUNK_CELLS = CHUNK_CELLS // 32  # a cell takes that much longer to play than to place


# fmt: off
@overload
def zini(
    grid: OneBoard, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
) -> int: ...
@overload
def zini(
    grid: Batch, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
) -> NDArray[np.int64]: ...
@overload
def zini(
    grid: ArrayLike, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
) -> Any: ...
# fmt: on
def zini(
    grid: ArrayLike, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1
) -> int | NDArray[np.int64]:
    """Estimate the fewest reveals, flags and chords that clear a mine grid, or each in a batch.

    A player who knows the layout always makes the chord that saves the most clicks, and reveals
    what is left once every chord would lose some. Ties go to the first cell in row order. The
    result is the least over the board's eight rotations and reflections. It is at most the 3BV,
    and at least `fastmines.solver.fewest_clicks`.

    Parameters
    ----------
    grid : array_like
        A mine grid of 0 and 1, or a batch of them.
    topology : "plane", optional
        Any other is refused, and so is a grid that carries one.
    workers : int, default 1
        Threads for a batch; -1 for every core.

    Returns
    -------
    int, or ndarray of int64 for a batch

    Notes
    -----
    A safe cell's premium is the unopened units of 3BV in its 3x3 block, less its unflagged mines,
    less 1 for the chord, and less 1 if it is hidden. While the highest premium is 0 or more, the
    player reveals that cell if need be, flags its mines and chords it. Otherwise it clicks the
    first unopened unit. The time grows about as the cells do.

    The result is the least of ``ms_toollib.cal_zini`` over the same eight boards.

    Examples
    --------
    >>> grid = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    >>> fm.board_stats(grid).bbbv, fm.zini(grid)
    (8, 5)
    """
    check_flat(topology_of(topology, grid), "ZiNi")
    cells = _kernels.active.as_grid(grid, batch=True)
    is_batch, grids = cells.ndim == 3, stacked(cells)
    threads = _kernels.active.check_workers(workers)
    clicks = np.empty(len(grids), np.int64)

    def task(start: int, stop: int) -> None:
        if not _kernels.active.zini_grids(grids[start:stop], clicks[start:stop]):
            refuse_grid(cells)

    run_chunks(task, len(grids), _CHUNK_CELLS // grids[0].size, threads)
    return clicks if is_batch else int(clicks[0])
