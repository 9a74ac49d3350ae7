"""Grids that logic alone clears."""

from __future__ import annotations

import math
from functools import partial
from typing import Literal, SupportsIndex, TypeAlias, get_args, overload

import numpy as np

from ... import _kernels as engine_kernels
from ..._support.arrays import allocate, stacked
from ..._support.cells import MINE, Array2D, Array3D, Cell, Clear, Grid
from ..._support.checks import (
    check_bool,
    check_choice,
    check_index,
    check_pair,
    check_positive,
    check_shape,
)
from ..._support.interrupt import checkpoint
from ..._support.rules import CLEAR_SIDES, check_mines, check_not_hole
from ..._support.seed import Seed, resolve_seed
from ..._support.topology import PLANE, Topology, TopologyLike, check_flat, check_topology
from ..._support.topology_array import attach
from .. import _kernels
from .._common.batches import each_board
from .._common.levels import LogicLike, check_logic, none_exact
from .._common.limits import MAX_WORK, check_max_work, check_size
from .._common.seeds import search_seeds
from .._common.topologies import without_holes
from .._kernels.errors import LimitError
from .._kernels.levels import Logic
from .grades import grade

Method: TypeAlias = Literal["uniform", "repair"]
METHODS = get_args(Method)

_BATCH_CELLS = 8192  # of candidates made at a time: enough to spread the cost of the calls
_CELLS_A_MOVE = 256  # a large board needs more moves, so a try has one for every so many cells
_MOST_ATTEMPTS = 2**63 - 1  # the kernel counts them in 64 bits


# fmt: off
@overload
def no_guess_grid(
    rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, *, opening: Cell,
    method: Method = "uniform", logic: LogicLike = "total", exact: bool = False,
    topology: TopologyLike | None = None, seed: Seed = None, index: SupportsIndex = 0,
    size: None = None, workers: SupportsIndex = 1, max_tries: SupportsIndex = 10_000,
    max_work: SupportsIndex = MAX_WORK,
) -> Array2D[np.uint8]: ...
@overload
def no_guess_grid(
    rows: SupportsIndex, cols: SupportsIndex, mines: SupportsIndex, *, opening: Cell,
    method: Method = "uniform", logic: LogicLike = "total", exact: bool = False,
    topology: TopologyLike | None = None, seed: Seed = None, index: SupportsIndex = 0,
    size: SupportsIndex, workers: SupportsIndex = 1, max_tries: SupportsIndex = 10_000,
    max_work: SupportsIndex = MAX_WORK,
) -> Array3D[np.uint8]: ...
# fmt: on
def no_guess_grid(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    *,
    opening: Cell,
    method: Method = "uniform",
    logic: LogicLike = "total",
    exact: bool = False,
    topology: TopologyLike | None = None,
    seed: Seed = None,
    index: SupportsIndex = 0,
    size: SupportsIndex | None = None,
    workers: SupportsIndex = 1,
    max_tries: SupportsIndex = 10_000,
    max_work: SupportsIndex = MAX_WORK,
) -> Grid:
    """Make a mine grid that can be cleared from an opening without a guess.

    A method, level, seed and index give the same grid in every release.

    Parameters
    ----------
    rows, cols, mines, topology, seed, index, size, workers
        As for `fastmines.place_mines`.
    opening : (row, col)
        The first click, which is a zero.
    method : {"uniform", "repair"}, default "uniform"
        "uniform" takes the first random grid that `is_solvable` accepts, so all such grids
        are equally likely. It gives out near 130 mines on 16x30. "repair" moves mines
        wherever logic is stuck. It works on far denser boards, and is slightly biased.
        It takes only a flat board without holes.
    logic : {"single", "pair", "clues", "total"} or Logic, default "total"
        The hardest logic allowed. The grid may need less, which `grade` tells.
    exact : bool, default False
        Whether it must need just that level. Easier grids are passed over, up to `max_tries`.
    max_tries : int, default 10,000
        The most tries for each grid. A try is a candidate, or with "repair" a move of a mine
        for every 256 cells. It never changes which grid is returned.
    max_work : int, default 10,000,000
        As for `probabilities`. It never changes which grid is returned.

    Returns
    -------
    ndarray of uint8
        Of shape ``(rows, cols)`` or ``(size, rows, cols)``.

    Raises
    ------
    LimitError
        If the tries run out, as they will when there is no such grid, or the work does.

    Notes
    -----
    In a batch, a `LimitError` names the first board that fails.

    Examples
    --------
    >>> from fastmines import solver
    >>> grid = solver.no_guess_grid(9, 9, 10, opening=(4, 4), seed=1)
    >>> solver.is_solvable(grid, 4, 4)
    True
    >>> dense = solver.no_guess_grid(9, 9, 35, opening=(4, 4), method="repair", seed=1, size=2)
    >>> solver.is_solvable(dense, 4, 4)
    array([ True,  True])
    """
    rows, cols = check_shape(rows, cols)
    check_size((rows, cols))
    topology = check_topology(topology, rows, cols)
    row, col = check_not_hole("opening", check_pair("opening", opening, rows, cols), topology)
    clear = (row, col, CLEAR_SIDES["opening"])
    mines = check_mines(mines, rows, cols, clear, "mines", topology)
    level = check_logic(logic)
    is_repair = check_choice("method", method, METHODS) == "repair"
    if is_repair:
        check_flat(topology, 'method="repair", unlike "uniform",')
    shape = (rows, cols) if size is None else (check_positive("size", size), rows, cols)
    first = check_index(index, 1 if size is None else shape[0])
    tries, exact = check_positive("max_tries", max_tries), check_bool("exact", exact)
    attempts_per_try = math.ceil(rows * cols / _CELLS_A_MOVE) if is_repair else 1
    max_attempts = min(tries * attempts_per_try, _MOST_ATTEMPTS)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    out, root_seed = allocate(shape), resolve_seed(seed)
    grids = stacked(out)
    find = _kernels.active.repair_grid if is_repair else partial(_find_uniform_grid, topology)

    def make(k: int) -> None:
        for own_seed in search_seeds(root_seed, first + k, tries):
            checkpoint()  # a worker must hear that it is to stop, though no search is long
            if not find(grids[k], mines, own_seed, clear, level, max_attempts, limit):
                board = rows, cols, mines
                raise _out_of_tries(tries, is_repair, board, (row, col), level, topology)
            if not exact or grade(grids[k], row, col, topology=topology, max_work=limit) == level:
                return
        raise none_exact("no-guess grids", level, tries)

    each_board(make, shape, threads)
    return attach(out, topology)


