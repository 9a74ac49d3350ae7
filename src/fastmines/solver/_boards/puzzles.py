"""Pencil puzzles: views that have one solution, and no clue to spare."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Generic, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ... import _kernels as engine_kernels
from ..._display.printing import PrintsViews, counted, describe_views
from ..._engine.results import GridT, Tabular, ViewT, public, same_fields
from ..._support.arrays import allocate, stacked
from ..._support.cells import HIDDEN, MINE, Array3D
from ..._support.checks import check_bool, check_index, check_positive, check_shape
from ..._support.interrupt import checkpoint
from ..._support.rules import check_mines
from ..._support.seed import Seed, resolve_seed
from ..._support.topology import Topology, TopologyLike, check_topology, show_holes
from ..._support.topology_array import attach
from .. import _kernels
from .._common.batches import each_board
from .._common.levels import LogicLike, LogicT, check_logic, none_exact
from .._common.limits import MAX_WORK, check_max_work, check_size
from .._common.seeds import search_seeds
from .._common.topologies import without_holes
from .._kernels.errors import LimitError
from .._kernels.levels import Logic
from .._play.results import with_topology


@public("fastmines.solver")
@dataclass(frozen=True, eq=False, repr=False)
class Puzzle(PrintsViews, Tabular, Generic[ViewT, GridT, LogicT]):
    """The result of `puzzle`. The solver takes it in place of a view, as it does a game.

    For a batch, `view`, `grid` and `logic` have a leading axis.

    Attributes
    ----------
    view : ndarray of int8
        The clues, with every other cell hidden.
    grid : ndarray of uint8
        The solution, as a mine grid.
    logic : Logic or ndarray of int8
        The lowest level that solves it.
    mines : int
    topology : Topology
    """

    view: ViewT
    grid: GridT
    logic: LogicT
    mines: int
    topology: Topology

    __eq__ = same_fields

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(with_topology(state, "view", "grid"))

    def _caption(self) -> str:
        levels = np.unique(np.asarray(self.logic)).tolist()
        needs = " or ".join(Logic(level).name for level in levels)
        board = describe_views(self._views())
        return f"Puzzle {board}, {counted(self.mines, 'mine')}: needs {needs} logic"


PuzzleBatch: TypeAlias = Puzzle[Array3D[np.int8], Array3D[np.uint8], NDArray[np.int8]]


# fmt: off
@overload
def puzzle(
    rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, *, logic: LogicLike = "total",
    exact: bool = False, topology: TopologyLike | None = None, seed: Seed = None,
    index: SupportsIndex = 0, size: None = None, workers: SupportsIndex = 1,
    max_tries: SupportsIndex = 10_000, max_work: SupportsIndex = MAX_WORK,
) -> Puzzle: ...
@overload
def puzzle(
    rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, *, logic: LogicLike = "total",
    exact: bool = False, topology: TopologyLike | None = None, seed: Seed = None,
    index: SupportsIndex = 0, size: SupportsIndex, workers: SupportsIndex = 1,
    max_tries: SupportsIndex = 10_000, max_work: SupportsIndex = MAX_WORK,
) -> PuzzleBatch: ...
# fmt: on
def puzzle(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    *,
    logic: LogicLike = "total",
    exact: bool = False,
    topology: TopologyLike | None = None,
    seed: Seed = None,
    index: SupportsIndex = 0,
    size: SupportsIndex | None = None,
    workers: SupportsIndex = 1,
    max_tries: SupportsIndex = 10_000,
    max_work: SupportsIndex = MAX_WORK,
) -> Puzzle[Any, Any, Any]:
    """Make a pencil puzzle: a view and a mine count that have one solution.

    No cell is ever opened: the logic settles every hidden cell from the clues that are given, and
    would not without any one of them. A level, seed and index give the same puzzle in every
    release.

    Parameters
    ----------
    rows, cols, mines, topology, seed, index, size, workers
        As for `fastmines.place_mines`.
    logic : {"single", "pair", "clues", "total"} or Logic, default "total"
        The hardest logic allowed. The puzzle may turn out to need less.
    exact : bool, default False
        Whether it must need just that level. Easier puzzles are passed over, up to `max_tries`.
    max_tries : int, default 10,000
        The most grids to try for each puzzle. Below "total", a grid will do only if each of its
        mines touches a safe cell. It never changes which puzzle is returned.
    max_work : int, default 10,000,000
        As for `probabilities`, for each count. It never changes which puzzle is returned.

    Returns
    -------
    Puzzle

    Raises
    ------
    LimitError
        If the tries run out, or the work does. "single" and "pair" need no count.

    Notes
    -----
    At "single" and "pair" the time grows about as the cells do. The two higher levels may have to
    count the whole board.

    Examples
    --------
    >>> from fastmines import solver
    >>> made = solver.puzzle(4, 6, 6, logic="pair", seed=1)
    >>> made.logic
    <Logic.PAIR: 2>
    >>> np.array_equal(solver.probabilities(made), made.grid)
    True
    """
    rows, cols = check_shape(rows, cols)
    check_size((rows, cols))
    topology = check_topology(topology, rows, cols)
    mines, level = check_mines(mines, rows, cols, topology=topology), check_logic(logic)
    shape = (rows, cols) if size is None else (check_positive("size", size), rows, cols)
    first = check_index(index, 1 if size is None else shape[0])
    tries, exact = check_positive("max_tries", max_tries), check_bool("exact", exact)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    views, grids, root_seed = allocate(shape, np.int8), allocate(shape), resolve_seed(seed)
    levels, holeless = allocate((len(stacked(grids)),), np.int8), without_holes(topology)

    def make(k: int) -> None:
        for own_seed in search_seeds(root_seed, first + k, tries):
            search(k, own_seed)
            if not exact or levels[k] == level:
                return
        raise none_exact("puzzles", level, tries)

    def search(k: int, own_seed: int) -> None:
        view, grid = stacked(views)[k], stacked(grids)[k]
        board = view.view(np.uint8)[np.newaxis]
        for attempt in range(tries):
            checkpoint()  # the kernels do not poll on small boards
            engine_kernels.active.generate_boards(
                board, mines, own_seed, attempt, (0, 0, 0), topology
            )
            grid[:] = is_mine = view == MINE
            view[is_mine] = HIDDEN
            show_holes(view, topology, may_be_board=True)
            levels[k] = _kernels.active.drop_clues(view, holeless, own_seed, level, limit)
            if levels[k] != Logic.GUESS:
                return
        raise LimitError(
            f"each of max_tries={tries} grids of {rows}x{cols} with {mines} mines has a mine that "
            'touches no safe cell; raise max_tries, use fewer mines, or use logic="total"'
        )

    each_board(make, shape, threads)
    needed = Logic(levels[0]) if size is None else levels
    return Puzzle(attach(views, topology), attach(grids, topology), needed, mines, topology)
