"""The risks of a view, or of each in a batch.

A single view has kernels of its own. As a batch of one, a small view takes four to seven times as
long, and even with the batch's checks and threads left out, a safe move takes twice as long.
"""

from __future__ import annotations

from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ... import _kernels as engine_kernels
from ..._support.arrays import check_out
from ..._support.cells import FLAG
from ..._support.checks import check_bool
from ..._support.rules import check_mines
from ..._support.topology import TopologyLike
from ..._support.topology_array import TopologyArray, attach, topology_of
from .. import _kernels
from .._common.batches import check_batch_mines, solve_batch
from .._common.conflicts import with_reason
from .._common.first_click import pending_rule, pending_rules
from .._common.limits import MAX_WORK, check_max_work
from .._common.positions import Mines, ViewLike, read_position
from .._kernels.records import NO_TOTAL


def probabilities(
    view: ViewLike,
    mines: Mines | None = ...,
    *,
    topology: TopologyLike | None = None,
    trust_flags: bool = False,
    workers: SupportsIndex = 1,
    out: NDArray[np.float64] | None = None,
    max_work: SupportsIndex = MAX_WORK,
) -> NDArray[np.float64]:
    """Work out the exact chance of a mine in each cell.

    Parameters
    ----------
    view : array_like, Game, GameBatch or Position
        What a player sees, or a batch of such views. A game or a position brings its own
        `mines` and `topology`, and others that contradict them are refused.
    mines : int, array_like of int or None
        How many mines the whole board has, flagged or not. A batch may have a count for each.
        With None, as for a puzzle that gives no total, every layout that fits the numbers counts
        the same, so a cell that touches no number gets 0.5.
    topology : str or Topology, optional
        By default the view's own, or else the plane. One that differs from the view's is refused.
        Each `HOLE` of a view is a hole too.
    trust_flags : bool, default False
        Take flags to be mines. Otherwise they are hidden cells like any other.
    workers : int, default 1
        Threads for a batch; -1 for every core.
    out : ndarray of float64, optional
        A C-contiguous array of the view's shape, to write to. After an error in a position,
        its contents are unspecified.
    max_work : int, default 10,000,000
        The most steps to spend on a view. A step takes some tens of nanoseconds and of bytes.
        Values above 2**30 count as 2**30.

    Returns
    -------
    ndarray of float64
        It sums to `mines`, if given. A cell is exactly 0.0 or 1.0 if and only if it is certain,
        and open cells and holes are 0.0. In a batch, every cell of a lost game is NaN. A game
        whose first click is protected has 0.0 all over until that click, as any cell will do.

    Raises
    ------
    ValueError
        If no layout fits the view, or none with that many mines, or a single game is lost.
        The message names the clues at fault, or the totals that fit, and the topology.
    LimitError
        If the position needs more than `max_work`. For a batch, both errors name the first
        board that fails.

    Notes
    -----
    An error names up to six clues that cannot all hold, though without any one of them the rest
    could. The search for them gives up if a set of clues takes a million steps.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.probabilities([[-1, 1, -1, -1, -1]], 2)
    array([[0.5, 0. , 0.5, 0.5, 0.5]])
    >>> solver.probabilities([[1, -1, 2, -1, -1]], None)
    array([[0. , 1. , 0. , 1. , 0.5]])
    >>> solver.probabilities([[[-1, 1, -1]], [[9, 1, -1]]], 1)[:, 0]
    array([[0.5, 0. , 0.5],
           [nan, nan, nan]])
    >>> ring = fm.Topology(wrap=(False, True))
    >>> solver.probabilities([[1, -1, -1, -1]], 1, topology=ring).tolist()
    [[0.0, 0.5, 0.0, 0.5]]
    """
    if out is not None and isinstance(out, TopologyArray):
        topology = topology_of(topology, out)
    cells, count, topology, holeless = read_position(view, mines, topology, True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    trust_flags = check_bool("trust_flags", trust_flags)
    if cells.ndim == 2:
        rows, cols = shape = cells.shape
        total = NO_TOTAL if count is None else check_mines(count, rows, cols)
        risks = np.empty(shape) if out is None else check_out(out, shape, np.float64)
        if pending_rule(view):
            risks[:] = (cells == FLAG) & trust_flags
            return attach(risks, topology)
        try:
            _kernels.active.find_risks(cells, holeless, total, trust_flags, limit, risks)
        except ValueError as error:
            raise with_reason(error, cells, holeless, total, trust_flags, limit) from None
        return attach(risks, topology)
    if count is None:
        totals = np.full(len(cells), NO_TOTAL, np.int32)
    else:
        totals = check_batch_mines(count, cells.shape)
    risks = check_out(out, cells.shape, np.float64)
    kernel = _kernels.active.find_batch_risks
    solve_batch(kernel, cells, holeless, totals, trust_flags, limit, risks, threads, trust_flags)
    if pending := pending_rules(view):
        risks[pending[1]] = 0
    return attach(risks, topology)
