"""The layout of a list of tables, as one of them shows it.

What matters is the gap between the rows of two tables, since the text can be split there:

    ...          the last row of a table
    The end      its footers                        ]  the foot  ]
                 blank lines                        ]            ]  the gap
    Board 2      the next titles and comments       ]  the head  ]
    2 3          the heading: a header, or labels   ]            ]
    ..*          the next first row
"""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..symbols import Notation
from . import titles
from .headers import Header
from .lines import SEPARATORS_TO_SPACES, Lines

_TITLE = rb"(.++)\n"
_HEADER = rb"[ \t,;]*+([0-9]{1,9}+(?>[ \t,;]++[0-9]{1,9}+){%d}+)[ \t,;]*+\n"
# A line such as "0 1" is a row. But "1 1" above a lone cell is a header, so the two dots ask for
# a longer line below.
_NO_ROW = rb"(?![ \t,;]*+(?>[01][ \t,;]++)++[01]?\n..)"


class Example(NamedTuple):
    """A table that has been read on its own."""

    cells: NDArray[Any]
    lines: Lines  # without the titles and footers
    header: Header | None = None
    has_row_labels: bool = False

    @property
    def has_heading(self) -> bool:
        """Whether its first line is a header or labels."""
        return self.lines.text.count(b"\n", self.lines.start, self.lines.end) > len(self.cells)


class Parts(NamedTuple):
    """Some tables, taken apart."""

    rows: list[bytes]  # of each table
    headers: NDArray[np.int64]  # the numbers in each table's header, of which there may be none
    titles: list[bytes]  # and footers, in no order
    end: int  # the offset after the last footer


class Layout:
    """Splits the text that follows an example. The caller checks that the pieces are valid."""

    def __init__(self, example: Example, section: Lines, rest: Lines, notation: Notation) -> None:
        text, table = section.text, example.lines
        self.rows = table.rest if example.has_heading else table
        above, heading = text[section.start : table.start], text[table.start : self.rows.start]
        self.below, blanks = text[table.end : section.end], text[section.end : rest.start]
        self.foot, self.head = b"\n" + self.below + blanks, above + heading
        self.header = example.header.numbers if example.header else ()

        # Blank lines may come and go, and so may comments if the example has some line above it.
        blank = rb"[%b]*+\n" % section.padding
        comment = titles.comment_pattern(notation) + rb".*+\n"
        skipped = b"(?>%b|%b)" % (blank, comment) if above else b"(?>%b)" % blank
        filler, any_blanks = skipped + b"*+", b"(?>%b)*+" % blank
        self.titles = [
            line for line in above.splitlines() if not re.fullmatch(filler, line + b"\n")
        ]
        self.footers = self.below.splitlines()
        self.is_bare = not (self.titles or self.footers or heading or example.has_row_labels)

        gap = _TITLE * len(self.footers) + (blank if blanks else b"")
        if above and not (self.titles or heading):  # only a comment says that a table begins
            gap += any_blanks + comment
        gap += filler + (_TITLE + filler) * len(self.titles)
        if self.header:
            gap += b"" if blanks else _NO_ROW
            gap += _HEADER % (len(self.header) - 1) + any_blanks
        else:
            gap += re.escape(heading)
        # A long run of skipped lines that is no gap matches too, with empty groups. Otherwise the
        # search would start again at each of its lines, and take quadratic time.
        self.gap_pattern = re.compile(b"\n(?:(%b)|%b{8,}+)" % (gap, skipped))

    def splits(self, lines: Lines, count: int, size: int) -> Iterator[Parts]:
        """Take up to `count` tables from the next `size` bytes, first in the faster of two ways."""
        # With a foot before the text and a gap after its end, every table lies between two gaps.
        window = self.foot + lines.text[lines.start : min(lines.start + size, lines.end)]
        if lines.start + size >= lines.end:
            window = window[:-1] + self.foot + self.head
        for split in (self._split_at_equal_gaps, self._split_at_similar_gaps):
            if parts := split(window, count):
                yield parts._replace(end=min(lines.start + parts.end - len(self.foot), lines.end))

    def _split_at_equal_gaps(self, window: bytes, count: int) -> Parts | None:
        gap = self.foot + self.head
        pieces = window.split(gap, count + 1) if window.startswith(gap) else []
        if len(pieces) < 3:
            return None
        rows, last_gap = pieces[1:-1], len(window) - len(pieces[-1]) - len(gap)
        headers = np.tile(np.array(self.header, np.int64), (len(rows), 1))
        return Parts(rows, headers, [], last_gap + 1 + len(self.below))

    def _split_at_similar_gaps(self, window: bytes, count: int) -> Parts | None:
        pieces, step = self.gap_pattern.split(window, count + 1), self.gap_pattern.groups + 1
        if pieces[0] or len(pieces) < 2 * step or None in pieces[1::step]:
            return None
        gaps, *captured, rows = (pieces[k::step] for k in range(1, step + 1))
        last_gap = len(window) - len(rows.pop()) - len(gaps[-1])
        # A footer belongs to the table before its gap, and any other line to the one after.
        footers = [column[1:] for column in captured[: len(self.footers)]]
        heads = [column[:-1] for column in captured[len(self.footers) :]]
        numbers = b" ".join(heads.pop() if self.header else ()).translate(SEPARATORS_TO_SPACES)
        headers = np.fromstring(numbers, np.int64, sep=" ").reshape(len(rows), len(self.header))
        end = last_gap + sum(len(column[-1]) + 1 for column in footers)
        return Parts(rows, headers, [*chain(*heads, *footers)], end)