def _out_of_tries(
    tries: int,
    is_repair: bool,
    size: tuple[int, int, int],
    opening: tuple[int, int],
    logic: Logic,
    topology: Topology,
) -> LimitError:
    need = "a guess" if logic == Logic.TOTAL else f'more than logic="{logic.name.lower()}"'
    fault = "{}x{} with {} mines needs {} from {}".format(*size, need, opening)
    advice = "raise max_tries, or use fewer mines"
    if is_repair:
        return LimitError(f"after max_tries={tries} at repair, the grid of {fault}; {advice}")
    if topology is PLANE:
        advice = 'raise max_tries, use fewer mines, or use method="repair"'
    return LimitError(f"each of max_tries={tries} grids of {fault}; {advice}")


def _find_uniform_grid(
    topology: Topology,
    out: Grid,
    mines: int,
    seed: int,
    clear: Clear,
    logic: int,
    max_attempts: int,
    max_work: int,
) -> bool:
    """Write the first candidate that logic clears; return False if attempts run out."""
    rows, cols = out.shape
    start, holeless = clear[0] * cols + clear[1], without_holes(topology)
    batch = np.empty((max(_BATCH_CELLS // out.size, 1), rows, cols), np.uint8)
    for first in range(0, max_attempts, len(batch)):
        checkpoint()  # the kernels do not poll on small boards
        boards = batch[: max_attempts - first]
        engine_kernels.active.generate_boards(boards, mines, seed, first, clear, topology)
        found = _kernels.active.first_solvable(
            boards, topology.holes, holeless, start, (logic, logic), max_work
        )
        if found is not None:
            out[:] = boards[found[0]] == MINE
            return True
    return False
