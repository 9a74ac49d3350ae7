"""Fast paths for what fastmines writes: rows that can be read as bytes, and lists of integers.

They load at sizes that other text may not. Anything else, and any fault, is left to the others.
"""

import re
import struct
from itertools import chain
from typing import Any

import numpy as np

from .symbols import GRID, Cells, Notation, Table, attempt

_START = re.compile(rb"(?:# (?:topology|grids|mines): .*+\n)*+(?:(\d{1,9})x(\d{1,9})x(\d{1,9})\n)?")
_GAPS, _CELL, _IN_VIEW = b" ,\t\n", b"\0", bytes(n % 256 for n in range(-3, 9))
_CODES = bytes.maketrans(b"0123456789*.-HF", bytes([*range(10), 9, GRID.code("."), 255, 255, 254]))
# These turn each symbol of a form into `_CELL`, which leaves only the layout of the text.
_VIEW, _MINE_FILE, _DIGITS, _STARS = (
    bytes.maketrans(symbols + _CELL, _CELL * len(symbols) + b"?")
    for symbols in (b"012345678-F", b"012345678HF", b"0123456789", b".*")
)


def read(data: bytes, notation: Notation) -> Table | None:
    """Read what `save`, `save_position`, `render` or `generate` writes, and else return None."""
    data = data.replace(b"\r\n", b"\n")
    start = _START.match(data)
    if notation.own or not start or (start[1] and not notation.is_view):
        return None
    # Once the last grid ends in a blank line too, all grids have the same layout.
    data = data[start.end() :].rstrip(b"\n") + b"\n\n"
    separator, row_size = data[1:2].strip(b"\n") * (data[1] in _GAPS), data.index(b"\n") + 1
    rows, cols = (data.index(b"\n\n") + 1) // row_size, row_size // 2 if separator else row_size - 1
    if notation.is_view:
        form = _MINE_FILE if start[1] else _VIEW
    else:  # Packed digits are left out, as `generate` never prints them.
        form = _DIGITS if separator or (cols == 1 and data[0] not in b".*") else _STARS
    layout = ((_CELL + separator) * (cols - 1) + _CELL + b"\n") * rows + b"\n"
    if data.translate(form) != layout * (len(data) // len(layout)):
        return None
    data = data.translate(_CODES, _GAPS)
    codes = np.ndarray((len(data) // (rows * cols), rows, cols), np.int8, bytearray(data))
    if start[1]:
        cols, rows, mines = map(int, start.groups())
        return Table(codes[0], mines) if codes.shape == (1, rows, cols) else None
    if notation.is_view:
        is_plain = len(codes) == 1 and separator and not _may_have_labels(data, cols)
        return Table(codes[0]) if is_plain else None
    if (cells := attempt(notation.interpret, codes)) is None:
        return None
    if len(cells) == 1:
        return Table(cells[0])
    # `generate` puts spaces or nothing between cells, and equally many mines in each grid.
    is_generated = separator in (b"", b" ") and not np.ptp(cells.sum((1, 2), np.uint32))
    return Table(cells) if is_generated else None


def _may_have_labels(codes: bytes, cols: int) -> bool:
    """Whether the first row could be a size, or past its corner an edge's numbers all differ."""
    for edge in (codes[1:cols], codes[1 - cols :], codes[cols::cols], codes[2 * cols - 1 :: cols]):
        if 0 < len(edge) <= 9 and len(set(edge)) == len(edge) and max(edge) < 9:
            return True
    return cols <= 3 and max(codes[:cols]) < 9


def from_lists(rows: Any, is_view: bool) -> Cells | None:
    """Read equally long lists of a view's integers, or of 0 and 1, and else return None."""
    if type(rows) is not list or {*map(type, rows)} != {list} or len({*map(len, rows)}) > 1:
        return None
    cells, allowed = list(chain.from_iterable(rows)), _IN_VIEW if is_view else b"\0\1"
    try:
        codes = bytearray(struct.pack(f"{len(cells)}b", *cells))
    except struct.error:
        return None
    if {*map(type, cells)} != {int} or codes.translate(None, allowed):
        return None
    return np.ndarray((len(rows), len(rows[0])), np.int8 if is_view else np.uint8, codes)
