"""Mine grids and numbered boards as text or CSV."""

import numpy as np

from .._engine.grid import make_board
from .._support.cells import MINE, Grid
from . import files
from .headings import drop_titles, read_below_header
from .rows import Line, Symbols, read_cells, split_lines

_DOT = 16  # a zero, but one that claims nothing about its neighbours unless digits stand by
_SYMBOLS = Symbols(
    {str(digit): digit for digit in range(10)} | {".": _DOT, "*": MINE, "FALSE": 0, "TRUE": 1},
    expected=". or *, 0 or 1, TRUE or FALSE, or a board's number",
)


def parse(data: bytes) -> Grid:
    return read_below_header(drop_titles(split_lines(files.decode(data)), _SYMBOLS), _grid)


def dump(grid: Grid, separator: str) -> bytes:
    files.check_size(2 * grid.size, files.MAX_BYTES)
    text = np.full((len(grid), 2 * grid.shape[1]), ord(separator), np.uint8)
    text[:, ::2] = grid + ord("0")
    text[:, -1] = ord("\n")
    return text.tobytes()


def _grid(lines: list[Line]) -> Grid:
    cells = read_cells(lines, _SYMBOLS).view(np.uint8)
    has_digits = cells.min() < MINE
    cells &= _DOT - 1
    if cells.max() <= 1:
        return cells
    grid: Grid = (cells == MINE).view(np.uint8)
    if has_digits:
        board = make_board(grid)
        if not np.array_equal(board, cells):
            # With no mine at all, the first number above 1 is a slip in a grid of 0 and 1.
            wrong = board != cells if grid.any() else cells > 1
            row, col = divmod(int(wrong.argmax()), cells.shape[1])
            raise ValueError(
                f"line {lines[row].number}, cell {col + 1}: {cells[row, col]} does not fit: "
                f"a grid holds only 0 and 1, and as a numbered board, with 9 or * at the mines, "
                f"this would have {board[row, col]} here"
            )
    return grid
