"""The exact fewest clicks that clear a known layout, and moves that achieve them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._engine.grid import make_board
from ..._engine.results import public
from ..._support.cells import MINE, Action, Board
from ..._support.topology import TopologyLike, check_flat, neighbors
from ..._support.topology_array import topology_of
from .. import _kernels
from .._common.limits import MAX_WORK, check_max_work, read_grid


@public("fastmines.solver")
@dataclass(frozen=True)
class FewestClicks:
    """The result of `fewest_clicks`.

    Attributes
    ----------
    clicks : int
        The fewest that win.
    moves : tuple of (str, int, int)
        That many ``(action, row, col)``, in order. An action is the name of a method of `Game`:
        ``"reveal"``, ``"flag"`` or ``"chord"``.
    """

    clicks: int
    moves: tuple[tuple[Action, int, int], ...]


def fewest_clicks(
    grid: ArrayLike, *, topology: TopologyLike | None = None, max_work: SupportsIndex = MAX_WORK
) -> FewestClicks:
    """Find the shortest way to clear a known layout, if a reveal, a flag and a chord cost 1 each.

    The figure is exact, and so at most `fastmines.zini` and the 3BV. Where several sequences are
    equally short, which one is given may differ between backends and releases.

    Parameters
    ----------
    grid : array_like
        One mine grid of 0 and 1.
    topology : "plane", optional
        Any other is refused, and so is a grid that carries one.
    max_work : int, default 10,000,000
        A bound on time and memory. On the compiled backend the default is a few seconds.
        Values above 2**30 count as 2**30.

    Returns
    -------
    FewestClicks

    Raises
    ------
    LimitError
        If the work runs out. It grows exponentially with the board's shorter side. Also if too
        many chords affect each other at once, whatever `max_work` is.

    Notes
    -----
    A board has at most 2**24 cells. The work is not exponential if the mines are so few or so many
    that the chords fall into separate clusters. The default `max_work` solves the three presets,
    and most boards of 30x30 with 225 mines. It allows some hundreds of megabytes, besides some
    tens of bytes a cell.

    The compiled sweep can keep track of 64 mines and numbers at once, and 64 further chords and
    openings. The Python backend is for small boards: an expert one may take it a minute, and reach
    the limit.

    Examples
    --------
    >>> from fastmines import solver
    >>> grid = [[0, 0, 0], [0, 1, 0], [0, 0, 0]]
    >>> best = solver.fewest_clicks(grid)
    >>> game = fm.Game.from_grid(grid)
    >>> for action, row, col in best.moves:
    ...     _ = getattr(game, action)(row, col)
    >>> best.clicks, game.status.name
    (5, 'WON')
    """
    check_flat(topology_of(topology, grid), "fewest_clicks")
    cells, limit = read_grid(grid, batch=False), check_max_work(max_work)
    board = make_board(cells)
    units = np.empty(board.shape, np.int32)
    chords = _kernels.active.choose_chords(np.equal(board, MINE).view(np.uint8), limit, units)
    cols = board.shape[1]
    moves = tuple(
        (action, cell // cols, cell % cols) for action, cell in _moves(board, units, chords)
    )
    return FewestClicks(len(moves), moves)


def _moves(
    board: Board, units: NDArray[np.int32], chords: list[int]
) -> Iterator[tuple[Action, int]]:
    """Reveal one number of each group of chords and chord outwards, then reveal what is left.

    `units` has the first cell of each cell's 3BV unit, or -1.
    """
    shown, unit_of = board.reshape(-1).data, units.reshape(-1).data
    blocks = {cell: [cell, *neighbors(cell, *board.shape)] for cell in sorted(chords)}
    beside = defaultdict(list)  # the chords on the border of each opening
    for cell, block in blocks.items():
        for opening in {unit_of[near] for near in block if shown[near] == 0}:
            beside[opening].append(cell)

    hidden = set(chords)
    flagged: set[int] = set()
    opened: set[int] = set()
    for first in blocks:
        if first not in hidden:
            continue
        yield "reveal", first
        hidden.remove(first)
        ready = [first]
        while ready:
            cell = ready.pop()
            for near in blocks[cell]:
                if shown[near] == MINE and near not in flagged:
                    flagged.add(near)
                    yield "flag", near
                opened.add(unit_of[near])
                for other in (near, *beside.pop(unit_of[near], ())):
                    if other in hidden:
                        hidden.remove(other)
                        ready.append(other)
            yield "chord", cell
    for unit in np.flatnonzero(units.reshape(-1) == np.arange(units.size)).tolist():
        if unit not in opened:
            yield "reveal", unit
