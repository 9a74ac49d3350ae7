"""The openings of a grid, one by one."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._display.printing import PrintsTable
from .._support.arrays import convert_refused
from .._support.cells import Mask
from .._support.rules import check_grid_on
from .._support.slices import SLICE
from .._support.topology import TopologyLike
from .._support.topology_array import attach, topology_of
from .results import public, same_fields


@public("fastmines")
@dataclass(frozen=True, eq=False)
class Openings(PrintsTable):
    """The result of `openings`. Element ``k`` of the last three fields is for label ``k + 1``.

    Attributes
    ----------
    labels : ndarray of int32
        Of the grid's shape: at a zero its opening's label, and elsewhere 0. The labels run from 1,
        in the row order of each opening's first zero.
    zeros : ndarray of int64
        How many zeros each opening has.
    cells : ndarray of int64
        How many cells a click on it opens. A number that borders two openings counts in both.
    spans : ndarray of bool
        Of shape ``(n, 2)``: whether its zeros join the top row to the bottom row, and whether they
        join the left column to the right column. On a wrapped axis, whether they wind round it.
    """

    labels: NDArray[np.int32] = field(repr=False)
    zeros: NDArray[np.int64]
    cells: NDArray[np.int64]
    spans: Mask

    __eq__ = same_fields

    def table(self) -> dict[str, NDArray[Any]]:
        """Return columns for ``pandas.DataFrame``, with a row for each opening."""
        return {
            "label": np.arange(1, len(self.zeros) + 1, dtype=np.int64),
            "zeros": self.zeros.copy(),
            "cells": self.cells.copy(),
            "spans_rows": self.spans[:, 0].copy(),
            "spans_cols": self.spans[:, 1].copy(),
        }


def openings(grid: ArrayLike, *, topology: TopologyLike | None = None) -> Openings:
    """Label and measure a mine grid's openings, which are its connected groups of zeros.

    Parameters
    ----------
    grid : array_like
        One mine grid of 0 and 1.
    topology : {"plane", "torus", "hex"} or Topology, optional
        By default the array's own, or else the plane.

    Returns
    -------
    Openings

    Notes
    -----
    The labels are those that ``scipy.ndimage.label`` gives the zeros of a flat board, with a 3x3
    structure.

    Examples
    --------
    >>> found = fm.openings([[0, 0, 0, 0, 0, 0], [0, 0, 1, 0, 0, 0], [0, 0, 0, 0, 0, 1]])
    >>> found.labels
    array([[1, 0, 0, 0, 2, 2],
           [1, 0, 0, 0, 0, 0],
           [1, 0, 0, 0, 0, 0]], dtype=int32)
    >>> found.zeros.tolist(), found.cells.tolist()
    ([3, 2], [6, 6])
    >>> found.spans.tolist()
    [[True, False], [False, False]]
    """
    topology = topology_of(topology, grid)
    grid = _kernels.active.as_grid(grid, batch=False)
    check_grid_on(grid, topology)
    labels = np.empty(grid.shape, np.int32)
    found = _kernels.active.label_openings(grid, labels, topology)
    if found is None:
        return openings(convert_refused(grid), topology=topology)
    zeros, cells, winds = found
    spans = _spans(labels, len(zeros))
    if any(topology.wrap):
        spans = np.where(topology.wrap, winds, spans)
    return Openings(attach(labels, topology), zeros, cells, spans)


def _spans(labels: NDArray[np.int32], count: int) -> Mask:
    """Find which openings touch both the top and the bottom, and both the left and the right."""
    touches = np.zeros((count + 1, 4), np.bool_)
    for side, edge in enumerate((labels[0], labels[:, 0], labels[-1], labels[:, -1])):
        for start in range(0, len(edge), SLICE):  # so that Ctrl-C works on a long, thin board
            touches[edge[start : start + SLICE], side] = True
    return touches[1:, :2] & touches[1:, 2:]
