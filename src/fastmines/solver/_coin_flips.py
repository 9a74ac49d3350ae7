"""A quick proof that a known layout needs a guess."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from .._support.cells import MINE, Board
from ._kernels.policy import COIN_FLIP_SHAPES

_MARGIN = 2  # the longest step in a coin flip


def has_coin_flip(board: Board) -> bool:
    """Whether some mines of a flat board could swap with safe cells, and change no other number.

    No logic can then tell the two layouts apart. `policy` draws the patterns that are looked for.
    """
    rows, cols = board.shape
    signs = np.zeros((rows + 2 * _MARGIN, cols + 2 * _MARGIN), np.int8)  # 0 is off the board

    def shifted(down: int, right: int) -> NDArray[np.int8]:
        top, left = _MARGIN + down, _MARGIN + right
        return signs[top : top + rows, left : left + cols]

    shifted(0, 0)[:] = 2 * (board == MINE).view(np.int8) - 1  # 1 is a mine, and -1 is safe
    for members, guards, _ in COIN_FLIP_SHAPES:
        found = np.ones(board.shape, np.bool_)
        for step in guards:
            found &= shifted(*step) >= 0
        for one, other in pairwise(members):
            found &= shifted(*one) * shifted(*other) < 0
        if found.any():
            return True
    return False
