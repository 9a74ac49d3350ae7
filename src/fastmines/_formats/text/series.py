"""Many tables at once, if they are laid out like one that has been read.

Reading a table on its own takes most of a millisecond, however small it is. So one table serves as
the example for those after it: `layout` takes them apart, and all their rows are scanned together.
This reports no fault: a table that fails a check is read on its own, which names the cause.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..files import BLOCK
from ..symbols import Notation
from . import labels, table, titles
from .layout import Example, Layout, Parts
from .lines import Lines

_MIN_WINDOW, _MAX_WINDOW = 2**14, 2**20  # bytes that are split at a time
_MAX_OTHER_LINES = 32  # in the example, beside its rows; each may add to the pattern of the gap
_GROWTH = 4  # of the number of tables, from one success to the next
_NUMERALS = b"0123456789abcdef"  # a seed or a hash may be hexadecimal
_LETTER = re.compile(rb"[A-Za-z\x80-\xff]")


def read_like(
    example: Example, section: Lines, rest: Lines, notation: Notation
) -> Iterator[tuple[list[NDArray[Any]], Lines]]:
    """Read the start of `rest` while it is like the example, which stands in `section`.

    Yield a batch or some tables at a time, with the lines after them. Their number grows with each
    success and falls to one after a failure (galloping), so that little work is lost.
    """
    # The pieces of a window take many times its memory, so it is a small part of the text.
    max_size = min(max(len(rest.text) // 16, BLOCK), _MAX_WINDOW)
    length = rest.start - section.start
    other_lines = rest.number - section.number - len(example.cells)
    is_position = example.header and example.header.is_mine_file
    if not rest or length > max_size or other_lines > _MAX_OTHER_LINES or is_position:
        return
    series, count = _Series(example, Layout(example, section, rest, notation), notation), 1
    while rest and count:
        size = _MIN_WINDOW + 2 * count * length  # with room for tables that are twice as long
        tables, end = series.read(rest, count, min(size, max_size))
        if tables:
            rest, count = rest.span(end, rest.end), min(count * _GROWTH, max_size)
            yield tables, rest
        else:
            count = 1 if count > 1 else 0


class _Series:
    """Checks that tables are like the example, and reads their rows."""

    def __init__(self, example: Example, layout: Layout, notation: Notation) -> None:
        self.shape, self.layout, self.notation = example.cells.shape, layout, notation
        self.wordings = set(_wordings(layout.titles + layout.footers))
        self.row_labels = b""
        if example.has_row_labels:
            rows = layout.rows.text[layout.rows.start : layout.rows.end]
            self.row_labels, _ = labels.split_first_column(rows, notation)

    def read(self, lines: Lines, count: int, size: int) -> tuple[list[NDArray[Any]], int]:
        """Read up to `count` tables from the next `size` bytes, and say where they end."""
        for parts in self.layout.splits(lines, count, size):
            with suppress(ValueError):
                return self._read_parts(parts), parts.end
        return [], lines.start

    def _read_parts(self, parts: Parts) -> list[NDArray[Any]]:
        """Return one batch, or each table if they differ in shape."""
        if parts.titles:
            self._check_titles(parts.titles)
        count, text = len(parts.rows), b"\n\n".join(parts.rows) + b"\n"
        if self.row_labels:
            found, text = labels.split_first_column(text, self.notation)
            _require(found == self.row_labels * count)
        groups = table.read_by_shape(Lines.of(text, self.notation.padding), self.notation)
        _require(sum(len(indices) for indices, _ in groups) == count)
        for indices, batch in groups:
            self._check_shape(batch, parts.headers[indices])
        if len(groups) == 1:
            return [groups[0][1]]
        tables = [cells for _, batch in groups for cells in batch]
        order = np.concatenate([indices for indices, _ in groups]).argsort()
        return [tables[k] for k in order.tolist()]

    def _check_titles(self, lines: list[bytes]) -> None:
        """Judge one title of each wording: if "Board 7" is a title, then so is "Board 8"."""
        wordings = _wordings(lines)
        distinct = set(wordings)
        _require(all(map(_LETTER.search, distinct)))  # or a row of digits could pass for a title
        if new := distinct - self.wordings:
            is_title = titles.title_test(self.layout.rows, self.notation)
            line_of = dict(zip(wordings, lines, strict=True))
            _require(all(is_title(line_of[wording].decode()) for wording in new))
            self.wordings |= new

    def _check_shape(self, batch: NDArray[Any], headers: NDArray[np.int64]) -> None:
        """Make sure that no row has been taken for a title, and no header for a row."""
        shape = batch.shape[1:]
        if headers.size:
            _require((headers[:, :2] == shape).all())
            if headers.shape[1] == 3:  # the caller gets no headers, so it cannot check the mines
                _require((headers[:, 2] == np.count_nonzero(batch, axis=(1, 2))).all())
        elif self.layout.is_bare:  # a lone row of two or three cells may be a header
            _require(shape not in ((1, 2), (1, 3)))
        else:
            _require(shape == self.shape)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("a table is unlike the example")


def _wordings(lines: list[bytes]) -> list[bytes]:
    """Take out the digits and a to f, even from words, so that a title's seed does not count."""
    return b"\n".join(lines).translate(None, _NUMERALS).split(b"\n")
