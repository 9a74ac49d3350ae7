"""Pictures of boards, risks, reasons, histograms and studies. They need the ``plot`` extra.

Each function draws on the matplotlib axes given as `ax`, or on a new figure, and returns
the axes.
"""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _kernels
from ._display import palette
from ._display.palette import CELL_STYLES, CellStyle, risk_style
from ._engine.grid import make_board
from ._engine.studies.results import RESULT_COLUMNS
from ._engine.studies.study import Study
from ._support.arrays import as_array
from ._support.cells import FLAG, HIDDEN, HOLE, MINE, Cell, View, is_mine_grid
from ._support.checks import brief_repr, check_choice, check_pair
from ._support.extras import needs_extra
from ._support.topology import Topology, TopologyLike, check_topology, show_holes
from ._support.topology_array import topology_of
from .solver import Deduction

with needs_extra("plot"):
    from matplotlib.axes import Axes
    from matplotlib.cm import ScalarMappable
    from matplotlib.collections import PathCollection, PolyCollection
    from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgb
    from matplotlib.font_manager import FontProperties
    from matplotlib.patches import Patch, Polygon, Rectangle
    from matplotlib.textpath import TextPath
    from matplotlib.ticker import MaxNLocator, PercentFormatter
    from matplotlib.transforms import Affine2D, AffineDeltaTransform

__all__ = ["board", "histogram", "risk", "step", "study"]

_MAX_LABELLED = 100  # cells a side, beyond which symbols would be too small to read
_HEXAGON = np.array([(0, -4), (3, -2), (3, 2), (0, 4), (-3, 2), (-3, -2)]) / 6  # its corners


def board(
    array: ArrayLike, *, topology: TopologyLike | None = None, ax: Axes | None = None
) -> Axes:
    """Draw a mine grid, a board or a view. Beyond 100 cells a side, colours stand for symbols.

    Parameters
    ----------
    array : array_like
        One of those. An array of only 0 and 1 is a mine grid, and is drawn as its board.
    topology : {"plane", "torus", "hex"} or Topology, optional
        By default the array's own, or else the plane.
    ax : matplotlib.axes.Axes, optional
        Where to draw. The centre of a cell is at ``x=col, y=row``, but an odd row of hexagons lies
        half a cell to the right.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from fastmines import plot
    >>> ax = plot.board(fm.generate_board(9, 9, 10, seed=1))
    >>> ax.figure.savefig("board.png")
    """
    cells = _kernels.active.as_view("array", array, batch=False)
    topology = check_topology(topology_of(topology, array), *cells.shape)
    if is_mine_grid(cells):
        cells = np.asarray(make_board(cells, topology=topology)).view(np.int8)
    show_holes(cells, topology, may_be_board=True)
    return _draw(_axes(ax, _inches(cells)), *_cell_styles(cells), topology)


