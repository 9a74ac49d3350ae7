"""The text that we write, read as one array, so that it loads at sizes that other text may not."""

import re

import numpy as np

from .symbols import UNKNOWN, Notation, Table

_SIZE = re.compile(rb"([0-9]{1,10})x([0-9]{1,10})x([0-9]{1,10})\n")
_NEWLINE = ord("\n")


def read(data: bytes, notation: Notation) -> Table | None:
    """Read what `save`, `save_position` or `fastmines generate` writes, and else return None."""
    size = _SIZE.match(data)
    if notation.own or bool(size) != notation.is_view:
        return None
    data = data[size.end() if size else 0 :].replace(b"\r\n", b"\n").rstrip(b"\n") + b"\n\n"
    separator = data[1] if data[1:2] in b" ,\t" and not size else None
    # Each grid now ends in a blank line, so the bytes reshape to grids, rows and characters.
    line, length = data.index(b"\n") + 1, data.index(b"\n\n") + 2
    if len(data) % length or (length - 1) % line or line == 1 or (separator and line % 2):
        return None
    grids = np.frombuffer(data, np.uint8).reshape(-1, length)
    rows = grids[:, :-1].reshape(len(grids), -1, line)
    if (grids[:, -1] != _NEWLINE).any() or (rows[..., -1] != _NEWLINE).any():
        return None
    if separator and (rows[..., 1:-1:2] != separator).any():
        return None
    # Packed digits are left out, as "1.0" is more likely one cell than three.
    symbols = b"012345678HF" if size else b"0123456789" if separator else b".*"
    symbols += b"0123456789" if line == 2 and not size else b""
    table = bytes(notation.code(chr(k)) % 256 if k in symbols else UNKNOWN for k in range(256))
    chars = rows[..., : -1 : 2 if separator else 1]
    codes = np.frombuffer(bytearray(chars.tobytes()).translate(table), np.int8).reshape(chars.shape)
    del data, grids, rows, chars  # This lowers the peak of memory by the size of the file.
    try:
        cells = notation.interpret(codes)
    except ValueError:
        return None
    if size:
        cols, height, mines = map(int, size.groups())
        return Table(cells[0], mines) if cells.shape == (1, height, cols) else None
    if len(cells) == 1:
        return Table(cells[0])
    # `generate` puts spaces or nothing between cells, and equally many mines in each grid.
    is_generated = separator in (None, ord(" ")) and not np.ptp(cells.sum((1, 2), np.uint32))
    return Table(cells) if is_generated else None
