"""The arguments that pictures and charts share."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike, NDArray

from .._support.arrays import as_array
from .._support.checks import brief_repr


def check_numbers(name: str, values: ArrayLike) -> NDArray[np.float64]:
    array = as_array(name, values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must hold numbers, got {brief_repr(values)}")
    valid = np.isfinite(array) & (array >= 0)
    if not valid.all():
        raise ValueError(f"{name} must be finite and not negative, got {array[~valid][0]}")
    return array.astype(np.float64)


def axes_for(ax: object, inches: tuple[float, float]) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # it chooses a GUI, which a caller with axes may not want

        return pyplot.figure(figsize=inches, layout="constrained").add_subplot()
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be matplotlib axes, got {brief_repr(ax)}")
    return ax
