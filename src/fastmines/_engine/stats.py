"""3BV, openings and islands: of given grids, and as histograms over seeded boards."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._display.printing import PrintsTable, show_as_printed
from .._support.cells import AnyAxes, Batch, Cell, OneBoard
from .._support.checks import check_index, check_positive, check_shape
from .._support.parallel import SCORE_CHUNK_CELLS
from .._support.records import STATISTICS
from .._support.rules import check_clear, check_mines
from .._support.seed import Seed
from .._support.topology import PLANE, Topology, TopologyLike, as_topology, check_topology
from .histogram import Histogram
from .results import IntT, Tabular, public, same_fields
from .studies.results import Summable, as_table, check_adjoin, check_same, estimate
from .studies.runner import CheckpointPath, Job, check_runner
from .studies.tally import Summary, Values

if TYPE_CHECKING:
    from concurrent.futures import Executor

PLACEMENT = ("rows", "cols", "mines", "safe", "opening", "topology")


@public("fastmines")
@dataclass(frozen=True, eq=False)
class BoardStats(Tabular, Generic[IntT]):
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

    bbbv: IntT
    openings: IntT
    islands: IntT

    __eq__ = same_fields


BoardStatsBatch: TypeAlias = BoardStats[NDArray[np.int64]]


@public("fastmines")
@dataclass(frozen=True, eq=False)
class SampleStats(Summable, PrintsTable):
    """The result of `sample_stats`. Those of adjoining index ranges add up with ``+``.

    Attributes
    ----------
    bbbv, openings, islands : Histogram
        Element ``k`` is how many boards had the value ``k``. Each has ``rows * cols + 1``.
    rows, cols, mines, size, seed, index, safe, opening, topology
        The arguments that give this result; `seed` is the integer that was used.
    """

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
    _repr_pretty_ = show_as_printed

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Releases before 0.4 stored the histograms as arrays."""
        vars(self).update(state | {name: Histogram(state[name]) for name in STATISTICS})

    def table(self) -> dict[str, NDArray[Any]]:
        """Return a row for each statistic, with the columns of `Study.table`."""
        setting = {name: getattr(self, name) for name in PLACEMENT}
        summaries = {name: Summary(getattr(self, name).counts) for name in STATISTICS}
        rows = [estimate(name, each, 0, self.seed) for name, each in summaries.items()]
        return as_table([setting | row for row in rows])

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, SampleStats):
            return NotImplemented
        check_same("samples", self, other, (*PLACEMENT, "seed"))
        index = check_adjoin("samples", (self.index, self.size), (other.index, other.size))
        sums = {name: getattr(self, name) + getattr(other, name) for name in STATISTICS}
        return replace(self, index=index, size=self.size + other.size, **sums)


# fmt: off
@overload
def board_stats(
    grid: AnyAxes, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
) -> BoardStats[Any]: ...
@overload
def board_stats(
    grid: OneBoard, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
) -> BoardStats: ...
@overload
def board_stats(
    grid: Batch, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
) -> BoardStatsBatch: ...
@overload
def board_stats(
    grid: ArrayLike, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1,
) -> BoardStats[Any]: ...
# fmt: on
def board_stats(
    grid: ArrayLike, *, topology: TopologyLike | None = None, workers: SupportsIndex = 1
) -> BoardStats[Any]:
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
    return BoardStats(**_kernels.active.score_array(grid, topology, workers))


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
    executor: Executor | None = None,
    checkpoint: CheckpointPath = None,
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
    checkpoint : str or path, optional
        A SQLite file that keeps the finished work, so that a later call does only what is new.
        Without a `seed`, that call takes the file's. Another seed is a `ValueError`, and so is a
        change in the values of a few stored boards, which are run again.
    progress : bool, default False
        Show a bar on standard error. It needs the ``progress`` extra.

    Returns
    -------
    SampleStats

    Notes
    -----
    At most 256 tasks are on an executor at once. A task's error reaches the caller. That, or
    Ctrl-C, cancels the pending tasks.

    If a worker dies, a process pool raises ``BrokenProcessPool``. Dask runs its tasks again.

    Examples
    --------
    >>> first = fm.sample_stats(9, 9, 10, 60, seed=1)
    >>> rest = fm.sample_stats(9, 9, 10, 40, seed=1, index=60)
    >>> first + rest == fm.sample_stats(9, 9, 10, 100, seed=1)
    True
    >>> (first + rest).bbbv
    <Histogram of 100 boards: from 4 to 35, mean 15.2>
    """
    placement = check_placement(rows, cols, mines, safe, opening, topology)
    size = check_positive("size", size)
    index = check_index(index, size)
    runner = check_runner(workers, executor, progress, checkpoint)

    cells = placement["rows"] * placement["cols"]
    chunk = max(SCORE_CHUNK_CELLS // cells, 1)
    job = Job(partial(_histograms, **placement), chunk, cells, {"sample_stats": placement})
    (tally,), seed = runner.run([job], range(index, index + size), seed)
    histograms: dict[str, Any] = {}
    for name, summary in tally.summaries.items():
        counts = np.zeros(cells + 1, np.int64)
        counts[: len(summary.kept)] = summary.kept
        histograms[name] = Histogram(counts)
    return SampleStats(**histograms, **placement, size=size, seed=seed, index=index)


def check_placement(
    rows: object, cols: object, mines: object, safe: object, opening: object, topology: object
) -> dict[str, Any]:
    """Return these arguments of `place_mines` by name, each in its one plain form."""
    rows, cols = check_shape(rows, cols)
    topology = check_topology(topology, rows, cols)
    clear = check_clear(safe, opening, rows, cols, topology)
    return {
        "rows": rows,
        "cols": cols,
        "mines": check_mines(mines, rows, cols, clear, topology=topology),
        "safe": None if safe is None else clear[:2],
        "opening": None if opening is None else clear[:2],
        "topology": topology,
    }


def _histograms(
    seed: int,
    indices: range,
    rows: int,
    cols: int,
    mines: int,
    safe: Cell | None,
    opening: Cell | None,
    topology: Topology,
) -> Values:
    """Count how many of these boards have each value of each statistic."""
    topology = as_topology(topology)  # In another process, PLANE arrives as a copy.
    clear = check_clear(safe, opening, rows, cols, topology)
    counts = _kernels.active.count_scores(
        (len(indices), rows, cols), mines, seed, indices.start, clear, topology
    )
    return Values(dict(zip(STATISTICS, map(Summary, counts.T), strict=True)), {})
