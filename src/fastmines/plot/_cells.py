"""Drawing squares or hexagons, with their symbols, outlines and scale."""

from __future__ import annotations

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgb
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Patch, Polygon, Rectangle
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator, PercentFormatter
from matplotlib.transforms import Affine2D, AffineDeltaTransform
from numpy.typing import ArrayLike, NDArray

from .._display import palette
from .._display.palette import CELL_STYLES, CellStyle
from .._support.cells import HOLE, MINE, View
from .._support.topology import Topology

_MAX_LABELLED = 100  # cells a side, beyond which symbols would be too small to read
_HEXAGON = np.array([(0, -4), (3, -2), (3, 2), (0, 4), (-3, 2), (-3, -2)]) / 6  # its corners


def inches_for(cells: View) -> tuple[float, float]:
    rows, cols = cells.shape
    side = min(max(0.3, 3 / max(rows, cols)), 14 / max(rows, cols))
    return max(cols * side, 1) + 0.5, max(rows * side, 1) + 0.4


def cell_styles(cells: View) -> tuple[list[CellStyle], NDArray[np.int32]]:
    """Return a list of styles, and each cell's index into it."""
    return [CELL_STYLES[value] for value in range(HOLE, MINE + 1)], cells.astype(np.int32) - HOLE


def draw_cells(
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


def draw_outline(ax: Axes, cell: tuple[int, int], topology: Topology) -> None:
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


def draw_colorbar(ax: Axes, shape: tuple[int, ...]) -> None:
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
