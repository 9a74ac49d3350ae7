"""The argument checks that differ by backend. `fastmines._support` has the rules and the errors."""

import numpy as np

from ..._support import parallel
from ..._support.arrays import as_cells, check_apart, convert_cells
from ..._support.cells import FLAG, MINE, Grid, View


def as_grid(grid: object, *, batch: bool, out: object = None) -> Grid:
    """Return a C-contiguous mine grid, having checked that it is apart from `out`.

    The values of one that needs no conversion are left for the kernel to check as it
    goes; call `refuse_grid` if it objects.
    """
    array = as_cells("grid", grid, batch)
    check_apart(array, out)
    if array.dtype == np.uint8 and array.flags.c_contiguous:
        return array
    return convert_cells("grid", array, 0, 1).view(np.uint8)


def as_view(name: str, view: object, *, batch: bool) -> View:
    """Return a private, C-contiguous copy of a view, board or grid."""
    return convert_cells(name, as_cells(name, view, batch), FLAG, MINE)


def check_workers(workers: object) -> int:
    """Return 1, if `workers` is valid. This backend holds the GIL, so threads would not help."""
    parallel.check_workers(workers)
    return 1
