"""Any statistic of seeded boards, over any settings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..._display.printing import PrintsTable, show_as_printed
from ..._support.arrays import as_array
from ..._support.cells import Array3D
from ..._support.checks import brief_repr, check_choice, check_index, check_int, check_positive
from ..._support.parallel import CHUNK_CELLS
from ..._support.seed import Seed
from ..._support.topology import as_topology
from ..grid import place_mines
from ..histogram import Histogram
from ..results import public
from ..stats import PLACEMENT, check_placement
from .failures import Columns, decide
from .results import RESULT_COLUMNS, Summable, as_table, check_adjoin, check_same, estimate
from .runner import CheckpointPath, Job, check_runner
from .tally import HISTOGRAM_BINS, Summary, Sums, Tally, Values

if TYPE_CHECKING:
    from concurrent.futures import Executor

Measure: TypeAlias = Callable[[Array3D[np.uint8], dict[str, Any]], Mapping[str, ArrayLike]]

_RESERVED = (*RESULT_COLUMNS, "index", "size", "workers", "out")
_FEWEST_PIECES = 128  # so that a slow measure of few boards is still shared out, and saved


@public("fastmines")
@dataclass(frozen=True)
class Study(Summable, PrintsTable):
    """The result of `study`. Those of one measure and adjoining index ranges add up with ``+``.

    Attributes
    ----------
    settings : tuple of dict
    boards, seed, index : int
        The arguments that give this result; `seed` is the integer that was used.
    """

    settings: tuple[dict[str, Any], ...] = field(repr=False)
    boards: int
    seed: int
    index: int
    _tallies: tuple[str, ...] = field(repr=False)  # in their stored form, for each setting

    _repr_pretty_ = show_as_printed

    def table(self) -> dict[str, NDArray[Any]]:
        """Return columns for pandas, Polars or Arrow, with a row for each setting and name.

        After the setting's own come ``name``, ``boards``, ``undecided``, ``mean``, ``sem``,
        ``low``, ``high`` and ``seed``. The mean and its standard error are those of the decided
        boards. The 95% interval is the normal one, or for bools Wilson's, which covers either
        outcome of the undecided. The seed, a topology and whatever else is no number are text.
        """
        tallies = [Tally.from_json(text) for text in self._tallies]
        # A setting with no decided board gets the names of the others.
        blanks = {
            name: Summary(Sums(0, 0, 0), summary.is_bool)
            for tally in tallies
            for name, summary in tally.summaries.items()
        } or {"": Summary(Sums(0, 0, 0))}
        has_topology = any("topology" in setting for setting in self.settings)
        settings, results = [], []
        for setting, tally in zip(self.settings, tallies, strict=True):
            topology = {"topology": as_topology(setting.get("topology"))} if has_topology else {}
            undecided = len(tally.listed("undecided"))
            for name, summary in (tally.summaries or blanks).items():
                settings.append(setting | topology)
                results.append(estimate(name, summary, undecided, self.seed))
        return as_table(settings) | as_table(results)

    def histogram(self, k: SupportsIndex, name: str) -> Histogram:
        """Return how many boards of setting `k` had each value: a bool, or from 0 to 65,535."""
        summaries = self._tally(k).summaries
        if not summaries:
            return Histogram([])
        counts = summaries[check_choice("name", name, summaries)].counts
        if counts is None:
            raise ValueError(
                f"{name!r} has no histogram: that is kept only for bools, and for integers from 0 "
                f"to {HISTOGRAM_BINS - 1:,}; let measure return the number of a bin"
            )
        return Histogram(counts)

    def undecided(self, k: SupportsIndex) -> tuple[int, ...]:
        """Return the indices of the boards of setting `k` on which the measure met a limit."""
        return self._tally(k).listed("undecided")

    def _tally(self, k: SupportsIndex) -> Tally:
        position, count = check_int("k", k), len(self.settings)
        if not 0 <= position < count:
            raise IndexError(f"k must be from 0 to {count - 1}, got {brief_repr(position)}")
        return Tally.from_json(self._tallies[position])

    def __add__(self, other: Self) -> Self:
        if not isinstance(other, Study):
            return NotImplemented
        check_same("studies", self, other, ("settings", "seed"))
        index = check_adjoin("studies", (self.index, self.boards), (other.index, other.boards))
        totals = [Tally.from_json(text) for text in self._tallies]
        for total, text in zip(totals, other._tallies, strict=True):
            total.add(Tally.from_json(text))
        tallies = tuple(total.to_json() for total in totals)
        return replace(self, boards=self.boards + other.boards, index=index, _tallies=tallies)


def study(
    measure: Measure,
    settings: Iterable[Mapping[str, Any]],
    boards: SupportsIndex,
    *,
    seed: Seed = None,
    index: SupportsIndex = 0,
    workers: SupportsIndex = 1,
    executor: Executor | None = None,
    checkpoint: CheckpointPath = None,
    progress: bool = False,
) -> Study:
    """Measure many random boards for each setting, and give the means with their intervals.

    Memory does not grow with `boards`. The sums are exact, so the result is the same to the last
    bit whatever `workers` and `executor` are, and wherever a run was stopped.

    Parameters
    ----------
    measure : callable
        ``measure(grids, setting)`` gets a batch of one setting's mine grids. It returns a dict of
        arrays, each with a bool or a finite number for each grid, which depends on that grid alone.
    settings : iterable of dict
        Each has ``rows``, ``cols`` and ``mines``, may have ``safe``, ``opening`` and ``topology``
        as for `place_mines`, and any other keys for `measure` or the table.
    boards : int
        How many for each setting. Board ``k`` is ``place_mines(..., seed=seed, index=index + k)``.
    seed, index
        As for `place_mines`.
    workers, executor, checkpoint, progress
        As for `sample_stats`. For an executor, `measure` must pickle.

    Returns
    -------
    Study

    Notes
    -----
    A board on which `measure` raises `LimitError` is counted as undecided. Any other error reaches
    the caller with a note of the setting and the index, and the checkpoint keeps what was done. To
    find such a board, `measure` is called again on parts of its batch.

    Examples
    --------
    >>> def measure(grids, setting):
    ...     return {"corner": grids[:, 0, 0] == 1}
    >>> settings = [{"rows": 4, "cols": 4, "mines": mines} for mines in (4, 8)]
    >>> fm.study(measure, settings, 200, seed=1).table()["mean"].round(1).tolist()
    [0.2, 0.5]
    """
    if not callable(measure):
        raise TypeError(f"measure must be callable, got {brief_repr(measure)}")
    if isinstance(settings, Mapping | str) or not isinstance(settings, Iterable):
        raise TypeError(f"settings must be a list of dicts, got {brief_repr(settings)}")
    if not (listed := list(settings)):
        raise ValueError("settings is empty")
    boards = check_positive("boards", boards)
    index = check_index(index, boards)
    most = -(-boards * len(listed) // _FEWEST_PIECES)
    jobs = [_job(measure, setting, k, min(most, boards)) for k, setting in enumerate(listed)]
    copies = tuple(map(dict, listed))
    runner = check_runner(workers, executor, progress, checkpoint)
    tallies, seed = runner.run(jobs, range(index, index + boards), seed)
    return Study(copies, boards, seed, index, tuple(tally.to_json() for tally in tallies))


def _job(measure: Measure, setting: object, k: int, most: int) -> Job:
    """Check a setting, and return the work on it in chunks of at most `most` boards."""
    if not isinstance(setting, Mapping) or not all(isinstance(key, str) for key in setting):
        raise TypeError(f"settings[{k}] must be a dict with str keys, got {brief_repr(setting)}")
    if missing := [key for key in PLACEMENT[:3] if key not in setting]:
        raise ValueError(f"settings[{k}] must have rows, cols and mines, but lacks {missing[0]}")
    if taken := [key for key in setting if key in _RESERVED]:
        raise ValueError(f"settings[{k}] cannot have the key {taken[0]!r}, which the study uses")
    try:
        placement = check_placement(*map(setting.get, PLACEMENT))
    except (TypeError, ValueError, IndexError) as error:
        error.add_note(f"in settings[{k}]")
        raise
    where = f"in settings[{k}] = {dict(setting)!r:.300}"
    task = partial(_values, partial(_measure, measure, dict(setting), placement), where)
    cells = placement["rows"] * placement["cols"]
    chunk = max(min(CHUNK_CELLS // cells, most), 1)
    return Job(task, chunk, cells, {"study": {**setting, **placement}})


def _values(
    measure: Callable[[int, range], Columns], where: str, seed: int, indices: range
) -> Values:
    columns, undecided = decide(partial(measure, seed), indices, where)
    return Values(columns, {"undecided": undecided})


def _measure(
    measure: Measure, setting: dict[str, Any], placement: dict[str, Any], seed: int, indices: range
) -> Columns:
    grids = place_mines(**placement, seed=seed, index=indices.start, size=len(indices))
    found = measure(grids, dict(setting))  # Both are its own, to keep or change.
    if not isinstance(found, Mapping):
        raise TypeError(f"measure must return a dict of arrays, got {brief_repr(found)}")
    return {name: _check_column(name, each, len(indices)) for name, each in found.items()}


def _check_column(name: object, values: object, boards: int) -> NDArray[Any]:
    if not isinstance(name, str):
        raise TypeError(f"measure must return a dict with str keys, got {brief_repr(name)}")
    what = f"measure's {name!r}"
    column = np.array(as_array(what, values))  # a copy, as measure may use its array again
    if column.dtype.kind not in "biuf":
        raise TypeError(f"{what} must hold bools or real numbers, got dtype {column.dtype}")
    if column.shape != (boards,):
        raise ValueError(
            f"{what} must have a value for each grid: shape {(boards,)}, got shape {column.shape}"
        )
    if column.dtype.kind == "f":
        column = column.astype(np.float64, copy=False)
        if not (is_finite := np.isfinite(column)).all():
            raise ValueError(f"{what} must be finite, got {column[~is_finite][0]}")
    return column
