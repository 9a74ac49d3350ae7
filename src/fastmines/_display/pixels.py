"""A view as an image, with NumPy alone."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._support.cells import View

_TILE = 16  # pixels a side, so that frames suit video encoders
_LINE, _COVERED, _OPEN, _HIT = (120, 120, 120), (170, 178, 190), (235, 235, 235), (235, 90, 80)
# The numbers from 1 to 8, then the mine.
_GLYPHS = (
    ".#. ### ### #.# ### ### ### ### #.#",
    "##. ..# ..# #.# #.. #.. ..# #.# .#.",
    ".#. ### ### ### ### ### ..# ### ###",
    ".#. #.. ..# ..# ..# #.# ..# #.# .#.",
    "### ### ### ..# ### ### ..# ### #.#",
)
_INKS = ("0000ff", "008000", "e00000", "000080", "800000", "008080", "000000", "606060", "000000")


def draw(view: View) -> NDArray[np.uint8]:
    """Return an RGB image of a view that has no flags."""
    rows, cols = view.shape
    return _tiles()[view].swapaxes(1, 2).reshape(rows * _TILE, cols * _TILE, 3)


@cache
def _tiles() -> NDArray[np.uint8]:
    """Return a tile for each value from 0 to MINE, and last the one that HIDDEN indexes."""
    tiles = np.full((11, _TILE, _TILE, 3), _LINE, np.uint8)
    tiles[:, 1:, 1:] = np.reshape([_OPEN] * 9 + [_HIT, _COVERED], (11, 1, 1, 3))
    dots = np.array([list(line) for line in _GLYPHS]).repeat(2, 0).repeat(2, 1) == "#"
    for k, ink in enumerate(_INKS):
        tiles[k + 1, 3:13, 5:11][dots[:, 8 * k : 8 * k + 6]] = list(bytes.fromhex(ink))
    return tiles
