"""Questions about a view, or each of a batch: its risks, and what fits it.

A single view has kernels of its own. As a batch of one, a small view takes four to seven times as
long, and even with the batch's checks and threads left out, a safe move takes twice as long.
"""

from types import EllipsisType
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from .. import _kernels as engine_kernels
from .._support.arrays import allocate, check_out
from .._support.cells import FLAG, HOLE, MINE, Grid, View
from .._support.checks import check_bool, check_positive
from .._support.rules import check_mines
from .._support.seed import Seed, resolve_seed
from .._support.topology import PLANE, TopologyLike, with_holes
from .._support.topology_array import TopologyArray, attach, topology_of
from . import _kernels
from ._batches import check_batch_mines, solve_batch
from ._conflicts import with_reason
from ._first_click import pending_rule, pending_rules
from ._kernels.errors import BOARD_ERRORS, name_board, no_layout
from ._kernels.records import NO_TOTAL
from ._limits import MAX_WORK, check_max_work
from ._positions import Mines, ViewLike, read_position
from ._seeds import derive_seed
from ._topologies import without_holes

_HOLE_BYTE = HOLE % 256  # On a small view, a search of the bytes is far quicker than NumPy.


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
    cells, count, topology = read_position(view, mines, topology, True)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    trust_flags = check_bool("trust_flags", trust_flags)
    bare = PLANE if topology is PLANE else without_holes(topology)  # a small view is soon solved
    if cells.ndim == 2:
        rows, cols = shape = cells.shape
        total = NO_TOTAL if count is None else check_mines(count, rows, cols)
        risks = np.empty(shape) if out is None else check_out(out, shape, np.float64)
        if pending_rule(view):
            risks[:] = (cells == FLAG) & trust_flags
            return attach(risks, topology)
        try:
            _kernels.active.find_risks(cells, bare, total, trust_flags, limit, risks)
        except ValueError as error:
            raise with_reason(error, cells, bare, total, trust_flags, limit) from None
        return risks if topology is PLANE else attach(risks, topology)
    if count is None:
        totals = np.full(len(cells), NO_TOTAL, np.int32)
    else:
        totals = check_batch_mines(count, cells.shape)
    risks = check_out(out, cells.shape, np.float64)
    kernel = _kernels.active.find_batch_risks
    solve_batch(kernel, cells, bare, totals, trust_flags, limit, risks, threads, trust_flags)
    if pending := pending_rules(view):
        risks[pending[1]] = 0
    return attach(risks, topology)


def mine_range(
    view: ViewLike,
    *,
    topology: TopologyLike | None = None,
    trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> tuple[Any, Any]:
    """Find the fewest and the most mines that a view's numbers allow on the whole board.

    Parameters
    ----------
    view, topology, trust_flags, max_work
        As for `probabilities`, whose errors this shares.

    Returns
    -------
    fewest, most : int or ndarray of int64
        Some totals between them may not fit. For a batch they are arrays, with -1 for a lost game.

    Examples
    --------
    >>> from fastmines import solver
    >>> solver.mine_range([[-1, 1, -1, 1, -1, -1]])
    (1, 3)
    """
    cells, _, topology = read_position(view, None, topology, True)
    trust_flags, limit = check_bool("trust_flags", trust_flags), check_max_work(max_work)
    topology = without_holes(topology)

    def bounds(one: View) -> tuple[int, int]:
        if totals := _kernels.active.list_totals(one, topology, trust_flags, limit):
            return totals.bounds()
        error = no_layout(False, NO_TOTAL, trust_flags)
        raise with_reason(error, one, topology, NO_TOTAL, trust_flags, limit)

    if cells.ndim == 2:
        return bounds(cells)
    fewest, most = np.full((2, len(cells)), -1, np.int64)
    for k, one in enumerate(cells):
        try:
            if MINE not in one.tobytes():
                fewest[k], most[k] = bounds(one)
        except BOARD_ERRORS as error:
            raise name_board(k, error) from None
    return fewest, most


def sample_grids(
    view: ViewLike,
    mines: SupportsIndex | EllipsisType = ...,
    size: SupportsIndex | EllipsisType = ...,
    *,
    topology: TopologyLike | None = None,
    seed: Seed = None,
    max_work: SupportsIndex = MAX_WORK,
) -> Grid:
    """Draw mine grids uniformly from those that fit a view, for rollouts and tree search.

    Parameters
    ----------
    view, mines, topology, max_work
        As for `probabilities`, for one view and a given total. Flags count as hidden cells.
    size : int
        How many grids.
    seed : int, SeedSequence or Generator, optional
        It repeats the draws on one backend of one release, but is not a stored format.
        The draws are independent of the games that have the same seed.

    Returns
    -------
    ndarray of uint8
        Of shape ``(size, rows, cols)``.

    Raises
    ------
    ValueError
        As for `probabilities`, and for a game whose protected first click is still to come. Its
        layouts depend on that click, so draw them with `fastmines.place_mines`.

    Examples
    --------
    >>> from fastmines import solver
    >>> grids = solver.sample_grids([[-1, 1, -1, -1]], 2, 100, seed=1)
    >>> np.unique(grids, axis=0).tolist()
    [[[0, 0, 1, 1]], [[1, 0, 0, 1]]]
    """
    if size is ...:
        raise TypeError(
            "size must be given: after a game, by name, as in sample_grids(game, size=9)"
        )
    cells, count, topology = read_position(view, mines, topology, False)
    rows, cols = cells.shape
    total, limit = check_mines(count, rows, cols), check_max_work(max_work)
    if rule := pending_rule(view):
        raise ValueError(
            f'the layouts of a game with first_click="{rule}" depend on its first click: make it, '
            f"or draw them with place_mines({rows}, {cols}, {total}, {rule}=(row, col), size=...)"
        )
    grids = allocate((check_positive("size", size), rows, cols))
    own_seed = derive_seed(resolve_seed(seed), b"sample_grids")
    bare = PLANE if topology is PLANE else without_holes(topology)
    try:
        _kernels.active.draw_grids(cells, bare, total, own_seed, limit, grids)
    except ValueError as error:
        raise with_reason(error, cells, bare, total, False, limit) from None
    if _HOLE_BYTE in cells.tobytes():  # A grid cannot show its holes, so it must carry them.
        topology = with_holes(topology, cells == HOLE)
    return grids if topology is PLANE else attach(grids, topology)
