"""How much a first click in a corner opens, on every core."""

import argparse

import numpy as np

import fastmines.numba as fmn

# isort: split
import numba  # after fastmines.numba, whose error says how to install it


@numba.njit(parallel=True, cache=True)
def cells_opened(key: fmn.Key, size: int) -> int:
    total = 0
    for index in numba.prange(size):
        grid, opened = np.empty((16, 30), np.uint8), np.empty((16, 30), np.uint8)
        fmn.place_mines(grid, 99, key, index, safe=(0, 0))
        fmn.flood_fill(grid, 0, 0, opened)
        total += np.count_nonzero(opened)
    return total


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("boards", type=int, nargs="?", default=1_000_000, help="how many to click")
size = parser.parse_args().boards
print(f"a corner click opens {cells_opened(fmn.make_key(1), size) / size:.4f} cells on expert")
