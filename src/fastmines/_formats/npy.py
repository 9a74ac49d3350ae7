"""NumPy's `.npy`. Unlike `numpy.load`, this checks the header's claims before allocating."""

import io
import math
import re
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from .._support.checks import brief_repr
from . import files

MAGIC = b"\x93NUMPY"
_MAX_HEADER = 2**14  # bytes; NumPy refuses one of more than 10,000


def parse(data: bytes) -> NDArray[Any]:
    """Return a read-only array of numbers, with two dimensions or three."""
    # Python 2 wrote a side as "3L". NumPy would read that with a warning.
    stream = io.BytesIO(data[:12] + re.sub(rb"(?<=[0-9])L", b" ", data[12:_MAX_HEADER]))
    shape, fortran_order, dtype = _header(stream)
    if dtype.kind not in "biuf":
        raise ValueError(f"it must hold bools or real numbers, got dtype {brief_repr(str(dtype))}")
    if len(shape) not in (2, 3) or not all(type(side) is int and side > 0 for side in shape):
        raise ValueError(f"it must hold a grid or a batch of them, got shape {brief_repr(shape)}")
    length = math.prod(shape) * dtype.itemsize
    files.check_length(len(data) - stream.tell(), length, f"shape {brief_repr(shape)} takes")
    cells = np.frombuffer(data, dtype, offset=stream.tell())
    return cells.reshape(shape, order="F" if fortran_order else "C")


def dump(array: NDArray[Any]) -> bytes:
    stream = io.BytesIO()
    np.save(stream, array, allow_pickle=False)
    return stream.getvalue()


def _header(stream: io.BytesIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    readers = {1: npy_format.read_array_header_1_0, 2: npy_format.read_array_header_2_0}
    readers[3] = readers[2]  # they differ only in the encoding of field names
    try:
        return readers[npy_format.read_magic(stream)[0]](stream)
    except Exception as error:  # the header is Python source, and fails in all of Python's ways
        raise ValueError("its header is truncated, damaged or not that of a .npy file") from error
