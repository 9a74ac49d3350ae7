"""Boards of several sizes in one shape: each lies at the top left, with holes in the rest."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from .. import _kernels
from .._engine.positions import check_positions, hidden_view
from .._support.arrays import as_integers
from .._support.cells import HIDDEN, HOLE, View
from .._support.checks import brief_repr, check_shape
from .._support.records import FreshGames, Positions
from .._support.rules import cells_on, check_rules
from .._support.shapes import claimed_shape
from .._support.topology import Topology, check_topology

Size: TypeAlias = tuple[int, int, int]  # rows, cols and mines
Frame: TypeAlias = tuple[int, int]  # the rows and columns of an observation


def check_size(size: Sequence[object], first_click: object, topology: Topology) -> Size:
    """Check a random board, which must have a safe cell, or it is won before any click."""
    check_topology(topology, *check_shape(*size[:2]))
    rows, cols, mines, _ = check_rules(size[0], size[1], size[2], first_click, topology)
    if not (cells := cells_on(rows, cols, topology)):
        raise ValueError("an environment needs a cell to open, and every cell is a hole")
    if mines == cells:
        raise ValueError(f"mines must be from 0 to {mines - 1} in an environment, got {mines}")
    return rows, cols, mines


def check_sizes(sizes: object, first_click: object, topology: Topology) -> tuple[Size, ...]:
    table = as_integers("sizes", sizes)
    if table.ndim != 2 or table.shape[1] != 3 or not len(table):
        raise ValueError(f"sizes must be a list of (rows, cols, mines), got {brief_repr(sizes)}")
    return tuple(check_size(size, first_click, topology) for size in table.tolist())


def frame_around(shapes: Sequence[Sequence[int]]) -> Frame:
    return check_shape(max(shape[0] for shape in shapes), max(shape[1] for shape in shapes))


def framed_view(rows: int, cols: int, frame: Frame, topology: Topology) -> View:
    """Return the view of a board before any click, if the board can lie in the frame."""
    if rows > frame[0] or cols > frame[1]:
        raise ValueError(f"a {rows}x{cols} board does not fit observations of shape {frame}")
    for name, wraps, own, whole in zip(
        ("rows", "cols"), topology.wrap, (rows, cols), frame, strict=True
    ):
        if wraps and own != whole:  # The padding would lie between the edges that are to join.
            raise ValueError(f"boards that wrap must have the same {name}, got {own} and {whole}")
    view = np.full(frame, HOLE, np.int8)
    view[:rows, :cols] = hidden_view(rows, cols, check_topology(topology, rows, cols))
    return view


def random_games(sizes: Sequence[Size], frame: Frame, topology: Topology) -> FreshGames:
    views = np.stack([framed_view(rows, cols, frame, topology) for rows, cols, _ in sizes])
    mines = np.array([size[2] for size in sizes], np.int32)
    return FreshGames(views, mines, (views == HIDDEN).sum(axis=(1, 2), dtype=np.int32), None)


def has_mixed_shapes(grids: Any) -> bool:
    if not isinstance(grids, list | tuple):
        return False
    shapes = {claimed_shape(grid) for grid in grids}
    return len(shapes) > 1 and all(len(shape) == 2 for shape in shapes)


def framed_positions(grids: Sequence[object], frame: Frame, topology: Topology) -> Positions:
    """Check some grids of any sizes that fit the frame."""
    stack = np.zeros((len(grids), *frame), np.uint8)
    views = np.empty(stack.shape, np.int8)
    for k, grid in enumerate(grids):
        rows, cols = (cells := _kernels.active.as_grid(grid, batch=False)).shape
        views[k] = framed_view(rows, cols, frame, topology)
        stack[k, :rows, :cols] = cells
    return check_positions(stack, views, batch=True, topology=topology)


def shapes_within(views: View) -> list[list[int]]:
    """Return the rows and columns of each board, from framed views that have no other holes."""
    lengths = [(edge != HOLE).sum(axis=1) for edge in (views[:, :, 0], views[:, 0])]
    shapes: list[list[int]] = np.stack(lengths, axis=1).tolist()
    return shapes
