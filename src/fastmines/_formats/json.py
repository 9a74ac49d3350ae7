"""Grids and views in JSON: a list of rows, bare or in an object. Several may follow each other."""

import json
import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._support.checks import brief_repr
from . import link, puzzles, topologies
from .symbols import UNKNOWN, Notation, Table

FIELD = "mineBoard"
# The fields that can hold an object's cells, and the others that may stand beside each.
_FIELDS = {
    FIELD: (topologies.FIELD,),
    "board": (topologies.FIELD,),
    "link": (),
    "view": ("mines", topologies.FIELD),
}
_MAX_DEPTH = 16
_SPACE = re.compile(r"\s*+")
_NOT_BRACKET = re.compile(r'"(?>[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)


class BadSyntaxError(ValueError):
    """The text is not JSON at all."""


def read(text: str, notation: Notation, strict: bool) -> list[Table]:
    """Read each value. With `strict`, cells must be the numbers 0 and 1."""
    # The parser recurses, and a thread's stack can end before Python's limit does.
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in _NOT_BRACKET.sub("", text))
    if max(depths, default=0) > _MAX_DEPTH:
        raise ValueError(f"nested more than {_MAX_DEPTH} deep, where a grid is a list of rows")
    decoder = json.JSONDecoder(object_pairs_hook=_unique_fields)
    tables: list[Table] = []
    start = _skip_space(text, 0)
    while start < len(text) or not tables:
        try:
            value, end = decoder.raw_decode(text, start)
            tables.append(_table(value, notation, strict))
        except json.JSONDecodeError as error:
            fault = error.msg if text[error.pos :].strip() else "it ends too soon"
            place = f"line {error.lineno}, column {error.colno}"
            raise BadSyntaxError(f"{place}: bad JSON: {fault}") from None
        except ValueError as error:
            line = text.count("\n", 0, start) + 1
            raise ValueError(f"line {line}: {error}" if tables else str(error)) from None
        start = _skip_space(text, end)
    return tables


def encode(document: object) -> str:
    """Write compact JSON on one line, with arrays as nested lists."""
    return json.dumps(document, separators=(",", ": "), default=lambda array: array.tolist())


def _skip_space(text: str, start: int) -> int:
    return found.end() if (found := _SPACE.match(text, start)) else start


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(fields := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"the field {brief_repr(name)} appears twice")
    return fields


def _table(value: Any, notation: Notation, strict: bool) -> Table:
    if not isinstance(value, dict):
        return Table(_cells("view" if notation.is_view else "grid", value, notation, strict))
    names = ["view"] if notation.is_view else [FIELD, "link"] + ([] if strict else ["board"])
    name = next((name for name in names if name in value), None)
    if name is None:
        hint = '. A list of rows loads too, as from pandas\' to_json(orient="values")'
        hint = ", which is for `load_position`" if "view" in value else hint
        raise ValueError(f"the field {names[0]!r} is missing; it has {brief_repr([*value])}{hint}")
    allowed = (name, *_FIELDS[name])
    skipped = puzzles.ANSWER_FIELDS if notation.is_view else ()
    if extra := [field for field in value if field not in allowed + skipped]:
        only = " and ".join(map(repr, allowed))
        raise ValueError(f"unexpected field {brief_repr(extra[0])}: give only {only}")
    if name in (FIELD, "link"):
        notation.refuse_own("this JSON object")
    if name == "link":
        return Table(link.parse(str(value[name])))
    if (mines := value.get("mines")) is not None and type(mines) is not int:
        raise ValueError(f"mines must be an integer, got {_quote(mines)}")
    if topologies.FIELD in value:
        stated = topologies.from_json(value[topologies.FIELD])
        notation = replace(
            notation, topology=topologies.agree(notation.topology, stated, notation.is_view)
        )
    return Table(
        _cells(name, value[name], notation, strict or name == FIELD), mines, notation.topology
    )


def _cells(name: str, rows: Any, notation: Notation, strict: bool) -> NDArray[Any]:
    _check_list(name, rows, "rows")
    if not strict and all(isinstance(row, str) for row in rows):
        rows = list(map(notation.unpack, rows))
    for r, row in enumerate(rows):
        _check_list(f"{name}[{r}]", row, "cells")
        if len(row) != len(rows[0]):
            raise ValueError(
                f"{name} is ragged: {name}[{r}] has length {len(row)}, and {name}[0] {len(rows[0])}"
            )

    def spell(cell: object) -> str:
        return cell if isinstance(cell, str) else json.dumps(cell)

    def code(cell: Any) -> int:
        if strict:
            return int(cell) if type(cell) in (int, float) and cell in (0, 1) else UNKNOWN
        return notation.code(spell(cell))

    # A list cannot be cached, and the type is part of the key because True is equal to 1.
    is_flat = {list, dict}.isdisjoint(map(type, chain.from_iterable(rows)))
    look_up = lru_cache(maxsize=256, typed=True)(code) if is_flat else code
    codes = np.fromiter(map(look_up, chain.from_iterable(rows)), np.int8).reshape(len(rows), -1)
    if strict and UNKNOWN in codes:
        r, c = divmod(int(codes.argmax()), codes.shape[1])
        raise ValueError(f"{name}[{r}][{c}] must be the number 0 or 1, got {_quote(rows[r][c])}")
    return notation.interpret(codes, lambda r, c: (f"{name}[{r}][{c}]", spell(rows[r][c])))


def _check_list(name: str, value: object, of: str) -> None:
    if not isinstance(value, list):
        raise ValueError(f"{name} must be a list of {of}, got {_quote(value)}")
    if not value:
        raise ValueError(f"{name} must not be empty")


def _quote(value: object) -> str:
    text = json.dumps(value)
    return text if len(text) <= 30 else f"{text[:27]}..."
