"""The alternatives to the three kernels, each written as well as we know how."""

from collections.abc import Callable
from types import ModuleType

import numpy as np


def numba_boards(size: int, rows: int, cols: int, mines: int) -> Callable[[], np.ndarray]:
    """A partial shuffle, then one added around each mine, on a padded board with no branch."""
    import numba

    @numba.njit
    def boards(size: int, rows: int, cols: int, mines: int) -> np.ndarray:
        out = np.empty((size, rows, cols), np.uint8)
        width = cols + 2
        cells = np.array([(r + 1) * width + c + 1 for r in range(rows) for c in range(cols)])
        padded = np.empty((rows + 2) * width, np.uint8)
        for board in out:
            padded[:] = 0
            for i in range(mines):
                j = i + int(np.random.random() * (len(cells) - i))  # noqa: NPY002 (Numba's own)
                cells[i], cells[j] = cells[j], cells[i]
                for middle in (cells[i] - width, cells[i], cells[i] + width):
                    padded[middle - 1] += 1
                    padded[middle] += 1
                    padded[middle + 1] += 1
            for i in range(mines):
                padded[cells[i]] = 9
            for r in range(rows):
                for c in range(cols):
                    board[r, c] = padded[(r + 1) * width + c + 1]
        return out

    return lambda: boards(size, rows, cols, mines)


def plain_numba_boards(size: int, rows: int, cols: int, mines: int) -> Callable[[], np.ndarray]:
    """The same as one would first write it: exact draws, and a 3x3 clipped to the board."""
    import numba

    @numba.njit
    def boards(size: int, rows: int, cols: int, mines: int) -> np.ndarray:
        out = np.zeros((size, rows, cols), np.uint8)
        cells = np.arange(rows * cols)
        for board in out:
            for i in range(mines):
                j = np.random.randint(i, len(cells))  # noqa: NPY002 (Numba's own)
                cells[i], cells[j] = cells[j], cells[i]
                row, col = divmod(cells[i], cols)
                for r in range(max(row - 1, 0), min(row + 2, rows)):
                    for c in range(max(col - 1, 0), min(col + 2, cols)):
                        board[r, c] += 1
            for i in range(mines):
                board[cells[i] // cols, cells[i] % cols] = 9
        return out

    return lambda: boards(size, rows, cols, mines)


def opencv_count(grid: np.ndarray, out: np.ndarray) -> np.ndarray:
    cv2 = _opencv()
    cv2.boxFilter(grid, -1, (3, 3), dst=out, normalize=False, borderType=cv2.BORDER_CONSTANT)
    return np.subtract(out, grid, out=out)


def opencv_fill(grid: np.ndarray, row: int, col: int) -> np.ndarray:
    cv2, square = _opencv(), np.ones((3, 3), np.uint8)
    mask = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), np.uint8)
    flags = 8 | cv2.FLOODFILL_MASK_ONLY | cv2.FLOODFILL_FIXED_RANGE | 1 << 8
    cv2.floodFill(cv2.dilate(grid, square), mask, (col, row), 1, flags=flags)
    return cv2.dilate(mask[1:-1, 1:-1], square).view(np.bool_)


def opencv_fill_in_place(grid: np.ndarray, row: int, col: int) -> np.ndarray:
    cv2, square = _opencv(), np.ones((3, 3), np.uint8)
    near_mine = cv2.dilate(grid, square)
    cv2.floodFill(near_mine, None, (col, row), 2, flags=8)
    return cv2.dilate(near_mine, square) == 2


def _opencv() -> ModuleType:
    import cv2

    cv2.setNumThreads(1)
    return cv2
