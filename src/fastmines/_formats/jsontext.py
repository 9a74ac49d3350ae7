"""JSON: a list of rows, bare or as ``{"mineBoard": [...]}``."""

import json
import re
from typing import Any

import numpy as np

from .._support.cells import Grid
from .._support.checks import brief_repr
from . import files

FIELD = "mineBoard"
MAX_BYTES = 2**26  # lower than for other files, since Python's lists take many times the text
_MAX_DEPTH = 16
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # +1 and -1, as int8


def parse(data: bytes) -> Grid:
    files.check_size(len(data), MAX_BYTES, "JSON")
    text = files.decode(data)
    _check_depth(text)
    try:
        document = json.loads(text, object_pairs_hook=_unique_fields)
    except json.JSONDecodeError as error:
        fault = "it ends too soon" if not text[error.pos :].strip() else error.msg
        raise ValueError(f"line {error.lineno}, column {error.colno}: bad JSON: {fault}") from None
    if not isinstance(document, dict):
        return _grid("grid", document)
    if FIELD not in document:
        found = f"; it has {brief_repr(list(document))}" if document else ""
        hint = ", and JSON must hold a grid of 0 and 1" if "board" in document else ""
        raise ValueError(f"the field {FIELD!r} is missing{found}{hint}")
    rows = document.pop(FIELD)
    if document:
        raise ValueError(
            f"unexpected field {brief_repr(next(iter(document)))}: give only {FIELD!r}"
        )
    return _grid(FIELD, rows)


def dump(grid: Grid) -> bytes:
    files.check_size(2 * grid.size, MAX_BYTES, "JSON")  # before the lists are made
    data = f"{encode({FIELD: grid})}\n".encode()
    files.check_size(len(data), MAX_BYTES, "JSON")
    return data


def encode(document: object) -> str:
    """Write compact JSON on one line, with arrays as nested lists."""
    return json.dumps(document, separators=(",", ": "), default=lambda array: array.tolist())


def _check_depth(text: str) -> None:
    """The parser recurses, so refuse deep nesting before it starts."""
    steps = _STRING.sub("", text).encode().translate(_STEPS, _NOT_BRACKETS)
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


def _grid(name: str, rows: Any) -> Grid:
    _check_list(name, rows, "rows")
    for r, row in enumerate(rows):
        _check_list(f"{name}[{r}]", row, "cells")
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name} is ragged: {name}[{r}] has length {len(row)}, and {name}[0] {len(rows[0])}"
            )
        if not (set(map(type, row)) <= {int, float} and set(row) <= {0, 1}):
            c = next(c for c, cell in enumerate(row) if type(cell) is bool or cell not in (0, 1))
            raise ValueError(f"{name}[{r}][{c}] must be the number 0 or 1, got {_quote(row[c])}")
    return np.array(rows, np.uint8)


def _check_list(name: str, value: object, of: str) -> None:
    if not isinstance(value, list):
        raise ValueError(f"{name} must be a list of {of}, got {_quote(value)}")
    if not value:
        raise ValueError(f"{name} must not be empty")


def _quote(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 30 else f"{text[:27]}..."
