"""Passes over whole arrays, made in slices so that Ctrl-C gets its turn.

One NumPy call cannot be interrupted, and takes seconds on gigabytes of new memory. All arrays here
are C-contiguous.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Mask

SLICE = 1 << 22  # items: milliseconds of work


def copy_of(array: NDArray[Any]) -> NDArray[Any]:
    if array.size <= SLICE:
        return array.copy()
    copy = np.empty_like(array)
    for part in _slices(array):
        copy.ravel()[part] = array.ravel()[part]
    return copy


def equal_to(array: NDArray[Any], value: int) -> Mask:
    """Return ``array == value``."""
    if array.size <= SLICE:
        return np.asarray(array == value)
    mask = np.empty(array.shape, np.bool_)
    for part in _slices(array):
        np.equal(array.ravel()[part], value, out=mask.ravel()[part])
    return mask


def touch(array: NDArray[Any]) -> None:
    """Have the system supply a new array's pages now, before a pass that cannot be cut short."""
    for part in _slices(array):
        array.ravel()[part] = 0


def _slices(array: NDArray[Any]) -> list[slice]:
    return [slice(start, start + SLICE) for start in range(0, array.size, SLICE)]
