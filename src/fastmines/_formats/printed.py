"""What Python prints for an array, a tensor, a list or each of its rows."""

import re
from dataclasses import replace

import numpy as np

from . import topologies
from .symbols import LEFT_OUT, Notation, Table

_WHOLE = re.compile(
    r"\s*+(?:(?:array|tensor|TopologyArray)\((\[.*\])[^\[\]()]*+\)|(\[.*\]))\s*+", re.DOTALL
)
_ROW = re.compile(r"\[([^\[\]]*+)\]")
_BETWEEN_ROWS = re.compile(r"[\s,\[\]]*+")
_BETWEEN_GRIDS = re.compile(r"\]|\n *+\n")
_CELL = re.compile(r"'[^']*+'|\S++")


def read(text: str, notation: Notation) -> list[Table] | None:
    """Return None if the text is not rows in square brackets. NumPy may wrap a long row."""
    if stated := topologies.from_repr(text):
        topology = topologies.agree(notation.topology, stated, notation.is_view)
        notation = replace(notation, topology=topology)
    whole = _WHOLE.fullmatch(text)
    if not whole or text.count("[") != text.count("]"):
        return None
    # "[[0 1] [1 0]]" has the rows "0 1" and "1 0", and around them the gaps "[", " " and "]".
    pieces = _ROW.split(whole[1] or whole[2])
    gaps, rows = pieces[::2], pieces[1::2]
    is_nested = bool(gaps[0])
    if "..." in text:
        raise ValueError(LEFT_OUT)
    if len(rows) == 1 and not is_nested:  # A single list may be a board that was flattened.
        line = text.count("\n", 0, text.index("[")) + 1
        raise ValueError(f"line {line}: in brackets, each row must be a list of cells of its own")
    if not all(map(_BETWEEN_ROWS.fullmatch, gaps)):
        return None
    grids: list[list[list[str]]] = []
    for gap, row in zip(gaps, rows, strict=False):
        if not grids or _BETWEEN_GRIDS.search(gap):
            grids.append([])
        cells = row.split(",") if "," in row else _CELL.findall(row)
        grids[-1].append([cell.strip().strip("'\"") for cell in cells])
    # Rule 5: blank lines alone part grids only if those have equally many rows, and several.
    are_alike = len(set(map(len, grids))) == 1 and len(grids[0]) > 1
    if len(grids) > 1 and not (is_nested or are_alike):
        raise ValueError("a blank line may stand within a grid, or between two: remove it")
    return [_table(grid, notation) for grid in grids]


def _table(rows: list[list[str]], notation: Notation) -> Table:
    for r, row in enumerate(rows, 1):
        if not row or len(row) != len(rows[0]):
            raise ValueError(f"row {r} is ragged or empty: it has length {len(row)}")
    codes = notation.encode(np.array(rows, object))
    cells = notation.interpret(codes, lambda r, c: (f"row {r + 1}, cell {c + 1}", rows[r][c]))
    return Table(cells, topology=notation.topology)
