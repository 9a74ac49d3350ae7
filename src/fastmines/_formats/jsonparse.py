"""JSON text to Python values. Several values may follow each other, as in JSON Lines."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from .._support.checks import brief_repr
from . import files
from .symbols import CellCodes

T = TypeVar("T")

_MAX_DEPTH = 16
_SMALL = 2**12  # bytes, below which the parser is faster than NumPy
_SPACE = re.compile(r"[ \t\n\r]*+")
_COMMA = re.compile(b",")
_STRING = re.compile(rb'"(?>[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1, as int8
# The cells that `_plain_rows` knows, by their byte. The longer ones get bytes that UTF-8 never has.
_LONG = {"-1": 0xF8, "-2": 0xF9, "0.0": 0xFA, "1.0": 0xFB, "true": 0xFC, "false": 0xFD}
PLAIN = {byte: json.loads(cell) for cell, byte in _LONG.items()} | dict(enumerate(range(10), 0x30))
# A grid's last bracket is replaced by a comma and this byte, so that every row ends in "],".
_GRID_END = b"\xff"
_TO_ZEROS = bytes.maketrans(bytes(PLAIN), b"0" * len(PLAIN))


def read_each(data: bytes, read: Callable[[Any], T]) -> list[T]:
    """Parse each value in turn, and return what `read` makes of them."""
    files.check_size(len(data), files.MAX_JSON_BYTES, "JSON")
    encoded = b"".join(map(str.encode, files.decode(data)))
    if len(encoded) > _SMALL and (plain := _plain_document(encoded)):
        document, is_batch = plain
        try:
            return [read(document)]
        except ValueError:
            if not is_batch:  # in a batch, it takes the parser to find the line
                raise
    _check_depth(encoded)
    text, decoder = encoded.decode(), json.JSONDecoder(object_pairs_hook=_unique_fields)
    results: list[T] = []
    start = _skip_space(text, 0)
    while start < len(text) or not results:
        try:
            value, end = decoder.raw_decode(text, start)
            results.append(read(value))
        except json.JSONDecodeError as error:
            fault = "it ends too soon" if not text[error.pos :].strip() else error.msg
            place = f"line {error.lineno}, column {error.colno}"
            raise ValueError(f"{place}: bad JSON: {fault}") from None
        except ValueError as error:
            line = text.count("\n", 0, start) + 1
            raise ValueError(f"line {line}: {error}" if results else str(error)) from None
        start = _skip_space(text, end)
    return results


def _skip_space(text: str, start: int) -> int:
    found = _SPACE.match(text, start)
    return found.end() if found else start


def _check_depth(text: bytes) -> None:
    """The parser recurses, so refuse deep nesting before it starts."""
    steps = _STRING.sub(b"", text).translate(_STEPS, _NOT_BRACKETS)
    # An int8 sum passes the limit before it can wrap, unless the text has closed too many.
    if np.frombuffer(steps, np.int8).cumsum(dtype=np.int8).max(initial=0) > _MAX_DEPTH:
        raise ValueError(f"nested more than {_MAX_DEPTH} deep, where a grid is a list of rows")


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the field {brief_repr(name)} appears twice")
        fields[name] = value
    return fields


def _plain_document(text: bytes) -> tuple[Any, bool] | None:
    """Read a document whose only list is of plain rows. Those become `CellCodes`, and no lists.

    Several documents that differ only in their cells become one, which holds a batch. The second
    result says if that is so.
    """
    start, end = text.find(b"["), text.rfind(b"]") + 1
    if not 0 <= start < end or start + len(text) - end > _SMALL:
        return None
    before, after = text[:start], text[end:]
    frame = before + b"[]" + after
    try:
        _check_depth(frame)
        document = json.loads(frame.decode(), object_pairs_hook=_unique_fields)
    except ValueError:
        return None
    gap = rb"\]%b[ \t\n\r]*+%b\[" % (re.escape(after.rstrip()), re.escape(before.lstrip()))
    if first_gap := re.compile(gap).search(text, start, end):
        text = text.replace(first_gap[0], b",%b[" % _GRID_END)
    if not (rows := _plain_rows(_packed(text, start, len(text) - len(after)))):
        return None
    is_batch = len(rows.shape) == 3
    if isinstance(document, dict) and [] in document.values():
        return {name: rows if value == [] else value for name, value in document.items()}, is_batch
    return (rows, is_batch) if document == [] else None


def _packed(text: bytes, start: int, end: int) -> bytearray:
    """Return a span of lists with a byte for each cell, no spaces, and `_GRID_END` at its end."""
    packed = bytearray()
    for block in files.blocks(text, start, end, _COMMA):
        for cell, byte in _LONG.items():
            if all(letter in block for letter in cell.encode()):  # much faster than a search
                block = block.replace(cell.encode(), bytes([byte]))
        packed += block.translate(None, b" \t\n\r")
    packed[-1:] = b"," + _GRID_END
    return packed


def _plain_rows(packed: bytearray) -> CellCodes | None:
    """Every grid must be a "[", equally many rows of the form "[0,0,0],", and `_GRID_END`."""
    form, size = packed.translate(_TO_ZEROS), packed.index(_GRID_END) + 1
    cols = form.find(b"]") // 2
    row = b"[" + b"0," * (cols - 1) + b"0],"
    rows = form.count(row, 0, size)
    # The text equals itself shifted by one grid only if all the grids have one form.
    is_periodic = form.startswith(memoryview(form)[size:])
    if not (rows and is_periodic and 2 + rows * len(row) == size and form.startswith(b"[[")):
        return None
    del form  # to keep the peak of memory low
    count = len(packed) // size
    shape = (count, rows, cols) if count > 1 else (rows, cols)
    return CellCodes(packed.translate(None, b"[]," + _GRID_END), shape)
