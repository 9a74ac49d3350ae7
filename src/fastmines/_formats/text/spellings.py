"""Cells of several bytes, such as "TRUE" or "1.0", to aliases of one byte.

Most tables have a few such spellings, and then a pass of `replace` for each is fastest. If there
are many, each long field is looked up instead.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

import numpy as np

from ..symbols import UNKNOWN, Notation

# The bytes that UTF-8 never has: an alias for each code, and one for the ".0" of any digit.
_ALIASES = (0xC1, *range(0xF5, 0x100))
_DECIMALS = 0xC0
_NO_CELL = b"\1"  # no symbol can be this, as it is not printable
_FILLER = b'"'  # `replace` is faster if it keeps the length, and the text has no quotes left
_HIDE_SPACES = bytes.maketrans(b" \0", _NO_CELL * 2)  # a space may be a cell, and so in a field
_ZERO_TO_SPACE = bytes.maketrans(b"\0", b" ")
# Each spelling adds a pass, and longer fields mean fewer to look up. So the passes win while the
# spellings together are short.
_MAX_REPLACED = 64  # bytes


class _Memo(dict[bytes, int]):
    """A function's results by argument. It is twice as fast to consult as `functools.cache`."""

    def __init__(self, function: Callable[[bytes], int]) -> None:
        self.function = function

    def __missing__(self, field: bytes) -> int:
        return self.setdefault(field, self.function(field))


class Spellings:
    """The long spellings of one table, which are learnt as its blocks go by."""

    def __init__(self, notation: Notation, separator: str) -> None:
        self.notation = notation
        # The user's symbols that splitting a line would cut up, with the longest first.
        awkward = (s for s in notation.own if s and (not separator or re.search("[ ,;]", s)))
        self.awkward_symbols = sorted(awkward, key=len, reverse=True)
        self.long_symbols = [s for s in self.awkward_symbols if len(s.encode()) > 1]
        long_codes = {0, notation.usual["-1"], *notation.values.values()}
        self.alias_of_code = dict(zip(long_codes, _ALIASES, strict=True))
        self.alias_of = lru_cache(maxsize=2**12)(self._alias_of)
        self.replacements: dict[bytes, bytes] = {}
        self.are_many = False

    def replace_symbols(self, block: bytes) -> bytes:
        """Replace the user's symbols that need not be whole fields."""
        if not self.long_symbols:
            return block
        # Emoji share their first bytes, so they are found faster as characters. This error handler
        # takes the character U+DC00 + n for the byte n.
        text = block.decode(errors="surrogateescape")
        for symbol in self.long_symbols:
            text = text.replace(symbol, chr(0xDC00 + self.alias_of(symbol.encode())))
        return text.encode(errors="surrogateescape")

    def replace_learnt(self, block: bytes) -> bytes:
        """Replace the spellings that `look_up` has last met."""
        for spelling, alias in self.replacements.items():
            block = block.replace(spelling, alias)
        if _DECIMALS in block:  # A ".0" is dropped after a digit. Elsewhere it stays, as a fault.
            chars = np.frombuffer(block, np.uint8)
            is_digit = (chars >= ord("0")) & (chars <= ord("9"))
            is_dropped = np.append(False, is_digit[:-1] & (chars[1:] == _DECIMALS))
            block = np.where(is_dropped, np.uint8(ord(_FILLER)), chars).tobytes()
        return block.translate(None, _FILLER) if self.replacements else block

    def look_up(self, block: bytes, code_of_byte: bytearray) -> bytes:
        """Replace every field that is longer than a byte, and learn their spellings."""
        in_field = np.frombuffer(block.translate(code_of_byte), np.int8) <= UNKNOWN
        is_later = np.append(False, in_field[:-1] & in_field[1:])  # in a long field, but not first
        is_first = np.append(is_later[1:], False) > is_later
        # With a space for every other byte, `split` gives just the long fields.
        masked = np.frombuffer(block.translate(_HIDE_SPACES), np.uint8) * (is_first | is_later)
        fields = masked.tobytes().translate(_ZERO_TO_SPACE).split()
        chars, aliases = np.frombuffer(bytearray(block), np.uint8), _Memo(self.alias_of)
        found: list[int] = []
        with suppress(KeyError):  # Only the first fault is reported, so the look-up ends there.
            found.extend(map(aliases.__getitem__, fields))
        chars[np.flatnonzero(is_first)] = bytearray(found).ljust(len(fields), _NO_CELL)
        self._learn(aliases)
        return chars.compress(~is_later).tobytes()

    def _learn(self, aliases: dict[bytes, int]) -> None:
        self.are_many, self.replacements = sum(map(len, aliases)) > _MAX_REPLACED, {}
        if self.are_many:
            return
        for spelling in sorted(aliases, key=len, reverse=True):  # "-1.0" has "1.0" in it
            old, alias = spelling, aliases[spelling]
            if old[:1].isdigit() and len(old) > 2 and not self.notation.own:
                old, alias = old[1:], _DECIMALS  # so that one pass serves all ten digits
            self.replacements[old] = bytes([alias]).ljust(len(old), _FILLER)

    def _alias_of(self, field: bytes) -> int:
        if (code := self.notation.code(field.decode(errors="replace"))) is None:
            raise KeyError(field)
        return self.alias_of_code[code]
