"""Writing cells as text by table lookup, with no Python step for each cell.

Every symbol is padded to one length in UTF-8, with a byte that UTF-8 never uses. Then byte ``k`` of
all the symbols is one `bytes.translate` of the cells, and the padding is deleted at the end.
"""

from collections.abc import Sequence
from functools import lru_cache

from .._support.cells import HOLE, MINE, View

_PADDING = b"\xff"
_VALUES = bytes(value % 256 for value in range(HOLE, MINE + 1))


def write_cells(
    cells: View,
    symbols: tuple[str, ...],
    separator: str,
    top: str = "",
    margins: Sequence[str] = (),
) -> str:
    """Write a line for each row, after its margin, and a blank line between the boards of a batch.

    `symbols` are those of the values from `HOLE` to `MINE`, and `top` goes above each board.
    """
    (rows, cols), values = cells.shape[-2:], cells.tobytes()
    tables, within_row, at_row_end = _tables(symbols, separator)
    text: bytearray = bytearray(within_row * (cols - 1) + at_row_end) * (len(values) // cols)
    for k, table in enumerate(tables):
        text[k :: len(within_row)] = values.translate(table)
    if margins or cells.ndim == 3:
        leads = list(map(_encode, margins or [""]))
        leads[0] = b"\n" + _encode(top) + leads[0]
        step = len(within_row) * cols * (1 if margins else rows)
        parts = [text[start : start + step] for start in range(0, len(text), step)]
        led = zip(leads * (len(parts) // len(leads)), parts, strict=True)
        text = bytearray().join([lead + part for lead, part in led])[1:]
    if _PADDING in text:
        text = text.translate(None, _PADDING)
    return text[:-1].decode("utf-8", "surrogatepass")


@lru_cache(maxsize=16)
def _tables(symbols: tuple[str, ...], separator: str) -> tuple[list[bytes], bytes, bytes]:
    """Return a table for each byte of a symbol, and a cell's room: within a row, and at its end."""
    encoded, gap = [_encode(symbol) for symbol in symbols], _encode(separator)
    length = max(map(len, encoded))
    columns = zip(*(symbol.ljust(length, _PADDING) for symbol in encoded), strict=True)
    within_row, at_row_end = (end.ljust(max(len(gap), 1), _PADDING) for end in (gap, b"\n"))
    tables = [bytes.maketrans(_VALUES, bytes(column)) for column in columns]
    return tables, bytes(length) + within_row, bytes(length) + at_row_end


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "surrogatepass")
