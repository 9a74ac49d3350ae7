"""Pictures of a board: as it is, with its risks, or with a step of reasoning."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from .. import _kernels
from .._display import palette
from .._display.palette import CELL_STYLES, risk_style
from .._engine.grid import make_board
from .._support.cells import FLAG, HIDDEN, MINE, Cell, View, is_mine_grid
from .._support.checks import brief_repr, check_pair
from .._support.topology import TopologyLike, check_topology, show_holes
from .._support.topology_array import topology_of
from ..solver import Deduction
from ..solver._common.positions import ViewLike, has_position
from ._arguments import axes_for, check_numbers
from ._cells import cell_styles, draw_cells, draw_colorbar, draw_outline, inches_for


def board(array: ViewLike, *, topology: TopologyLike | None = None, ax: Axes | None = None) -> Axes:
    """Draw a mine grid, a board or a view. Beyond 100 cells a side, colours stand for symbols.

    Parameters
    ----------
    array : array_like, Game, Position or Puzzle
        One of those, or what has a view. An array of only 0 and 1 is a mine grid, and is drawn as
        its board.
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
    array = _own_view(array)
    cells = _kernels.active.as_view("array", array, batch=False)
    topology = check_topology(topology_of(topology, array), *cells.shape)
    if is_mine_grid(cells):
        cells = np.asarray(make_board(cells, topology=topology)).view(np.int8)
    show_holes(cells, topology, may_be_board=True)
    return draw_cells(axes_for(ax, inches_for(cells)), *cell_styles(cells), topology)


def risk(
    view: ViewLike,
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
    view : array_like, Game, Position or Puzzle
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
    view = _own_view(view)
    cells = _as_view(view)
    risks = check_numbers("probabilities", probabilities)
    if risks.shape != cells.shape:
        raise ValueError(f"probabilities must have shape {cells.shape}, got {risks.shape}")
    if risks.max() > 1:
        raise ValueError(f"probabilities must be at most 1, got {risks.max()}")
    outlined = None if move is None else check_pair("move", move, *cells.shape)

    topology = check_topology(topology_of(topology, view, probabilities), *cells.shape)
    styles, style_index = cell_styles(show_holes(cells, topology))
    for flagged, covered in ((False, cells == HIDDEN), (True, cells == FLAG)):
        levels, level = np.unique(risks[covered], return_inverse=True)
        style_index[covered] = len(styles) + level
        styles += [risk_style(value, flagged) for value in levels.tolist()]
    width, height = inches_for(cells)
    ax = draw_cells(axes_for(ax, (width + 0.9 * colorbar, height)), styles, style_index, topology)
    if outlined is not None:
        draw_outline(ax, outlined, topology)
    if colorbar:
        draw_colorbar(ax, cells.shape)
    return ax


def step(
    view: ViewLike,
    steps: Deduction | Sequence[Deduction],
    *,
    topology: TopologyLike | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw a step of reasoning on its view, with its sentence as the title.

    Its clues are outlined. Its safe cells are blue with a tick, and its mines are drawn as such.

    Parameters
    ----------
    view : array_like, Game, Position or Puzzle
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
    view = _own_view(view)
    cells = _as_view(view)
    topology = check_topology(topology_of(topology, view), *cells.shape)
    *earlier, last = _check_steps(steps, cells)
    styles, style_index = cell_styles(show_holes(cells, topology))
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
    width, height = inches_for(cells)
    title = textwrap.wrap(re.sub(r"(?<=\d,) ", "\N{NO-BREAK SPACE}", str(last)), int(12 * width))
    ax = draw_cells(
        axes_for(ax, (width, height + 0.17 * len(title))), styles, style_index, topology
    )
    for clue in last.clues:
        draw_outline(ax, clue, topology)
    ax.set_title("\n".join(title), fontsize="small")
    return ax


def _own_view(view: ViewLike) -> ArrayLike:
    return view.view if has_position(view) else cast(ArrayLike, view)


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
