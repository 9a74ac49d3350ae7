"""Grids and views in JSON: a list of rows, bare or in a field of an object."""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.cells import Grid
from .._support.checks import brief_repr
from . import files
from .jsonparse import PLAIN
from .symbols import UNKNOWN, CellCodes, CellError, Notation

FIELD = "mineBoard"


def only_field(document: dict[str, Any], name: str, *others: str) -> Any:
    """Return a field of an object that may have no more than these."""
    if name not in document:
        found = f"; it has {brief_repr(list(document))}" if document else ""
        hint = ", and JSON must hold a grid of 0 and 1" if "board" in document else ""
        raise ValueError(f"the field {name!r} is missing{found}{hint}")
    if extra := [field for field in document if field not in (name, *others)]:
        allowed = " and ".join(map(repr, (name, *others)))
        raise ValueError(f"unexpected field {brief_repr(extra[0])}: give only {allowed}")
    return document[name]


def strict_grid(name: str, rows: Any) -> Grid:
    """Read rows whose cells must be the numbers 0 and 1."""

    def code(cell: object) -> int | None:
        return int(cell == 1) if type(cell) in (int, float) and cell in (0, 1) else None

    codes, shape = _table(name, rows, code, " must be the number 0 or 1, got {}".format)
    return np.frombuffer(codes, np.uint8).reshape(shape)


def cells(name: str, rows: Any, notation: Notation) -> NDArray[Any]:
    """Read rows whose cells are symbols of a notation. A row may be a string of them."""

    def code(cell: object) -> int | None:
        whole = int(cell) if isinstance(cell, float) and cell.is_integer() else cell
        return notation.code(whole if isinstance(whole, str) else json.dumps(whole))

    def fault(cell: str) -> str:
        return ": " + notation.unknown(cell.strip('"'))

    if isinstance(rows, list) and set(map(type, rows)) == {str}:
        table = _ascii_table(rows, notation) or _table(name, list(map(list, rows)), code, fault)
    else:
        table = _table(name, rows, code, fault)
    try:
        return notation.interpret(table)
    except CellError as error:
        row, col = divmod(error.index, table.shape[1])
        raise ValueError(f"{name}[{row}][{col}]: {error}") from None


def dump(document: dict[str, Any], size: int) -> bytes:
    """Write an object that holds an array of `size` cells."""
    files.check_size(2 * size, files.MAX_JSON_BYTES, "JSON")  # before the lists are made
    data = f"{encode(document)}\n".encode()
    files.check_size(len(data), files.MAX_JSON_BYTES, "JSON")
    return data


def encode(document: object) -> str:
    """Write compact JSON on one line, with arrays as nested lists."""
    return json.dumps(document, separators=(",", ": "), default=lambda array: array.tolist())


def quote(value: object) -> str:
    text = "a list of rows" if isinstance(value, CellCodes) else json.dumps(value, default=repr)
    return text if len(text) <= 30 else f"{text[:27]}..."


def _ascii_table(rows: list[str], notation: Notation) -> CellCodes | None:
    """Look up all the cells at once, if the rows are equally long and of known ASCII symbols."""
    codes = bytearray("".join(rows), "utf-8", "surrogatepass").translate(notation.byte_table)
    if not codes or UNKNOWN in codes or len(set(map(len, rows))) > 1:
        return None
    return CellCodes(codes, (len(rows), len(rows[0])))


def _table(
    name: str, rows: Any, code: Callable[[object], int | None], fault: Callable[[str], str]
) -> CellCodes:
    """Check the shape of the rows, and find the code of each cell."""
    if isinstance(rows, CellCodes):
        known = (code(PLAIN[byte]) if byte in PLAIN else None for byte in range(256))
        codes = rows.codes.translate(bytes(UNKNOWN if each is None else each for each in known))
        shape = rows.shape
    else:
        shape, codes = _shape(name, rows), bytearray()
        # The type is part of the key, since True is equal to 1.
        code_of = lru_cache(maxsize=256, typed=True)(code)
        for row in rows:
            try:
                codes += bytes(map(code_of, row))  # type: ignore[arg-type]
            except TypeError:  # some cell has no code, or is a list or an object
                codes += bytes(UNKNOWN if code(cell) is None else 0 for cell in row)
                break
    if (index := codes.find(UNKNOWN)) >= 0:
        r, c = divmod(index, shape[1])
        cell = PLAIN[rows.codes[index]] if isinstance(rows, CellCodes) else rows[r][c]
        raise ValueError(f"{name}[{r}][{c}]{fault(quote(cell))}")
    return CellCodes(codes, shape)


def _shape(name: str, rows: Any) -> tuple[int, ...]:
    _check_list(name, rows, "rows")
    for r, row in enumerate(rows):
        _check_list(f"{name}[{r}]", row, "cells")
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name} is ragged: {name}[{r}] has length {len(row)}, and {name}[0] {len(rows[0])}"
            )
    return len(rows), len(rows[0])


def _check_list(name: str, value: object, of: str) -> None:
    if not isinstance(value, list):
        raise ValueError(f"{name} must be a list of {of}, got {quote(value)}")
    if not value:
        raise ValueError(f"{name} must not be empty")
