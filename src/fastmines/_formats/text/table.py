"""Step 4: rows to a rectangle of cells."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..files import blocks
from ..symbols import CellCodes, CellError, Notation
from .lines import NEWLINE, Lines, fields_of
from .scanner import ROW_END, Scanner

CSV = (",", ";", "\t")  # the separators between which a cell can be empty
_END, _BLANK = bytes([ROW_END]), bytes([ROW_END] * 2)


def separator_of(lines: Lines, notation: Notation) -> str:
    """Find what stands between the cells: a space means any white space, and "" nothing."""
    first = lines.first.lstrip(notation.padding)
    for symbol in filter(None, notation.own):
        first = first.replace(symbol, "0")
    for mark, separator in ((";", ";"), ("\t", "\t"), (",", ","), (" ", " ")):
        if mark in first and not (mark == "\t" and re.search(r",\s", first)):
            return separator
    sample = [each.first.lstrip(notation.padding) for each in (lines, lines.rest) if each]
    return " " if all(notation.code(line) is not None for line in sample) else ""


def width_of(lines: Lines, notation: Notation) -> int:
    """Count the fields of the first line, if it is not very long."""
    return len([*fields_of(lines.first.lstrip(notation.padding), separator_of(lines, notation))])


def read(lines: Lines, notation: Notation, batch: bool = False) -> NDArray[Any]:
    """Read lines that must all be rows. With `batch`, blank lines may part tables of one shape."""
    separator = separator_of(lines, notation)
    table = _rectangle(Scanner(lines, notation, separator).scan(), lines, separator, batch)
    try:
        return notation.interpret(table)
    except CellError as error:
        row, col = divmod(error.index, table.shape[-1])
        raise ValueError(f"line {lines.row(row).number}, cell {col + 1}: {error}") from None


def read_by_shape(lines: Lines, notation: Notation) -> list[tuple[NDArray[np.intp], NDArray[Any]]]:
    """Read tables with single blank lines between. For each shape, give their indices and batch."""
    cells = Scanner(lines, notation, separator_of(lines, notation)).scan() + _END
    lengths = np.diff(np.flatnonzero(np.frombuffer(cells, np.uint8) == ROW_END), prepend=-1) - 1
    blanks = np.flatnonzero(lengths == 0)
    heights, widths = np.diff(blanks, prepend=-1) - 1, lengths[blanks - 1]
    if not heights.all() or not np.array_equal(lengths[lengths > 0], widths.repeat(heights)):
        raise ValueError("ragged rows")

    def batch(indices: NDArray[np.intp], codes: bytearray) -> NDArray[Any]:
        shape = len(indices), int(heights[indices[0]]), int(widths[indices[0]])
        return notation.interpret(CellCodes(codes.translate(None, _END), shape))

    keys = heights * len(cells) + widths  # one for each shape, as no width reaches len(cells)
    order = keys.argsort(kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    if len(groups) == 1:
        return [(order, batch(order, cells))]
    tables = np.array(bytes(cells).split(_BLANK), object)
    return [(indices, batch(indices, bytearray().join(tables[indices]))) for indices in groups]


def stray_blank_line(number: int) -> ValueError:
    return ValueError(
        f"line {number}: a blank line among the rows may be a lost row, or the start of another "
        "grid; remove it, or begin each grid with a line `rows cols`"
    )


def _rectangle(cells: bytearray, lines: Lines, separator: str, batch: bool) -> CellCodes:
    """Check that the rows have one length, and find what the blank lines among them mean."""
    width, codes = cells.index(ROW_END), cells.translate(None, _END)
    if not width:
        raise ValueError(f"line {lines.number}, cell 1: it is empty")
    rows = len(codes) // width
    if _is_tiled(cells, 1, rows, width):
        return CellCodes(codes, (rows, width))
    height = (cells.find(_BLANK) + 1) // (width + 1)  # of the rows above the first blank line
    is_batch = batch and height > (1 if separator in CSV else 0) and not rows % height
    tables = rows // height if is_batch else 0
    if tables and _is_tiled(_limit_blank_lines(cells, 1) + _END, tables, height, width, gap=1):
        return CellCodes(codes, (tables, height, width))

    # A CSV's empty lines are skipped, as by pandas and NumPy. A line of separators is a row.
    skips = height and separator in CSV and not _has_empty_row(lines)
    if skips and _is_tiled(_limit_blank_lines(cells, 0), 1, rows, width):
        return CellCodes(codes, (rows, width))

    good = re.match(b"(?>[^%b]{%d}%b%b)*+" % (_END, width, _END, b"++" if skips else b""), cells)
    fault = good.end() if good else 0
    number, length = lines.number + cells.count(_END, 0, fault), cells.index(_END, fault) - fault
    if not length:
        raise stray_blank_line(number)
    raise ValueError(
        f"line {number}: ragged rows: it has length {length}, and line {lines.number} has {width}"
    )


def _is_tiled(cells: bytearray, tables: int, rows: int, width: int, gap: int = 0) -> bool:
    """Whether the rows end just where they would in so many tables, each with a gap below it."""
    if len(cells) != tables * (rows * (width + 1) + gap):
        return False
    each = np.frombuffer(cells, np.uint8).reshape(tables, -1)
    return bool((each[:, width :: width + 1] == ROW_END).all() and (each[:, -1] == ROW_END).all())


def _has_empty_row(lines: Lines) -> bool:
    """Look for a line of nothing but separators."""
    empty_row = re.compile(b"\n *+[,;\t][%b]*+\n" % lines.padding)
    for block in blocks(lines.text, lines.start, lines.end, NEWLINE):
        chars = np.frombuffer(block, np.uint8)
        is_padding = np.logical_or.reduce([chars == char for char in lines.padding])
        # The pattern is slow on short lines, so first see whether any line ends in padding.
        if (is_padding[:-1] & (chars[1:] == ord("\n"))).any() and empty_row.search(b"\n" + block):
            return True
    return False


def _limit_blank_lines(cells: bytearray, most: int) -> bytearray:
    """Shorten each run of blank lines to `most`."""
    dense = bytearray()
    for block in blocks(cells, 0, len(cells), re.compile(b"[^%b]" % _END)):
        codes = np.frombuffer(block, np.uint8)
        is_end = codes == ROW_END
        is_extra = is_end
        for _ in range(most + 1):
            is_extra = is_end & np.append(False, is_extra[:-1])
        dense += codes.compress(~is_extra).data
    return dense
