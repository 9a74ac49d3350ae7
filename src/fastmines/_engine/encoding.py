"""Views in the form that a neural network takes."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._support.arrays import check_out
from .._support.cells import MINE
from .._support.topology_array import attach, topology_of

PLANES = MINE + 2


def one_hot(view: ArrayLike, *, out: NDArray[np.uint8] | None = None) -> NDArray[np.uint8]:
    """Encode a view as the 11 planes that the environments observe with ``one_hot=True``.

    Planes 0 to 8 mark those numbers, 9 a mine that was hit, and 10 the hidden and flagged cells.
    A hole is 0 in them all.

    Parameters
    ----------
    view : array_like
        One view, or a batch of them.
    out : ndarray, optional
        A C-contiguous ``uint8`` array of the result's shape, to write to.

    Returns
    -------
    ndarray of uint8
        Of shape ``(11, rows, cols)``, or ``(size, 11, rows, cols)`` for a batch.

    Examples
    --------
    >>> planes = fm.one_hot([[0, 1, fm.HIDDEN]])
    >>> planes.shape, planes.argmax(axis=0).tolist()
    ((11, 1, 3), [[0, 1, 10]])
    """
    topology = topology_of(None, view, out)
    views = _kernels.active.as_view("view", view, batch=True)
    if out is None:
        return attach(_kernels.active.encode_views(views), topology)
    check_out(out, (*views.shape[:-2], PLANES, *views.shape[-2:]))
    _kernels.active.encode_views(views, np.asarray(out))
    return attach(out, topology)
