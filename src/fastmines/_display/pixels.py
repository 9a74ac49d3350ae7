"""A view as an image, with NumPy alone."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._support.cells import View
from .palette import FRAME_COVERED, FRAME_LINES, FRAME_MINE, FRAME_OPEN, FRAME_SYMBOL_COLORS, rgb

_TILE = 16  # pixels a side, so that frames suit video encoders
# The numbers from 1 to 8, then the mine.
_GLYPHS = (
    ".#. ### ### #.# ### ### ### ### #.#",
    "##. ..# ..# #.# #.. #.. ..# #.# .#.",
    ".#. ### ### ### ### ### ..# ### ###",
    ".#. #.. ..# ..# ..# #.# ..# #.# .#.",
    "### ### ### ..# ### ### ..# ### #.#",
)


def draw(view: View) -> NDArray[np.uint8]:
    """Return an RGB image of a view that has no flags."""
    rows, cols = view.shape
    return _tiles()[view].swapaxes(1, 2).reshape(rows * _TILE, cols * _TILE, 3)


@cache
def _tiles() -> NDArray[np.uint8]:
    """Return a tile for each value from 0 to MINE, and last the one that HIDDEN indexes."""
    tiles = np.full((11, _TILE, _TILE, 3), rgb(FRAME_LINES), np.uint8)
    backgrounds = [FRAME_OPEN] * 9 + [FRAME_MINE, FRAME_COVERED]
    tiles[:, 1:, 1:] = np.reshape([rgb(color) for color in backgrounds], (11, 1, 1, 3))
    # At twice their size the glyphs are 10 by 6 pixels, and start 8 pixels apart.
    dots = np.array([list(line) for line in _GLYPHS]).repeat(2, 0).repeat(2, 1) == "#"
    for k, color in enumerate(FRAME_SYMBOL_COLORS):
        tiles[k + 1, 3:13, 5:11][dots[:, 8 * k : 8 * k + 6]] = rgb(color)
    return tiles