def risk(
    view: ArrayLike,
    probabilities: ArrayLike,
    *,
    topology: TopologyLike | None = None,
    move: Cell | None = None,
    colorbar: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Draw a view with the chance of a mine, in per cent, on each cell that is not open.

    A cell that is certainly safe is blue with a tick, and a certain mine is drawn as one.

    Parameters
    ----------
    view : array_like
        What the player sees.
    probabilities : array_like
        From 0 to 1 for each cell, as from `fastmines.solver.probabilities`.
    move : (row, col), optional
        A cell to outline.
    colorbar : bool, default True
        Whether to draw the scale.
    topology, ax
        As for `board`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from fastmines import plot
    >>> ax = plot.risk([[1, -1], [-1, -1]], [[0, 1 / 3], [1 / 3, 1 / 3]], move=(1, 1))
    """
    cells = _as_view(view)
    risks = _numbers("probabilities", probabilities)
    if risks.shape != cells.shape:
        raise ValueError(f"probabilities must have shape {cells.shape}, got {risks.shape}")
    if risks.max() > 1:
        raise ValueError(f"probabilities must be at most 1, got {risks.max()}")
    outlined = None if move is None else check_pair("move", move, *cells.shape)

    topology = check_topology(topology_of(topology, view, probabilities), *cells.shape)
    styles, style_index = _cell_styles(show_holes(cells, topology))
    for flagged, covered in ((False, cells == HIDDEN), (True, cells == FLAG)):
        levels, level = np.unique(risks[covered], return_inverse=True)
        style_index[covered] = len(styles) + level
        styles += [risk_style(value, flagged) for value in levels.tolist()]
    width, height = _inches(cells)
    ax = _draw(_axes(ax, (width + 0.9 * colorbar, height)), styles, style_index, topology)
    if outlined is not None:
        _draw_outline(ax, outlined, topology)
    if colorbar:
        _draw_colorbar(ax, cells.shape)
    return ax


def step(
    view: ArrayLike,
    steps: Deduction | Sequence[Deduction],
    *,
    topology: TopologyLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a step of reasoning on its view, with its sentence as the title.

    Its clues are outlined. Its safe cells are blue with a tick, and its mines are drawn as such.

    Parameters
    ----------
    view : array_like
        What the player sees.
    steps : Deduction or list of Deduction
        The step, or a list that ends with it, as from `fastmines.solver.explain`. The cells of
        earlier steps are grey, with a tick or a flag.
    topology, ax
        As for `board`.

    Returns
    -------
    matplotlib.axes.Axes

    Examples
    --------
    >>> from fastmines import plot, solver
    >>> view = [[1, 2, 1], [-1, -1, -1]]
    >>> ax = plot.step(view, solver.explain(view, 2, 1, 1))
    """
    cells = _as_view(view)
    topology = check_topology(topology_of(topology, view), *cells.shape)
    *earlier, last = _check_steps(steps, cells)
    styles, style_index = _cell_styles(show_holes(cells, topology))
    ticked = palette.SAFE._replace(background=palette.COVERED)
    marks = [
        (ticked, [cell for each in earlier for cell in each.safe]),
        (CELL_STYLES[FLAG], [cell for each in earlier for cell in each.mines]),
        (palette.SAFE, last.safe),
        (CELL_STYLES[MINE], last.mines),
    ]
    for style, marked in marks:
        for cell in marked:
            style_index[cell] = len(styles)
        styles.append(style)
    width, height = _inches(cells)
    title = textwrap.wrap(re.sub(r"(?<=\d,) ", "\N{NO-BREAK SPACE}", str(last)), int(12 * width))
    ax = _draw(_axes(ax, (width, height + 0.17 * len(title))), styles, style_index, topology)
    for clue in last.clues:
        _draw_outline(ax, clue, topology)
    ax.set_title("\n".join(title), fontsize="small")
    return ax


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
    heights = _numbers("counts", counts)
    if heights.ndim != 1 or not heights.any():
        raise ValueError(f"counts must have 1 dimension and not be all 0, got {brief_repr(counts)}")
    low, high = np.flatnonzero(heights)[[0, -1]]
    heights, values = heights[low : high + 1], np.arange(low, high + 1)
    mean = np.average(values, weights=heights)

    ax = _axes(ax, (6, 3.5))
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

    ax, is_number = _axes(ax, (6, 3.5)), table[x].dtype.kind in "iuf"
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


def _as_view(view: ArrayLike) -> View:
    cells = _kernels.active.as_view("view", view, batch=False)
    if is_mine_grid(cells):
        raise ValueError("view must be what a player sees, got a mine grid; `board` draws those")
    return cells


def _check_steps(steps: object, cells: View) -> Sequence[Deduction]:
    listed: Sequence[Any] = steps if isinstance(steps, Sequence) else [steps]
    for each in listed:
        if not isinstance(each, Deduction):
            raise TypeError(f"steps must be a Deduction or a list of them, got {brief_repr(each)}")
        shown = dict(zip(each.clues, each.numbers, strict=True))
        for cell in (*each.clues, *each.safe, *each.mines):
            value = cells[check_pair("step", cell, *cells.shape)]
            if value not in ([shown[cell]] if cell in shown else [HIDDEN, FLAG]):
                raise ValueError(f"steps must be of this view, but they do not fit its cell {cell}")
    if not listed:
        raise ValueError("steps is empty, as it is from `explain` for a cell that is not certain")
    return listed


def _numbers(name: str, values: ArrayLike) -> NDArray[np.float64]:
    array = as_array(name, values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, got {brief_repr(values)}")
    valid = np.isfinite(array) & (array >= 0)
    if not valid.all():
        raise ValueError(f"{name} must be finite and not negative, got {array[~valid][0]}")
    return array.astype(np.float64)


def _axes(ax: object, inches: tuple[float, float]) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # it chooses a GUI, which a caller with axes may not want

        return pyplot.figure(figsize=inches, layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be matplotlib axes, got {brief_repr(ax)}")
    return ax


def _inches(cells: View) -> tuple[float, float]:
    rows, cols = cells.shape
    side = min(max(0.3, 3 / max(rows, cols)), 14 / max(rows, cols))
    return max(cols * side, 1) + 0.5, max(rows * side, 1) + 0.4


def _cell_styles(cells: View) -> tuple[list[CellStyle], NDArray[np.int32]]:
    """Return a list of styles, and each cell's index into it."""
    return [CELL_STYLES[value] for value in range(HOLE, MINE + 1)], cells.astype(np.int32) - HOLE


def _draw(
    ax: Axes, styles: list[CellStyle], style_index: NDArray[np.int32], topology: Topology
) -> Axes:
    (rows, cols), is_hex = style_index.shape, topology.neighbors == "hex"
    labelled = max(rows, cols) <= _MAX_LABELLED
    colors = np.array([to_rgb(style.background) for style in styles])
    if not labelled:
        for k, style in enumerate(styles):
            if style.symbol != " " and style.background in (palette.OPEN, palette.COVERED):
                colors[k] = 0.6 * colors[k] + 0.4 * np.array(to_rgb(style.foreground))
    pixels = np.round(255 * colors).astype(np.uint8)[style_index]
    (_draw_hexagons if is_hex else _draw_squares)(ax, pixels, labelled)
    if labelled:
        for k in np.unique(style_index):
            if styles[k].symbol != " ":
                _draw_symbol(ax, styles[k], _centres(np.argwhere(style_index == k), is_hex))
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5], min_n_ticks=1))
    ax.grid(False)
    ax.tick_params(length=0, labelsize="small")
    ax.spines[:].set_color(palette.COVERED)
    return ax


