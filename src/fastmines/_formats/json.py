"""Grids and views in JSON: a list of rows, bare or in an object. Several may follow each other."""

import json
import re
from collections import Counter
from itertools import accumulate
from typing import Any

import numpy as np

from .._support.checks import brief_repr
from .._support.topology import topology_from_json
from . import link, plain, topologies
from .symbols import Cells, Notation, Table

FIELD = "mineBoard"
_BOARDS = ("board", "grid")  # what people call the field with the cells, of a grid or a view
_BESIDE = {FIELD: (topologies.FIELD,), "link": ()}  # These two allow no more than we write.
# The fields that may stand beside the others, and which of (rows, cols, mines) each one gives.
_NUMBERS = {"rows": 0, "height": 0, "cols": 1, "columns": 1, "width": 1}
_NUMBERS |= dict.fromkeys(["mines", "num_mines", "total_mines", "mine_count"], 2)
_ANSWERS = ("solution", "logic", "steps", "seed", "index")  # what a position skips of a puzzle
_WORDS = {"None": "null", "True": "true", "False": "false", "nan": "NaN"}
_SPACED = re.compile(r"\S(?: \S)++")
_MAX_DEPTH = 64
_NOT_SPACE = re.compile(r"\S")
_NOT_BRACKET = re.compile(r'"(?>[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


class BadSyntaxError(ValueError):
    """The text is not JSON at all."""


def read(text: str, notation: Notation, strict: bool) -> list[Table]:
    """Read each value. With `strict`, cells must be the numbers 0 and 1."""
    # The parser recurses, and a thread's stack can end before Python's limit does.
    brackets = _NOT_BRACKET.sub("", text) if text.count("[") + text.count("{") > _MAX_DEPTH else ""
    if max(accumulate(1 if each in "[{" else -1 for each in brackets), default=0) > _MAX_DEPTH:
        raise ValueError(f"nested more than {_MAX_DEPTH} deep, where a grid is a list of rows")
    tables: list[Table] = []
    start = len(text) - len(text.lstrip())
    while start < len(text) or not tables:
        try:
            value, end = _DECODER.raw_decode(text, start)
            tables.append(_table(value, notation, strict))
        except json.JSONDecodeError as error:
            fault = error.msg if text[error.pos :].strip() else "it ends too soon"
            place = f"line {error.lineno}, column {error.colno}"
            raise BadSyntaxError(f"{place}: bad JSON: {fault}") from None
        except ValueError as error:
            line = text.count("\n", 0, start) + 1
            raise ValueError(f"line {line}: {error}" if tables else str(error)) from None
        start = found.start() if (found := _NOT_SPACE.search(text, end)) else len(text)
    return tables


def encode(document: object) -> str:
    """Write compact JSON on one line, with arrays as nested lists."""
    return json.dumps(document, separators=(",", ": "), default=lambda array: array.tolist())


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the field {brief_repr(name)} appears twice")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_fields)


def _table(value: Any, notation: Notation, strict: bool) -> Table:
    if not isinstance(value, dict):
        return Table(read_rows("view" if notation.is_view else "grid", value, notation, strict))
    names = ("view", *_BOARDS) if notation.is_view else (FIELD, "link", *_BOARDS * (not strict))
    name = next((name for name in names if name in value), None)
    if name is None:
        hint = '. A list of rows loads too, as from pandas\' to_json(orient="values")'
        hint = ", which is for `load_position`" if "view" in value else hint
        raise ValueError(f"the field {names[0]!r} is missing; it has {brief_repr([*value])}{hint}")
    allowed = (name, *_BESIDE.get(name, (*_NUMBERS, topologies.FIELD)))
    skipped = _ANSWERS if notation.is_view else ()
    if extra := [field for field in value if field not in allowed and field not in skipped]:
        only = ", ".join(map(repr, allowed))
        raise ValueError(f"unexpected field {brief_repr(extra[0])}: give only {only}")
    if name in _BESIDE:
        notation.refuse_own("this JSON object")
    if name == "link":
        return Table(link.parse(str(value[name])))
    if topologies.FIELD in value:
        notation = topologies.agree(notation, topology_from_json(value[topologies.FIELD]))
    cells = read_rows(name, value[name], notation, strict or name == FIELD)
    known = [*cells.shape, None if notation.is_view else int(np.count_nonzero(cells))]
    for field in (field for field in value if field in _NUMBERS and value[field] is not None):
        if not (number := re.fullmatch(r"(-?[0-9]{1,18})(?:\.0)?", str(value[field]))):
            raise ValueError(f"{field} must be an integer, got {_quote(value[field])}")
        if known[at := _NUMBERS[field]] not in (None, int(number[1])):
            raise ValueError(f"it gives {number[1]} for {field}, but has {known[at]}")
        known[at] = int(number[1])
    return Table(cells, known[2], notation.topology)


def read_rows(name: str, rows: Any, notation: Notation, strict: bool = False) -> Cells:
    """Read a list of rows. With `strict`, cells must be the numbers 0 and 1."""
    if not notation.own and (cells := plain.from_lists(rows, notation.is_view)) is not None:
        return cells
    rows = rows.splitlines() if isinstance(rows, str) and not strict else rows
    _check_list(name, rows, "rows")
    if not strict and all(isinstance(row, str) for row in rows):
        is_spaced = notation.is_view and all(map(_SPACED.fullmatch, rows))
        rows = list(map(str.split if is_spaced else notation.unpack, rows))
    for r, row in enumerate(rows):
        _check_list(f"{name}[{r}]", row, "cells")
        if len(row) != len(rows[0]):
            lengths = f"{name}[{r}] has length {len(row)}, and {name}[0] {len(rows[0])}"
            raise ValueError(f"{name} is ragged: {lengths}")
        for c, cell in enumerate(row if strict else ()):
            if type(cell) not in (int, float) or cell not in (0, 1):
                raise ValueError(f"{name}[{r}][{c}] must be the number 0 or 1, got {_quote(cell)}")
    spelled = ([c if type(c) is str else _WORDS.get(s := str(c), s) for c in r] for r in rows)
    codes = notation.encode(texts := np.array(list(spelled), object))
    return notation.interpret(codes, lambda r, c: (f"{name}[{r}][{c}]", texts[r, c]))


def _check_list(name: str, value: object, of: str) -> None:
    if not isinstance(value, list) or not value:
        fault = "not be empty" if value == [] else f"be a list of {of}, got {_quote(value)}"
        raise ValueError(f"{name} must {fault}")


def _quote(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 30 else f"{text[:27]}..."
