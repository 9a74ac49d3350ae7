"""Step 1: bytes to lines.

A file may have a hundred million lines, or one line of that length. So no step makes a list of
the lines or of the cells: each takes a span of the text, and works through it in blocks.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

from ..files import BLOCK, blocks, decode

NEWLINE = re.compile(b"\n")
SEPARATORS_TO_SPACES = bytes.maketrans(b",;", b"  ")
# A CR ends a line, unless its run of CRs touches a LF, as in CRLF or the CRCRLF of Python's csv on
# Windows. Each match is slow, so one match covers all the lines that end in CR, up to the next LF.
_CR_LINES = re.compile(rb"\r(?!\r?\n)(?<![\r\n]\r).*[^\r\n]")
_WITHIN_LINE = re.compile(rb"[^\r\n]")
_UNICODE_SPACES = ["\xa0", "\u1680", *map(chr, range(0x2000, 0x200B)), *"\u202f\u205f\u3000"]
_ASCII_FOR = dict.fromkeys("\v\f\x85\u2028\u2029", "\r") | dict.fromkeys(_UNICODE_SPACES, " ")


def normalize(data: bytes) -> bytes:
    """Return UTF-8 in which every line ends in a line feed, and no cell is quoted."""
    text = b"".join([*map(_plain_spaces, decode(data)), b"\n"])
    return b"".join(
        _CR_LINES.sub(_with_line_feeds, block).translate(None, b'"\r')
        for block in blocks(text, 0, len(text), _WITHIN_LINE)
    )


def _plain_spaces(part: str) -> bytes:
    """Put ASCII's space and CR for Unicode's other kinds of white space."""
    for old, new in _ASCII_FOR.items():  # several times faster than `translate` or a pattern
        part = part.replace(old, new)
    return part.encode()


def _with_line_feeds(lines: re.Match[bytes]) -> bytes:
    return lines[0].replace(b"\r", b"\n")


def fields_of(line: str, separator: str) -> Iterator[str]:
    """Split one line in the plain way, to judge a title or to word a message."""
    if not separator:
        return iter(line)
    if separator in ",;":
        pattern = f"(?:^|{separator})([^{separator}]*)"
    else:  # two tabs have an empty cell between them, unlike two spaces
        pattern = r"(?:^| *\t *| +)([^ \t]*)"
    return (field[1].strip() for field in re.finditer(pattern, line.strip(" ")))


@dataclass
class _LineCounter:
    """Finds line numbers by counting from the last one asked for, which is mostly close by."""

    text: bytes
    number: int  # of the line at `offset`
    offset: int = 0

    def at(self, offset: int) -> int:
        self.number += self.text.count(b"\n", self.offset, offset)
        self.number -= self.text.count(b"\n", offset, self.offset)
        self.offset = offset
        return self.number


@dataclass(frozen=True)
class Lines:
    """Whole lines of a text. It is false if there are none."""

    text: bytes
    start: int
    end: int
    counter: _LineCounter  # shared by all the spans of the text
    padding: bytes  # a line of nothing else is blank

    @classmethod
    def of(cls, text: bytes, padding: str, number: int = 1) -> Self:
        counter = _LineCounter(text, number)
        return cls(text, 0, len(text), counter, padding.encode()).span(0, len(text))

    def __bool__(self) -> bool:
        return self.start < self.end

    def span(self, start: int, end: int) -> Self:
        """Return the lines from a later offset to another, less the blank ones at both ends."""
        text, blank = self.text, self.padding + b"\n"
        content = re.compile(b"[^%b]" % blank).search(text, start, end)
        if content:
            start = text.rfind(b"\n", 0, content.start()) + 1
            last, step = end, 64
            while not (tail := text[max(last - step, start) : last]).rstrip(blank):
                last, step = last - step, BLOCK
            end = text.index(b"\n", last - len(tail) + len(tail.rstrip(blank))) + 1
        else:
            start = end
        return type(self)(text, start, end, self.counter, self.padding)

    @property
    def number(self) -> int:
        """The number of the first line, in the file."""
        return self.counter.at(self.start)

    def split(self, offset: int) -> tuple[Self, Self]:
        return self.span(self.start, offset), self.span(offset, self.end)

    def after(self, count: int) -> int:
        """Return the offset at which the first `count` lines end."""
        found = next(
            islice(NEWLINE.finditer(self.text, self.start, self.end), count - 1, None), None
        )
        return found.end() if found else self.end

    @cached_property
    def first_end(self) -> int:
        return self.text.find(b"\n", self.start, self.end) + 1 or self.end

    @cached_property
    def first(self) -> str:
        """The first line without its trailing padding, and cut short if it is very long."""
        line = self.text[self.start : self.first_end].rstrip(self.padding + b"\n")
        return line[:BLOCK].decode(errors="ignore") + "…" * (len(line) > BLOCK)

    @property
    def rest(self) -> Self:
        return self.span(self.first_end, self.end)

    @cached_property
    def last(self) -> Self:
        return self.span(self.text.rfind(b"\n", 0, max(self.end - 1, 0)) + 1, self.end)

    def skip(self, pattern: bytes, from_top: bool) -> Self:
        """Leave out the run of lines at one end that are empty or begin with a match.

        From the bottom, the first line always stays.
        """
        start, end = self.start, self.end
        if not re.compile(pattern).match(self.text, start if from_top else self.last.start, end):
            return self
        other = rb"\n(?!%b)(?!\n|\Z)" % pattern  # the line end before any other line
        if from_top:
            found = re.compile(other).search(self.text, start, end)
            return self.span(found.end() if found else end, end)
        found = re.compile(rb"(?s:.*)%b.*\n" % other).match(self.text, start, end)
        return self.span(start, found.end() if found else self.first_end)

    def blank_line(self) -> int | None:
        """Return the offset of the first blank line."""
        found = re.compile(b"\n[%b]*+\n" % self.padding).search(self.text, self.start, self.end)
        return found.start() + 1 if found else None

    def row(self, index: int) -> Self:
        """Return the lines from the one at `index` on, where blank lines do not count."""
        filled = re.compile(b"[^\n%b].*" % self.padding).finditer(self.text, self.start, self.end)
        return self.span(next(islice(filled, index, None)).start(), self.end)
