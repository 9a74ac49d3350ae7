"""The engine and parts of the solver inside `numba.njit`, also with ``prange`` and ``cache=True``.

It needs the ``numba`` extra, and the compiled kernels. The functions take 2-D arrays: ``uint8``
for a board or a grid (which may be ``bool``), ``int8`` for a view and ``float64`` for risks. The
array that one writes to must be C-contiguous and apart from the one that it reads. Inside
compiled code a wrong type is a ``TypingError``. Outside it, they also work.

Boards are flat. A `fastmines.TopologyArray` is a `ValueError`, for these functions and for any
compiled function that calls them. ``np.asarray(array)``, outside compiled code, drops the topology.
Numba hides it from a ``guvectorize`` function, and can from a first-class function or a
``jitclass``; those then take the board as flat.

An error inside ``prange``, or a parallel ufunc, reaches the caller once the other threads finish.
Numba alone would lose it, so this module changes how Numba compiles the parallel loops that call
these functions, directly or through your own, or that call a first-class function. Other loops are
left as they are. That needs Numba's private parts, so an untested version is an `ImportError`.
The loop must be compiled after this module is imported. Numba only prints an error that leaves a
``cfunc``, or a function that is taken from a constant tuple.

Examples
--------
>>> import numba
>>> import fastmines.numba as fmn
>>> @numba.njit
... def bbbv(key, index):
...     grid = fmn.place_mines(np.empty((16, 30), np.uint8), 99, key, index)
...     return fmn.board_stats(grid).bbbv
>>> bbbv(fmn.make_key(1), 7) == fm.board_stats(fm.place_mines(16, 30, 99, seed=1, index=7)).bbbv
True
"""

from importlib import import_module

from .._support.extras import needs_extra
from ._functions import (
    Key,
    Stats,
    board_stats,
    flood_fill,
    generate_board,
    is_solvable,
    make_board,
    make_key,
    neighbor_counts,
    place_mines,
    probabilities,
    reveal,
)

with needs_extra("numba"):
    import_module("numba")

import_module("._versions", __name__).check_numba()
import_module("._overloads", __name__)  # which tells Numba how to compile the functions
import_module("._parallel", __name__)  # which keeps a parallel loop from losing their errors
import_module("._topologies", __name__)  # which makes their callers refuse a TopologyArray

__all__ = [
    "Key",
    "Stats",
    "board_stats",
    "flood_fill",
    "generate_board",
    "is_solvable",
    "make_board",
    "make_key",
    "neighbor_counts",
    "place_mines",
    "probabilities",
    "reveal",
]
