"""Rows of text to the codes of their cells, a block at a time and with no loop over lines.

For example:

    0, TRUE      a line
    0, t         `bytes.replace` has put an alias of one byte for each longer spelling
    0 SEP 1 END  `bytes.translate` has given each byte its code, and the spaces are gone
    0 1 END      NumPy has checked that one separator stands between each two cells
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import numpy as np

from ..files import blocks
from ..symbols import UNKNOWN, Notation
from .lines import Lines, fields_of

# Codes for what is no cell. As int8, they are above those of all cells. A stray is a comma or
# semicolon where that is not the separator: it may stand only before a row or after it.
_SEPARATOR, _STRAY, _MARGIN, ROW_END, _SPACE = range(UNKNOWN + 1, UNKNOWN + 6)
_MARKS = bytes([_SEPARATOR, _STRAY, _MARGIN])
# The last pair comes twice, as one pass of `replace` fills only every other cell of a run.
_AROUND_EMPTY = [(ROW_END, _SEPARATOR), (_SEPARATOR, ROW_END), *[(_SEPARATOR, _SEPARATOR)] * 2]
_TO_SPACES = bytes.maketrans(b",;\x1a", b"   ")
# The bytes that UTF-8 never has: an alias for each code, and one for the ".0" of any digit.
_DECIMALS, *_ALIASES = 0xC0, 0xC1, *range(0xF5, 0x100)
_FILLER = b'"'  # `replace` is faster if it keeps the length, and the text has no quotes left


class Scanner:
    """Reads one table, whose separator is known."""

    def __init__(self, lines: Lines, notation: Notation, separator: str) -> None:
        self.lines, self.notation, self.separator = lines, notation, separator
        # The user's symbols that splitting a line would cut up.
        self.awkward_symbols = [
            s for s in notation.own if s and (not separator or re.search("[ ,;]", s))
        ]
        long_codes = {0, notation.usual["-1"], *notation.values.values()}
        self.alias_of = dict(zip(long_codes, _ALIASES, strict=True))

        code_of = dict.fromkeys(b" \t\x1a", _SPACE) | dict.fromkeys(b",;", _STRAY)
        code_of |= {ord(separator.strip() or "\t"): _SEPARATOR, ord("\n"): ROW_END}
        code_of |= notation.code_of_byte | {alias: code for code, alias in self.alias_of.items()}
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
        lines, own, before = self.lines, self.notation.own, ROW_END
        cell_end = rb"\n|[^\s,;\x1a]" + (rb"(?=\s|;|,(?!00))" if self.separator else b"")
        boundary = b"\n" if any(len(s.encode()) > 1 for s in self.awkward_symbols) else cell_end
        aliases = self._aliases(own)
        for block in blocks(lines.text, lines.start, lines.end, re.compile(boundary)):
            if self.separator not in ("", ",") and b"," in block:
                block = block.replace(b",00", b".00")  # a decimal comma
            codes = self._translate(block, aliases)
            if self.separator and UNKNOWN in codes:  # A table has few spellings, so this is rare.
                aliases = self._aliases([*own, *self._spellings(block)])
                codes = self._translate(block, aliases)
            codes = bytes([before]) + codes
            if "" in own:
                for left, right in _AROUND_EMPTY:
                    codes = codes.replace(bytes([left, right]), bytes([left, own[""], right]))
            yield codes
            before = ROW_END if block.endswith(b"\n") else 0

    def _spellings(self, block: bytes) -> Iterator[str]:
        """Yield each different field, up to the first that is no cell."""
        for field in dict.fromkeys(self._splittable(block).translate(_TO_SPACES).split()):
            if self.notation.code(spelling := field.decode(errors="replace")) is None:
                return
            yield spelling

    def _splittable(self, text: bytes) -> bytes:
        for symbol in sorted(self.awkward_symbols, key=len, reverse=True):
            text = text.replace(symbol.encode(), b"0")
        return text

    def _aliases(self, spellings: Iterable[str]) -> dict[bytes, bytes]:
        """Give each long spelling of a cell its alias. "-1.0" must be replaced before "1.0"."""
        aliases = {}
        for spelling in sorted(spellings, key=len, reverse=True):
            old, code = spelling.encode(), self.notation.code(spelling)
            if code is None or len(old) < 2:
                continue
            alias = self.alias_of[code]
            if old[:1].isdigit() and len(old) > 2 and spelling not in self.notation.own:
                old, alias = old[1:], _DECIMALS  # so that one pass serves all ten digits
            aliases[old] = bytes([alias]).ljust(len(old), _FILLER)
        return aliases

    def _translate(self, block: bytes, aliases: dict[bytes, bytes]) -> bytes:
        """Return a code for each cell, separator and line end."""
        for spelling, alias in aliases.items():
            block = block.replace(spelling, alias)
        if _DECIMALS in block:  # which mean nothing after a digit, and are unknown elsewhere
            chars = np.frombuffer(block, np.uint8)
            is_digit = (chars >= ord("0")) & (chars <= ord("9"))
            is_idle = np.append(False, is_digit[:-1] & (chars[1:] == _DECIMALS))
            block = np.where(is_idle, np.uint8(ord(_FILLER)), chars).tobytes()
        codes = np.frombuffer(
            bytearray(_without(block, _FILLER).translate(self.code_of_byte)), np.int8
        )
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
        text = self._splittable(line.text[line.start : line.first_end - 1]).decode(errors="replace")
        field = next(islice(fields_of(text.lstrip(" "), self.separator), margin + col, None), "")
        if self.notation.code(field) is not None:  # so the fault is in the gap before it
            field = ""
        return ValueError(f"line {line.number}, cell {col + 1}: {self.notation.unknown(field)}")


def _without(codes: bytes, unwanted: bytes) -> bytes:
    return codes.translate(None, unwanted) if any(code in codes for code in unwanted) else codes
