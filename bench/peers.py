"""The alternatives to the three kernels, each written as well as we know how."""

import random
from collections.abc import Callable
from types import ModuleType

import numpy as np

Rows = list[list[int]]
FILLS = ("OpenCV", "OpenCV with a mask")


def sampled_grid(rows: int, cols: int, mines: int) -> Rows:
    grid = [[0] * cols for _ in range(rows)]
    for cell in random.sample(range(rows * cols), mines):
        grid[cell // cols][cell % cols] = 1
    return grid


def clipped_loop_count(grid: Rows) -> Rows:
    """Add one around each mine, as one would first write it."""
    rows, cols = len(grid), len(grid[0])
    counts = [[0] * cols for _ in range(rows)]
    for r, row in enumerate(grid):
        for c, mine in enumerate(row):
            if mine:
                for line in counts[max(r - 1, 0) : r + 2]:
                    for k in range(max(c - 1, 0), min(c + 2, cols)):
                        line[k] += 1
                counts[r][c] -= 1
    return counts


def padded_loop_count(grid: Rows) -> Rows:
    """The same, unrolled. A spare row and column take what falls off the board on either side."""
    counts = [[0] * (len(grid[0]) + 1) for _ in range(len(grid) + 1)]
    for r, row in enumerate(grid):
        above, here, below = counts[r - 1], counts[r], counts[r + 1]
        for c, mine in enumerate(row):
            if mine:
                left, right = c - 1, c + 1
                above[left] += 1
                above[c] += 1
                above[right] += 1
                here[left] += 1
                here[right] += 1
                below[left] += 1
                below[c] += 1
                below[right] += 1
    counts.pop()
    for line in counts:
        line.pop()
    return counts


def numba_count() -> Callable[[np.ndarray], np.ndarray]:
    """Sum the eight neighbours on a padded copy, which has no branch and is vectorised."""
    import numba

    @numba.njit
    def count(grid: np.ndarray) -> np.ndarray:
        rows, cols = grid.shape
        padded, out = np.zeros((rows + 2, cols + 2), np.uint8), np.empty((rows, cols), np.uint8)
        for r in range(rows):
            for c in range(cols):
                padded[r + 1, c + 1] = grid[r, c]
        for r in range(rows):
            a, h, b = padded[r], padded[r + 1], padded[r + 2]
            for c in range(cols):
                out[r, c] = (
                    a[c] + a[c + 1] + a[c + 2] + h[c] + h[c + 2] + b[c] + b[c + 1] + b[c + 2]
                )
        return out

    return count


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


def small_opencv_count() -> Callable[[np.ndarray], np.ndarray]:
    cv2 = _opencv()
    box_filter, border = cv2.boxFilter, cv2.BORDER_CONSTANT
    return lambda grid: box_filter(grid, -1, (3, 3), None, (-1, -1), False, border) - grid


def opencv_fills() -> dict[str, Callable[..., np.ndarray]]:
    """Dilate the mines, fill what is left, and dilate that. Each can reuse an `out` of bools."""
    cv2, square = _opencv(), np.ones((3, 3), np.uint8)
    mask_only = 8 | cv2.FLOODFILL_MASK_ONLY | cv2.FLOODFILL_FIXED_RANGE | 1 << 8
    scratch: dict[tuple[int, ...], np.ndarray] = {}  # so that with `out` nothing is allocated

    def near_mines(grid: np.ndarray, out: np.ndarray | None) -> np.ndarray:
        if out is None:
            return cv2.dilate(grid, square)
        scratch[grid.shape] = cv2.dilate(grid, square, scratch.get(grid.shape))
        return scratch[grid.shape]

    def in_place(grid: np.ndarray, row: int, col: int, out: np.ndarray | None = None) -> np.ndarray:
        near_mine = near_mines(grid, out)
        cv2.floodFill(near_mine, None, (col, row), 2, flags=8)
        if out is None:
            return cv2.dilate(near_mine, square) == 2
        return np.equal(cv2.dilate(near_mine, square, out.view(np.uint8)), 2, out=out)

    def masked(grid: np.ndarray, row: int, col: int, out: np.ndarray | None = None) -> np.ndarray:
        mask = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), np.uint8)
        cv2.floodFill(near_mines(grid, out), mask, (col, row), 1, flags=mask_only)
        target = None if out is None else out.view(np.uint8)
        return cv2.dilate(mask[1:-1, 1:-1], square, target).view(np.bool_)

    return dict(zip(FILLS, (in_place, masked), strict=True))


def _opencv() -> ModuleType:
    import cv2

    cv2.setNumThreads(1)
    return cv2
