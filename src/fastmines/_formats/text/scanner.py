"""Rows of text to the codes of their cells.

Each block of text is translated to a byte for each cell, separator and line end. NumPy then checks
all of its rows at once, so the time follows the number of bytes, and not that of the lines.
"""

import re
from collections.abc import Iterator
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from ..files import blocks
from ..symbols import UNKNOWN, Notation
from .lines import Lines

# Codes for what is no cell. As int8, they are above those of all cells. A stray is a comma or
# semicolon where that is not the separator: it may stand only before a row or after it.
_SEPARATOR, _STRAY, _MARGIN, ROW_END, _SPACE = range(UNKNOWN + 1, UNKNOWN + 6)
_MARKS = bytes([_SEPARATOR, _STRAY, _MARGIN])
# The last pair comes twice, as one pass of `replace` fills only every other cell of a run.
_AROUND_EMPTY = [(ROW_END, _SEPARATOR), (_SEPARATOR, ROW_END), *[(_SEPARATOR, _SEPARATOR)] * 2]
_MOST_SPELLINGS, _LONGEST_SPELLING = 32, 32  # that are worth a search of the whole block
_FLOAT = re.compile(rb"[\s,;]?([0-9]\.0*(?:e\+00)?[\s,;])")
_SPACES = b" \t\v\f\x1a"
_GAPS = _SPACES + b",;\n"
_TO_SPACES = bytes.maketrans(_GAPS, b" " * len(_GAPS))
_ALIASES = bytes(range(0x0E, 0x1A))  # control characters, one for each value of a cell


