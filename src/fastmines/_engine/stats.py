"""3BV, openings and islands: of given grids, and as histograms over seeded boards."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from .. import _kernels
from .._support.cells import Cell, Clear
from .._support.checks import check_index, check_positive, check_shape
from .._support.parallel import SCORE_CHUNK_CELLS
from .._support.records import STATISTICS
from .._support.results import Tabular, same_fields
from .._support.rules import check_clear, check_mines
from .._support.seed import Seed, resolve_seed
from .._support.topology import PLANE, Topology, TopologyLike, as_topology, check_topology
from .._support.topology_array import topology_of
from . import shaped
from .histogram import Histogram
from .shards import Counts, check_runner

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, eq=False)
class BoardStats(Tabular):
    """The result of `board_stats`: ints for one grid, ``int64`` arrays for a batch.

    Attributes
    ----------
    bbbv : int or ndarray
        3BV, the fewest clicks that clear the board: openings, plus numbers that touch no zero.
    openings : int or ndarray
        Connected groups of zeros.
    islands : int or ndarray
        Connected groups of the numbers that touch no zero.
    """

    __module__ = "fastmines"

    bbbv: Any
    openings: Any
    islands: Any

    __eq__ = same_fields


@dataclass(frozen=True, eq=False)
class SampleStats:
    """The result of `sample_stats`. Those of adjoining index ranges add up with ``+``.

    Attributes
    ----------
    bbbv, openings, islands : Histogram
        Element ``k`` is how many boards had the value ``k``. Each has ``rows * cols + 1``.
    rows, cols, mines, size, seed, index, safe, opening, topology
        The arguments that give this result; `seed` is the integer that was used.
    """

    __module__ = "fastmines"

    bbbv: Histogram = field(repr=False)
    openings: Histogram = field(repr=False)
    islands: Histogram = field(repr=False)
    rows: int
    cols: int
    mines: int
    size: int
    seed: int
    index: int
    safe: tuple[int, int] | None
    opening: tuple[int, int] | None
    topology: Topology = PLANE

    __eq__ = same_fields

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Releases before 0.4 stored the histograms as arrays."""
        vars(self).update(state | {name: Histogram(state[name]) for name in STATISTICS})

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, SampleStats):
            return NotImplemented
        for name in ("rows", "cols", "mines", "seed", "safe", "opening", "topology"):
            ours, theirs = getattr(self, name), getattr(other, name)
            if ours != theirs:
                raise ValueError(f"samples must have the same {name}, got {ours} and {theirs}")
        first, second = (self, other) if self.index < other.index else (other, self)
        if first.index + first.size != second.index:
            raise ValueError(
                f"samples must adjoin, but one ends before index {first.index + first.size} "
                f"and the other starts at {second.index}"
            )
        sums = {name: getattr(self, name) + getattr(other, name) for name in STATISTICS}
        return replace(first, size=self.size + other.size, **sums)


def board_stats(
    grid: ArrayLike, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1
) -> BoardStats:
    """Work out the 3BV, openings and islands of a mine grid, or of each in a batch.

    Parameters
    ----------
    grid : array_like
        A mine grid of 0 and 1, or a batch of them.
    topology : {"plane", "torus", "hex"} or Topology, optional
        By default the array's own, or else the plane.
    workers : int, default 1
        Threads for a batch; -1 for every core.

    Returns
    -------
    BoardStats

    Examples
    --------
    >>> fm.board_stats([[0, 1, 0, 0], [0, 0, 0, 0]])
    BoardStats(bbbv=4, openings=1, islands=1)
    """
    if (shape := topology_of(topology, grid)) is not PLANE:
        return BoardStats(**shaped.score_array(grid, workers, shape))
    return BoardStats(**_kernels.active.score_array(grid, workers))


def sample_stats(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    size: SupportsIndex,
    *,
    seed: Seed = None,
    index: SupportsIndex = 0,
    safe: Cell | None = None,
    opening: Cell | None = None,
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    executor: "Executor | None" = None,
    progress: bool = False,
) -> SampleStats:
    """Count up ``board_stats(place_mines(...))`` over many boards, in constant memory.

    The result is the same whatever `workers` and `executor` are.

    Parameters
    ----------
    rows, cols, mines, size, seed, index, safe, opening, topology
        As for `place_mines`.
    workers : int, default 1
        Threads, for each task if there is an executor; -1 for every core.
    executor : concurrent.futures.Executor, optional
        Run shards of the range there: a process pool, or Dask's ``client.get_executor()``.
    progress : bool, default False
        Show a bar on standard error. It needs the ``progress`` extra.

    Returns
    -------
    SampleStats

    Notes
    -----
    At most 256 tasks are on an executor at once. A task's error reaches the caller. That, or
    Ctrl-C, cancels the pending tasks.

    If a worker dies, a process pool raises ``BrokenProcessPool``. Dask runs its tasks again, though
    its executor can raise `ValueError` if a result is lost just as it is fetched.

    Examples
    --------
    >>> first = fm.sample_stats(9, 9, 10, 60, seed=1)
    >>> rest = fm.sample_stats(9, 9, 10, 40, seed=1, index=60)
    >>> first + rest == fm.sample_stats(9, 9, 10, 100, seed=1)
    True
    >>> (first + rest).bbbv
    <Histogram of 100 boards: from 4 to 35, mean 15.2>
    """
    rows, cols = check_shape(rows, cols)
    shape = check_topology(topology, rows, cols)
    clear = check_clear(safe, opening, rows, cols, shape)
    mines = check_mines(mines, rows, cols, clear, topology=shape)
    size = check_positive("size", size)
    index = check_index(index, size)
    runner = check_runner(workers, executor, progress)
    seed = resolve_seed(seed)

    task = partial(_histograms, rows, cols, mines, seed, clear, shape)
    counts = runner.add_up(
        task, range(index, index + size), SCORE_CHUNK_CELLS // (rows * cols), "boards"
    )
    counts = np.pad(counts, ((0, rows * cols + 1 - len(counts)), (0, 0)))
    return SampleStats(
        **{name: Histogram(column) for name, column in zip(STATISTICS, counts.T, strict=True)},
        rows=rows,
        cols=cols,
        mines=mines,
        size=size,
        seed=seed,
        index=index,
        safe=None if safe is None else clear[:2],
        opening=None if opening is None else clear[:2],
        topology=shape,
    )


def _histograms(
    rows: int, cols: int, mines: int, seed: int, clear: Clear, topology: Topology, indices: range
) -> Counts:
    """Count how many of these boards have each value, with a column for each statistic."""
    return _kernels.active.count_scores(
        (len(indices), rows, cols), mines, seed, indices.start, clear, as_topology(topology)
    )
