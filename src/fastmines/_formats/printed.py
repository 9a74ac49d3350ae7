"""What a program prints for an array, a tensor, a list or each of its rows, and source code."""

import re

from . import json, topologies
from .symbols import LEFT_OUT, Notation, Table
from .text.lines import has_words

# Before the brackets may stand "field = ", and a call that keeps the cells as they lie.
_NAME, _CALL = r"\s*+(?:[\w :\[\]]++= *+)?", r"[\w.]*?(?i:array|tensor|matrix)\(\s*+"
_OPENS = re.compile(rf"{_NAME}(?:\{{|{_CALL}|\[(?![^\[\]]*+\] *+\w))")  # "[2024] try" is a title.
_ARGUMENTS = r"\s*+(?:,(?:[^()\[\]]|\([\d, ]*+\))*+)?\)"
_WHOLE = re.compile(rf"{_NAME}(?:{_CALL}(\[.*\]){_ARGUMENTS}|(\[.*\]))[;>]?\s*+", re.DOTALL)
_ROW = re.compile(r"\[([^\[\]]*+)\]")
_BETWEEN_ROWS = re.compile(r"[\s,\[\]]*+")
_BETWEEN_GRIDS = re.compile(r"\]|\n *+\n")
_CELL = re.compile(r"'[^']*+'|\S++")


def in_brackets(lines: list[str], notation: Notation) -> str:
    """Return the part in brackets, if all else is prose. Its lines keep their numbers."""

    def is_code(line: str) -> bool:
        is_sentence = line[:1].isalpha() and line.rstrip()[-1] in ".!?:"
        if re.search(r"[\[\]{}]|^\s*+(?:dtype=|shape=|[\w.]++\($)", line) and not is_sentence:
            return True
        return bool(line.strip()) and not line.startswith("#") and not has_words(line, notation)

    start = next((k for k, line in enumerate(lines) if is_code(line)), 0)
    last = next((k for k in range(len(lines) - 1, start, -1) if is_code(lines[k])), start)
    return "\n" * start + "\n".join(lines[start : last + 1]) if _OPENS.match(lines[start]) else ""


def read(text: str, notation: Notation) -> list[Table] | None:
    """Return None if the text is not rows in square brackets. NumPy may wrap a long row."""
    if stated := re.search(r"\btopology=(?:'(\w++)')?", text):  # as `TopologyArray` prints it
        notation = topologies.agree(notation, topologies.from_name(stated[1] or "custom"))
    if not (whole := _WHOLE.fullmatch(text)) or text.count("[") != text.count("]"):
        return None
    if "..." in text:
        raise ValueError(LEFT_OUT)
    # "[[0 1] [1 0]]" has the rows "0 1" and "1 0", and around them the gaps "[", " " and "]".
    pieces = _ROW.split(whole[1] or whole[2])
    gaps, rows, is_nested = pieces[::2], pieces[1::2], bool(pieces[0])
    if not all(map(_BETWEEN_ROWS.fullmatch, gaps)):
        return None
    # A single list may be a board that was flattened, and "[0][1]" is no two rows.
    if not is_nested and (len(rows) == 1 or not all(gap.strip(" \t") for gap in gaps[1:-1])):
        quote = text.strip().partition("\n")[0][:60]
        raise ValueError(f"{quote!r}: each row must be a list of cells, on a line of its own")
    grids: list[list[list[str]]] = []
    for gap, row in zip(gaps, rows, strict=False):
        if not grids or _BETWEEN_GRIDS.search(gap):
            grids.append([])
        cells = row.rstrip().removesuffix(",").split(",") if "," in row else _CELL.findall(row)
        grids[-1].append([cell.strip().strip("'\"") for cell in cells])
    # Blank lines alone part grids only if those have equally many rows, and several.
    if len(grids) > 1 and not is_nested and (len({*map(len, grids)}) > 1 or len(grids[0]) == 1):
        raise ValueError("a blank line may stand within a grid, or between two: remove it")
    return [Table(json.read_rows("rows", g, notation), None, notation.topology) for g in grids]