class Scanner:
    """Reads one table, whose separator is known."""

    def __init__(self, lines: Lines, notation: Notation, separator: str) -> None:
        self.lines, self.notation, self.separator = lines, notation, separator
        self.is_spaced = separator in (" ", "\t")
        mark = b"\t" if self.is_spaced else separator.encode()
        # A user's symbol that the scan would cut up is first replaced by an alias of one byte.
        alias_of = dict(zip(notation.values.values(), _ALIASES, strict=False))
        self.aliases = {
            symbol.encode(): bytes([alias_of[notation.own[symbol]]])
            for symbol in sorted(notation.own, key=len, reverse=True)
            if re.search("[^!-~]|[,;]", symbol) or (len(symbol) > 1 and not separator)
        }
        codes = bytearray(notation.code_of_byte)
        for marks, code in ((b",;", _STRAY), (_SPACES, _SPACE), (mark or b"\t", _SEPARATOR)):
            for byte in marks:
                codes[byte] = code
        codes[ord("\n")] = ROW_END
        for code, alias in alias_of.items() if self.aliases else ():
            codes[alias] = code
        self.code_of_byte = bytes(codes)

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
        lines, before = self.lines, ROW_END
        boundary = rb"\n|[^\s,;\x1a]" + (rb"(?=\s|;|,(?!00))" if self.separator else b"")
        if any(len(symbol) > 1 for symbol in self.aliases):
            boundary = b"\n"
        for block in blocks(lines.text, lines.start, lines.end, re.compile(boundary)):
            for symbol, alias in self.aliases.items():
                block = block.replace(symbol, alias)
            if self.separator not in ("", ",") and b"," in block:
                block = block.replace(b",00", b".00")  # a decimal comma
            if self.separator and not self.notation.own:
                block = _drop_decimals(block)
            codes = b"%c" % before + self._translate(block)
            if "" in self.notation.own:
                for left, right in _AROUND_EMPTY:
                    filled = bytes([left, self.notation.own[""], right])
                    codes = codes.replace(bytes([left, right]), filled)
            yield codes
            before = ROW_END if block.endswith(b"\n") else 0

    def _translate(self, block: bytes) -> bytes:
        """Return a code for each field, separator and line end."""
        codes = np.frombuffer(bytearray(block.translate(self.code_of_byte)), np.int8)
        ink = codes <= UNKNOWN
        if not self.separator:
            if b" " in block:  # a space may indent a packed row; after a cell it is a separator
                codes[1:] -= (ink[:-1] & (codes[1:] == _SPACE)) * np.int8(_SPACE - _SEPARATOR)
        elif (ink[1:] & ink[:-1]).any():
            self._merge_long_fields(block.translate(_TO_SPACES), codes)
        return _without(codes.tobytes(), bytes([_SPACE]))

    def _merge_long_fields(self, spaced: bytes, codes: NDArray[np.int8]) -> None:
        """Give the first byte of each field such as "1.0" its code, and the others `_SPACE`.

        A table has few spellings, so each that is met is at once looked for everywhere.
        """
        spaced += b" " * _LONGEST_SPELLING
        ink, size = np.frombuffer(spaced, np.uint8) != ord(" "), len(codes)
        inner = np.append(False, ink[: size - 1] & ink[1:size])
        codes ^= inner * (codes ^ _SPACE)  # `codes[inner] = _SPACE`, without its branches
        starts = np.flatnonzero((ink[:size] & ink[1 : size + 1]) > inner)
        for _ in range(_MOST_SPELLINGS):
            if not len(starts):
                return
            field = spaced[starts[0] : spaced.index(b" ", starts[0]) + 1]
            if len(field) > _LONGEST_SPELLING or (code := self._code(field[:-1])) == UNKNOWN:
                break
            windows = np.ndarray(size, f"S{len(field)}", spaced, strides=(1,))  # one at each byte
            same = windows[starts] == field
            codes[starts.compress(same)], starts = code, starts.compress(~same)
        for start in starts.tolist():
            codes[start] = self._code(spaced[start : spaced.index(b" ", start)])
            if codes[start] == UNKNOWN:
                return

    def _code(self, field: bytes) -> np.int8:
        code = self.notation.code(field.decode(errors="replace"))
        return np.uint8(UNKNOWN if code is None else code).view(np.int8)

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
        if self.is_spaced or not self.separator:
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
        text = line.text[line.start : line.first_end - 1]
        for symbol, alias in self.aliases.items():
            text = text.replace(symbol, alias)
        field = next(islice(self._fields(text), margin + col, None), "")
        if self.notation.code(field) is not None:  # so the fault is in the gap before it
            field = ""
        return ValueError(f"line {line.number}, cell {col + 1}: {self.notation.unknown(field)}")

    def _fields(self, text: bytes) -> Iterator[str]:
        """Split a line, but make no list, as it may be very long."""
        pattern = r"[^ \t]+ *\t?|\t" if self.is_spaced else f"[^{self.separator}]*{self.separator}?"
        line = text.decode(errors="replace").lstrip(" ")
        for field in re.finditer(pattern if self.separator else ".", line):
            yield field[0].strip(" \t" + self.separator) if self.separator else field[0]


def _drop_decimals(block: bytes) -> bytes:
    """Shorten "0.00,1.00" to "0,1" by slicing, if all fields are alike, as from `numpy.savetxt`."""
    first = _FLOAT.match(block)
    if not first:
        return block
    start, step = first.start(1), len(first[1])
    fields = block[start:]
    digits, ends = fields[::step], fields[step - 1 :: step]
    rebuilt = bytearray(first[1] * len(digits))[: len(fields)]
    rebuilt[::step], rebuilt[step - 1 :: step] = digits, ends
    is_whole = len(fields) % step in (0, step - 1)
    if not (is_whole and rebuilt == fields and digits.isdigit()) or ends.translate(None, _GAPS):
        return block
    short = bytearray(len(digits) + len(ends))
    short[::2], short[1::2] = digits, ends
    return block[:start] + short


def _without(codes: bytes, unwanted: bytes) -> bytes:
    return codes.translate(None, unwanted) if any(code in codes for code in unwanted) else codes
