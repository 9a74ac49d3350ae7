"""NumPy's `.npy`. Unlike `numpy.load`, this checks the header's claims before allocating."""

import io
import math
import warnings
from typing import Any

import numpy as np
from numpy.lib import format as npy_format

from .. import _kernels
from .._support.arrays import refuse_grid
from .._support.cells import Grid
from .._support.checks import brief_repr
from . import files

MAGIC = b"\x93NUMPY"


def parse(data: bytes) -> Grid:
    stream = io.BytesIO(data)
    shape, fortran_order, dtype = _header(stream)
    if dtype.kind not in "biuf":
        raise ValueError(
            f"it must hold bools, integers or floats, got dtype {brief_repr(str(dtype))}"
        )
    if len(shape) not in (2, 3) or not all(type(side) is int and side > 0 for side in shape):
        raise ValueError(f"it must hold a grid or a batch of them, got shape {brief_repr(shape)}")
    length = math.prod(shape) * dtype.itemsize
    files.check_length(len(data) - stream.tell(), length, f"shape {brief_repr(shape)} takes")
    cells = np.frombuffer(data, dtype, offset=stream.tell())
    grid = _kernels.active.as_grid(
        cells.reshape(shape, order="F" if fortran_order else "C"), batch=True
    )
    if grid.max() > 1:
        refuse_grid(grid)
    return grid if grid.flags.writeable else grid.copy()


def dump(grid: Grid) -> bytes:
    stream = io.BytesIO()
    np.save(stream, grid, allow_pickle=False)
    return stream.getvalue()


def _header(stream: io.BytesIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    readers = {1: npy_format.read_array_header_1_0, 2: npy_format.read_array_header_2_0}
    readers[3] = readers[2]  # they differ only in the encoding of field names
    try:
        with warnings.catch_warnings(action="ignore"):
            return readers[npy_format.read_magic(stream)[0]](stream)
    except Exception as error:  # the header is Python source, and fails in all of Python's ways
        raise ValueError("its header is truncated, damaged or not that of a .npy file") from error
