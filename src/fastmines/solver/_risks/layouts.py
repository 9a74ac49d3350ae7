"""The layouts that fit a view: how many mines they can have, and samples of them."""

from __future__ import annotations

from types import EllipsisType
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from ..._support.arrays import allocate
from ..._support.cells import HOLE, MINE, Array3D, View
from ..._support.checks import check_bool, check_positive
from ..._support.rules import check_mines
from ..._support.seed import Seed, resolve_seed
from ..._support.topology import TopologyLike, with_holes
from ..._support.topology_array import attach
from .. import _kernels
from .._common.batches import each_board
from .._common.conflicts import with_reason
from .._common.first_click import pending_rule
from .._common.limits import MAX_WORK, check_max_work
from .._common.positions import OneView, ViewLike, Views, read_position
from .._common.seeds import derive_seed
from .._kernels.errors import no_layout
from .._kernels.records import NO_TOTAL

_HOLE_BYTE = HOLE % 256  # On a small view, a search of the bytes is far quicker than NumPy.


# fmt: off
@overload
def mine_range(
    view: OneView, *, topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> tuple[int, int]: ...
@overload
def mine_range(
    view: Views, *, topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]: ...
@overload
def mine_range(
    view: ViewLike, *, topology: TopologyLike | None = None, trust_flags: bool = False,
    max_work: SupportsIndex = MAX_WORK,
) -> tuple[Any, Any]: ...
# fmt: on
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
    cells, _, _, topology = read_position(view, None, topology, True)
    trust_flags, limit = check_bool("trust_flags", trust_flags), check_max_work(max_work)

    def bounds(one: View) -> tuple[int, int]:
        if totals := _kernels.active.list_totals(one, topology, trust_flags, limit):
            return totals.bounds()
        error = no_layout(False, NO_TOTAL, trust_flags)
        raise with_reason(error, one, topology, NO_TOTAL, trust_flags, limit)

    if cells.ndim == 2:
        return bounds(cells)
    fewest, most = np.full((2, len(cells)), -1, np.int64)

    def answer(k: int) -> None:
        if MINE not in cells[k].tobytes():
            fewest[k], most[k] = bounds(cells[k])

    each_board(answer, cells.shape)
    return fewest, most


def sample_grids(
    view: ViewLike,
    mines: SupportsIndex | EllipsisType = ...,
    size: SupportsIndex | EllipsisType = ...,
    *,
    topology: TopologyLike | None = None,
    seed: Seed = None,
    max_work: SupportsIndex = MAX_WORK,
) -> Array3D[np.uint8]:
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
    cells, count, topology, holeless = read_position(view, mines, topology, False)
    rows, cols = cells.shape
    total, limit = check_mines(count, rows, cols), check_max_work(max_work)
    if rule := pending_rule(view):
        raise ValueError(
            f'the layouts of a game with first_click="{rule}" depend on its first click: make it, '
            f"or draw them with place_mines({rows}, {cols}, {total}, {rule}=(row, col), size=...)"
        )
    grids = allocate((check_positive("size", size), rows, cols))
    own_seed = derive_seed(resolve_seed(seed), b"sample_grids")
    try:
        _kernels.active.draw_grids(cells, holeless, total, own_seed, limit, grids)
    except ValueError as error:
        raise with_reason(error, cells, holeless, total, False, limit) from None
    if _HOLE_BYTE in cells.tobytes():  # A grid cannot show its holes, so it must carry them.
        topology = with_holes(topology, cells == HOLE)
    return attach(grids, topology)
