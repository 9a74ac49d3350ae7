"""Rows of text to the codes of their cells, a block at a time and with no loop over lines.

For example:

    0, TRUE      a line
    0, t         `Spellings` has put an alias of one byte for each longer spelling
    0 SEP 1 END  `bytes.translate` has given each byte its code, and the spaces are gone
    0 1 END      NumPy has checked that one separator stands between each two cells
"""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..files import blocks
from ..symbols import UNKNOWN, Notation
from .lines import Lines, fields_of
from .spellings import Spellings

# Codes for what is no cell. As int8, they are above those of all cells. A stray is a comma or
# semicolon where that is not the separator: it may stand only before a row or after it.
_SEPARATOR, _STRAY, _MARGIN, ROW_END, _SPACE = range(UNKNOWN + 1, UNKNOWN + 6)
_MARKS = bytes([_SEPARATOR, _STRAY, _MARGIN])
# The last pair comes twice, as one pass of `replace` fills only every other cell of a run.
_AROUND_EMPTY = [(ROW_END, _SEPARATOR), (_SEPARATOR, ROW_END), *[(_SEPARATOR, _SEPARATOR)] * 2]


class Scanner:
    """Reads one table, whose separator is known."""

    def __init__(self, lines: Lines, notation: Notation, separator: str) -> None:
        self.lines, self.notation, self.separator = lines, notation, separator
        self.spellings = Spellings(notation, separator)
        code_of = dict.fromkeys(b" \t\x1a", _SPACE) | dict.fromkeys(b",;", _STRAY)
        code_of |= {ord(separator.strip() or "\t"): _SEPARATOR, ord("\n"): ROW_END}
        code_of |= notation.code_of_byte
        code_of |= {alias: code for code, alias in self.spellings.alias_of_code.items()}
        self.code_of_byte = bytearray([UNKNOWN]) * 256
        for byte, code in code_of.items():
            self.code_of_byte[byte] = code

    def scan(self) -> bytearray:
        """Return the code of each cell, and `ROW_END` at the end of each line."""
        cells, margin = bytearray(), None
        for codes in self._blocks():
            if margin is None:  # the empty columns before the first row, which all rows must have
                margin = codes[: -len(codes[1:].lstrip(_MARKS))]
            done = len(cells)
            cells += self._check_gaps(codes, margin)
            if (fault := cells.find(UNKNOWN, done)) >= 0:
                raise self._explain(cells, fault, len(margin) - 1)
        return cells

    def _blocks(self) -> Iterator[bytes]:
        """Yield the codes of each block, after one for the line end or the cell before it."""
        lines, own, spellings, before = self.lines, self.notation.own, self.spellings, ROW_END
        # A block ends with a line or a cell, and never within a symbol.
        cell_end = rb"\n|[^\s,;\x1a%b]" % re.escape("".join(spellings.long_symbols).encode())
        cell_end += rb"(?=\s|;|,(?!00))" if self.separator else b""
        for block in blocks(lines.text, lines.start, lines.end, re.compile(cell_end)):
            if self.separator not in ("", ",") and b"," in block:
                block = block.replace(b",00", b".00")  # a decimal comma
            codes = bytes([before]) + self._codes(spellings.replace_symbols(block))
            if "" in own:
                for left, right in _AROUND_EMPTY:
                    codes = codes.replace(bytes([left, right]), bytes([left, own[""], right]))
            yield codes
            before = ROW_END if block.endswith(b"\n") else 0

    def _codes(self, block: bytes) -> bytes:
        """Return a code for each cell, separator and line end."""
        if not self.spellings.are_many:
            codes = self._translate(self.spellings.replace_learnt(block))
            if not self.separator or UNKNOWN not in codes:
                return codes
        return self._translate(self.spellings.look_up(block, self.code_of_byte))

    def _translate(self, block: bytes) -> bytes:
        codes = np.frombuffer(bytearray(block.translate(self.code_of_byte)), np.int8)
        is_cell = codes <= UNKNOWN
        if self.separator:  # a field that is still longer than a byte is no cell
            codes[:-1][is_cell[:-1] & is_cell[1:]] = UNKNOWN
        else:  # a space may indent a packed row, but after a cell it is a separator
            codes[1:][is_cell[:-1] & (codes[1:] == _SPACE)] = _SEPARATOR
        return _without(codes.tobytes(), bytes([_SPACE]))

    def _check_gaps(self, block: bytes, margin: bytes) -> bytes:
        """Drop the separators. A cell with too many or too few before it becomes `UNKNOWN`."""
        opener = ROW_END
        if len(margin) > 1:
            block, opener = block.replace(margin, bytes([ROW_END, _MARGIN])), _MARGIN
        codes = np.frombuffer(bytearray(block), np.int8)
        is_cell = codes <= UNKNOWN
        allowed = codes[:-1] == opener  # for a cell at each place but the first
        if self.separator:
            allowed[1:] |= is_cell[:-2] & (codes[1:-1] == _SEPARATOR)
        if self.separator not in (",", ";"):
            allowed |= is_cell[:-1]
        codes[1:][is_cell[1:] > allowed] = UNKNOWN
        return _without(codes[1:].tobytes(), _MARKS)

    def _explain(self, cells: bytearray, fault: int, margin: int) -> ValueError:
        """Say what is wrong with the cell whose code is at offset `fault`."""
        lines, above = self.lines, cells.count(ROW_END, 0, fault)
        line = lines.span(lines.after(above), lines.end) if above else lines
        col = fault - cells.rfind(ROW_END, 0, fault) - 1
        if margin and not col and not re.match(f"( *[,;\t]){{{margin}}}", line.first):
            return ValueError(
                f"line {lines.number}, cell 1: it is empty, unlike on line {line.number}"
            )
        text = line.text[line.start : line.first_end - 1].decode(errors="replace")
        for symbol in self.spellings.awkward_symbols:
            text = text.replace(symbol, "0")
        field = next(islice(fields_of(text.lstrip(" "), self.separator), margin + col, None), "")
        if self.notation.code(field) is not None:  # so the fault is in the gap before it
            field = ""
        return ValueError(f"line {line.number}, cell {col + 1}: {self.notation.unknown(field)}")


def _without(codes: bytes, unwanted: bytes) -> bytes:
    return codes.translate(None, unwanted) if any(code in codes for code in unwanted) else codes