def _centres(cells: ArrayLike, is_hex: bool) -> NDArray[np.float64]:
    """Turn each (row, col) into an (x, y)."""
    rows, cols = np.transpose(cells)
    return np.stack([cols + is_hex * (rows % 2) / 2, rows], axis=-1)


def _draw_squares(ax: Axes, pixels: NDArray[np.uint8], labelled: bool) -> None:
    rows, cols, _ = pixels.shape
    ax.imshow(pixels, origin="upper", interpolation="nearest" if labelled else "antialiased")
    if labelled:
        rule: dict[str, Any] = {"colors": palette.LINES, "linewidths": 0.6}
        ax.hlines(np.arange(1, rows) - 0.5, -0.5, cols - 0.5, **rule)
        ax.vlines(np.arange(1, cols) - 0.5, -0.5, rows - 0.5, **rule)
    ax.set(xlim=(-0.5, cols - 0.5), ylim=(rows - 0.5, -0.5))


def _draw_hexagons(ax: Axes, pixels: NDArray[np.uint8], labelled: bool) -> None:
    rows, cols, _ = pixels.shape
    if labelled:
        corners = _centres(list(np.ndindex(rows, cols)), True)[:, np.newaxis] + _HEXAGON
        colors = pixels.reshape(-1, 3) / 255
        ax.add_collection(
            PolyCollection(
                list(corners), facecolors=colors, edgecolors=palette.LINES, linewidths=0.6
            )
        )
    else:  # They are too small to tell from bricks, which an image draws far faster.
        bricks = np.pad(pixels.repeat(2, axis=1), ((0, 0), (0, 1), (0, 0)), constant_values=255)
        bricks[1::2] = np.roll(bricks[1::2], 1, axis=1)
        ax.imshow(bricks, origin="upper", extent=(-0.5, cols, rows - 0.5, -0.5))
    ax.set(xlim=(-0.5, cols), ylim=(rows - 1 / 3, -2 / 3), aspect=3**0.5 / 2)


def _draw_outline(ax: Axes, cell: tuple[int, int], topology: Topology) -> None:
    style: dict[str, Any] = {"fill": False, "edgecolor": palette.BLACK, "linewidth": 2.5}
    outline: Patch = Rectangle((cell[1] - 0.5, cell[0] - 0.5), 1, 1, **style)
    if topology.neighbors == "hex":
        outline = Polygon(_centres(cell, True) + _HEXAGON, **style)
    ax.add_patch(outline).set(zorder=4, clip_on=False)


def _draw_symbol(ax: Axes, style: CellStyle, places: NDArray[np.float64]) -> None:
    """Draw a symbol as an outline in the units of the cells, so that it fits axes of any size."""
    is_percent = style.symbol.isdigit() and style.background != palette.OPEN
    font = FontProperties(family="DejaVu Sans", weight="normal" if is_percent else "bold")
    size = 0.46 if is_percent else 0.62 if style.symbol.isdigit() else 0.8
    glyph = TextPath((0, 0), style.symbol, size=100, prop=font)
    x, y, width, height = glyph.get_extents().bounds
    centred = Affine2D().translate(-x - width / 2, -y - height / 2).scale(size / 100, -size / 100)
    symbols = PathCollection(
        [centred.transform_path(glyph)],
        offsets=places,
        offset_transform=ax.transData,
        transform=AffineDeltaTransform(ax.transData),  # type: ignore[arg-type, unused-ignore]
        facecolors=style.foreground,
        linewidths=0,
        label=f"_{style.symbol}",  # the underscore keeps it out of legends
    )
    ax.add_collection(symbols, autolim=False)


def _draw_colorbar(ax: Axes, shape: tuple[int, ...]) -> None:
    ramp = LinearSegmentedColormap.from_list("risk", palette.RISK_RAMP)
    width = 0.03 * max(shape) / shape[1]
    bar = ax.figure.colorbar(
        ScalarMappable(Normalize(0, 1), ramp),
        cax=ax.inset_axes((1 + 0.7 * width, 0, width, 1)),
        format=PercentFormatter(1, decimals=0),
        label="chance of a mine",
    )
    bar.ax.spines[:].set_visible(False)
    bar.ax.tick_params(length=0, labelsize="small")
