"""Charts of many boards: a histogram, and a study's means."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from .._display import palette
from .._engine.studies.results import RESULT_COLUMNS
from .._engine.studies.study import Study
from .._support.checks import brief_repr, check_choice
from ._arguments import axes_for, check_numbers


def histogram(counts: ArrayLike, *, label: str = "", ax: Axes | None = None) -> Axes:
    """Draw a histogram over the values that occur, and mark its mean.

    Parameters
    ----------
    counts : Histogram or array_like
        Element ``k`` is how many boards had the value ``k``, as in `SampleStats`.
    label : str, optional
        What the values are.
    ax : matplotlib.axes.Axes, optional
        Where to draw.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from fastmines import plot
    >>> ax = plot.histogram(fm.sample_stats(9, 9, 10, 100, seed=1).bbbv, label="3BV")
    """
    heights = check_numbers("counts", counts)
    if heights.ndim != 1 or not heights.any():
        raise ValueError(f"counts must have 1 dimension and not be all 0, got {brief_repr(counts)}")
    low, high = np.flatnonzero(heights)[[0, -1]]
    heights, values = heights[low : high + 1], np.arange(low, high + 1)
    mean = np.average(values, weights=heights)

    ax = axes_for(ax, (6, 3.5))
    ax.stairs(heights, np.arange(low, high + 2) - 0.5, fill=True, color=palette.SAFE.background)
    line = ax.axvline(mean, color=palette.BLACK, linewidth=1, linestyle="--")
    ax.legend([line], [f"mean {mean:.2f}"], frameon=False, loc="upper right", handlelength=1.2)
    ax.set(xlabel=label, ylabel="boards", ymargin=0.15)
    ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    ax.spines[["top", "right"]].set_visible(False)
    return ax


def study(
    result: Study | Mapping[str, ArrayLike],
    x: str,
    *,
    name: str | None = None,
    by: str | Sequence[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a study's means and their intervals against one key of its settings.

    Parameters
    ----------
    result : Study or table
        From `fastmines.study`; or some rows of its table, as a dict or a pandas ``DataFrame``.
    x : str
        The key.
    name : str, optional
        Which of the measure's values, if it has several.
    by : str or list of str, optional
        The keys whose values each get a line. By default, those that vary apart from `x`.
    ax : matplotlib.axes.Axes, optional
        Where to draw.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from fastmines import plot
    >>> settings = [dict(rows=n, cols=n, mines=mines) for n in (4, 5) for mines in (2, 4, 6)]
    >>> result = fm.study(lambda grids, _: fm.board_stats(grids).table(), settings, 10, seed=1)
    >>> ax = plot.study(result, "mines", name="bbbv")
    """
    table = _rows_named(result, name)
    keys = [key for key in table if key not in RESULT_COLUMNS]
    x = check_choice("x", x, keys)
    if by is None:
        by = _keys_of_lines(table, x, keys)
    by = [check_choice("by", key, keys) for key in (by if isinstance(by, list | tuple) else [by])]
    if len(_groups(table, [x, *by])) < len(table[x]):
        raise ValueError(
            f"several settings have one {x} on one line: give by= the keys that differ"
        )

    ax, is_number = axes_for(ax, (6, 3.5)), table[x].dtype.kind in "iuf"
    for label, rows in _groups(table, by).items():
        if is_number:
            rows.sort(key=lambda row: table[x][row])
        at, mean, low, high = (table[key][rows] for key in (x, "mean", "low", "high"))
        (line,) = ax.plot(at, mean, "o-" if is_number else "o", markersize=3, label=label)
        ax.vlines(at, low, high, color=line.get_color())
    ax.set(xlabel=x, ylabel=table["name"][0])
    ax.spines[["top", "right"]].set_visible(False)
    if by:
        ax.legend(frameon=False)
    return ax


def _rows_named(result: Any, name: str | None) -> dict[str, NDArray[Any]]:
    columns = result.table() if isinstance(result, Study) else result
    if not hasattr(columns, "keys") or not {"name", "mean", "low", "high"} <= set(columns):
        raise TypeError(f"result must be a Study or its table, got {brief_repr(result)}")
    table = {key: np.asarray(columns[key]) for key in columns}
    if not (names := list(dict.fromkeys(table["name"].tolist()))):
        raise ValueError("result has no rows")
    if name is None and len(names) > 1:
        raise ValueError(f"the study has several values: give name= one of {names}")
    is_chosen = table["name"] == (names[0] if name is None else check_choice("name", name, names))
    return {key: column[is_chosen] for key, column in table.items()}


def _keys_of_lines(table: dict[str, NDArray[Any]], x: str, keys: list[str]) -> list[str]:
    """Choose the keys that tell points apart or make whole lines, and not those that follow `x`."""
    chosen: list[str] = []
    for key in sorted(keys, key=lambda key: len(_groups(table, [key]))):
        lines = _groups(table, [*chosen, key])
        is_needed = len(_groups(table, [x, *chosen, key])) > len(_groups(table, [x, *chosen]))
        makes_lines = len(lines) > len(_groups(table, chosen)) and min(map(len, lines.values())) > 1
        if is_needed or (makes_lines and key != x):
            chosen.append(key)
    return chosen


def _groups(table: dict[str, NDArray[Any]], keys: list[str]) -> dict[str, list[int]]:
    """Group the rows by their values of some keys, under a label that gives those."""
    groups: dict[str, list[int]] = {}
    for row in range(len(table["name"])):
        groups.setdefault(", ".join(f"{key}={table[key][row]}" for key in keys), []).append(row)
    return groups
