"""A view as an image, with NumPy alone."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from .._support.cells import HOLE, Mask, View
from .palette import (
    ABSENT,
    FRAME_COVERED,
    FRAME_LINES,
    FRAME_MINE,
    FRAME_OPEN,
    FRAME_SYMBOL_COLORS,
    rgb,
)

_TILE = 16  # pixels a side, so that frames suit video encoders
_POINT = 4  # pixels by which a hexagon is taller than that
# The numbers from 1 to 8, then the mine.
_GLYPHS = (
    ".#. ### ### #.# ### ### ### ### #.#",
    "##. ..# ..# #.# #.. #.. ..# #.# .#.",
    ".#. ### ### ### ### ### ..# ### ###",
    ".#. #.. ..# ..# ..# #.# ..# #.# .#.",
    "### ### ### ..# ### ### ..# ### #.#",
)


def draw(view: View, is_hex: bool = False) -> NDArray[np.uint8]:
    """Return an RGB image of a view that has no flags."""
    rows, cols = view.shape
    if not is_hex:
        return _tiles()[view].swapaxes(1, 2).reshape(rows * _TILE, cols * _TILE, 3)
    image = np.full((_TILE * rows + _POINT, _TILE * cols + _TILE // 2, 3), rgb(ABSENT), np.uint8)
    tiles, is_inside = _hexagons()
    for r, row in enumerate(view):
        top, left = _TILE * r, _TILE // 2 * (r % 2)
        strip = image[top : top + _TILE + _POINT, left : left + _TILE * cols]
        np.copyto(strip, np.concatenate(tiles[row], axis=1), where=np.tile(is_inside, (cols, 1)))
    return image


@cache
def _hexagons() -> tuple[NDArray[np.uint8], Mask]:
    """Return taller tiles, and which of their pixels lie in the hexagon."""
    y, x = np.indices((_TILE + _POINT, _TILE))
    slope = _POINT * abs(2 * x + 1 - _TILE) / _TILE  # how far a column stops short of the point
    is_inside = abs(2 * y + 1 - _TILE - _POINT) <= _TILE + _POINT - 2 * slope
    # The tile's line at the top gives way to one along the two upper sides.
    tiles = np.pad(
        _tiles()[:, 1:], ((0, 0), (_POINT // 2 + 1, _POINT // 2), (0, 0), (0, 0)), "edge"
    )
    tiles[:, (y == 0) | ~np.roll(is_inside, 1, axis=0)] = rgb(FRAME_LINES)
    tiles[HOLE] = rgb(ABSENT)
    return tiles, is_inside[..., np.newaxis]


@cache
def _tiles() -> NDArray[np.uint8]:
    """Return a tile for each value of a view. The negative ones index from the end."""
    tiles = np.full((13, _TILE, _TILE, 3), rgb(FRAME_LINES), np.uint8)
    backgrounds = [FRAME_OPEN] * 9 + [FRAME_MINE] + [FRAME_COVERED] * 3
    tiles[:, 1:, 1:] = np.reshape([rgb(color) for color in backgrounds], (-1, 1, 1, 3))
    tiles[HOLE] = rgb(ABSENT)
    # At twice their size the glyphs are 10 by 6 pixels, and start 8 pixels apart.
    dots = np.array([list(line) for line in _GLYPHS]).repeat(2, 0).repeat(2, 1) == "#"
    for k, color in enumerate(FRAME_SYMBOL_COLORS):
        tiles[k + 1, 3:13, 5:11][dots[:, 8 * k : 8 * k + 6]] = rgb(color)
    return tiles
