"""A fast path for the text that fastmines writes, whose rows can be read as one array of bytes.

It loads at sizes that other text may not. Anything else, and any fault, is left to `text`.
"""

import re

import numpy as np
from numpy.typing import NDArray

from .symbols import UNKNOWN, Notation, Table, attempt

_MINE_HEADER = re.compile(rb"([0-9]{1,10})x([0-9]{1,10})x([0-9]{1,10})\n")
_NEWLINE = ord("\n")


def read(data: bytes, notation: Notation) -> Table | None:
    """Read what `save`, `save_position` or `fastmines generate` writes, and else return None."""
    header = _MINE_HEADER.match(data)
    if notation.own or bool(header) != notation.is_view:
        return None
    data = data[header.end() if header else 0 :]
    separator = data[1:2] if data[1:2] in (b" ", b",", b"\t") and not header else b""
    if (chars := _characters(data, separator)) is None:
        return None
    if header:
        symbols = b"012345678HF"
    else:  # Packed digits are left out, as `generate` never prints them.
        symbols = b"0123456789" if separator else b".*0123456789" if chars.shape[2] == 1 else b".*"
    code_of = bytes(notation.code(chr(k)) % 256 if k in symbols else UNKNOWN for k in range(256))
    codes = np.frombuffer(bytearray(chars.data).translate(code_of), np.int8).reshape(chars.shape)
    del data, chars  # This lowers the peak of memory by the size of the file.
    if (cells := attempt(notation.interpret, codes)) is None:
        return None
    if header:
        cols, rows, mines = map(int, header.groups())
        return Table(cells[0], mines) if cells.shape == (1, rows, cols) else None
    if len(cells) == 1:
        return Table(cells[0])
    # `generate` puts spaces or nothing between cells, and equally many mines in each grid.
    is_generated = separator in (b"", b" ") and not np.ptp(cells.sum((1, 2), np.uint32))
    return Table(cells) if is_generated else None


def _characters(data: bytes, separator: bytes) -> NDArray[np.uint8] | None:
    """Return each cell's byte by grid, row and column, or None if the text is not so regular."""
    # Once the last grid ends in a blank line too, all grids take equally many bytes.
    data = data.replace(b"\r\n", b"\n").rstrip(b"\n") + b"\n\n"
    row_size, grid_size = data.index(b"\n") + 1, data.index(b"\n\n") + 2
    if row_size == 1 or len(data) % grid_size or (grid_size - 1) % row_size:
        return None
    grids = np.frombuffer(data, np.uint8).reshape(-1, grid_size)
    rows = grids[:, :-1].reshape(len(grids), -1, row_size)
    if (grids[:, -1] != _NEWLINE).any() or (rows[..., -1] != _NEWLINE).any():
        return None
    if separator and (row_size % 2 or (rows[..., 1:-1:2] != ord(separator)).any()):
        return None
    return rows[..., : -1 : 2 if separator else 1].copy()
