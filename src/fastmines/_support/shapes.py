"""The shape of an argument before it is converted, so that a huge one is refused with no copy.

A broadcast array, a memory map or a list of one repeated row stores far less than its copy would.
"""

import math
from typing import Any, TypeAlias

import numpy as np

Shape: TypeAlias = tuple[int, ...]

_FEW_CELLS = 1 << 16  # up to here a copy takes no time to speak of


def is_large(cells: Any) -> bool:
    """Whether to check the shape of a grid, a view or a batch before converting it."""
    if isinstance(cells, np.ndarray):
        return cells.size > _FEW_CELLS
    # Plain rows are as common, and the general way would slow a small call by a fifth.
    row = cells[0] if type(cells) is list and cells else None
    if type(row) is list and row and type(row[0]) is int:
        return len(cells) * len(row) > _FEW_CELLS
    return math.prod(claimed_shape(cells)) > _FEW_CELLS


def claimed_shape(cells: Any) -> Shape:
    """Return the shape that conversion would give, or () if it would refuse the dimensions.

    Lists may prove ragged, and an array may change, so check the converted array as well.
    """
    shape: Shape = ()
    while isinstance(cells, (list, tuple)) and cells and len(shape) < 4:
        shape += (len(cells),)
        cells = cells[0]
    if not isinstance(cells, (int, float, list, tuple)):
        shape += tuple(np.shape(cells))
    return shape if 2 <= len(shape) <= 3 else ()
