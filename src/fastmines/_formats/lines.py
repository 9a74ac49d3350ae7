"""Single lines of text: how they split into cells (rule 1), and which are prose (rule 2)."""

import csv
import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from .symbols import MISSING, Notation

_WORD = re.compile(r"[^\W\d_]{2,}")
_COMMENT = re.compile(r"\s*+#(?: |[\s,;]*+$)")
_QUOTED = re.compile(r'"[^"]*+"')


def has_words(line: str, notation: Notation) -> bool:
    """Look for two or more letters together that are neither a cell nor packed cells."""
    return not all(
        notation.is_cell(word) or word.upper() in MISSING or all(map(notation.is_cell, word))
        for word in set(_WORD.findall(line))
    )


class Lines(list[str]):
    """The lines of a text, whose rows all have the same separator. Methods take their indices."""

    def __init__(self, lines: list[str], notation: Notation) -> None:
        super().__init__(lines)
        self.notation = notation
        self._padding = "".join(set(' \t,;"') - set(notation.own))  # all that an empty row holds
        is_wordless = lru_cache(maxsize=1024)(self._is_wordless)
        # The lines that can only be rows or headers, from which the form of the rest is judged.
        self.wordless = np.flatnonzero(np.fromiter(map(is_wordless, lines), np.bool_))
        self.separator = self._find_separator()  # "" if the cells are packed

    def cells(self, k: int) -> list[str]:
        """Split a line. A run of spaces is one separator."""
        line, own = self[k], self.notation.own
        if not self.separator:
            return self.notation.unpack(line if " " in own else line.strip().strip(self._padding))
        if self.separator == " ":
            line = " ".join(line.split())
        try:
            reader = csv.reader([line], delimiter=self.separator, skipinitialspace=' "' in line)
            return [cell if cell in own else cell.strip() for cell in next(reader)]
        except csv.Error as error:
            raise ValueError(f"line {k + 1}: {error}") from None

    def is_blank(self, k: int) -> bool:
        """Whether the line is white space, and not a row of spaces or of empty cells."""
        line, own = self[k], self.notation.own
        is_row = (" " in own and " " in line) or (self.separator == "\t" and "\t" in line)
        return not line.strip() and not is_row

    def is_empty_row(self, k: int) -> bool:
        """Whether the line has only empty cells, and `symbols` gives those no meaning."""
        return "" not in self.notation.own and not self[k].strip(self._padding)

    def indent(self, k: int) -> int:
        return len(self[k]) - len(self[k].lstrip())

    def typical_row(self, start: int) -> int:
        """Find a row from `start` on: the second wordless line, as the first may be a header."""
        if not len(self.wordless):  # Each row has a name, or there are no rows.
            return len(self) // 2
        second = int(self.wordless.searchsorted(start)) + 1
        return int(self.wordless[min(second, len(self.wordless) - 1)])

    def from_first_row(self, indices: Sequence[int]) -> Sequence[int]:
        """Skip the empty rows with which these lines begin."""
        filled = (at for at, k in enumerate(indices) if not self.is_empty_row(k))
        return indices[next(filled, len(indices)) :]

    def count_prose(self, indices: Sequence[int], width: int) -> int:
        """Count the lines up to the last one of prose that comes before any row of this width."""
        count = 0
        for seen, k in enumerate(indices, 1):
            if self._is_prose(k, width):
                count = seen
            elif not self.is_empty_row(k):
                break
        return count

    def _is_prose(self, k: int, width: int) -> bool:
        """Whether the line is a comment or has words, and could not be a damaged row."""
        line, is_cell = self[k].strip(), self.notation.is_cell
        if has_words(line, self.notation):
            return bool(_COMMENT.match(line)) or not self._may_be_damaged_row(k, width)
        if not _COMMENT.match(line):
            return False
        # A comment with no word, such as "# 1 0", may be a row. In a view, # is even a cell.
        cells = self._filled_cells(k)
        if self.separator == " ":
            return len(cells) != width and not (is_cell("#") and any(map(is_cell, cells[1:])))
        return not all(map(is_cell, cells))

    def _may_be_damaged_row(self, k: int, width: int) -> bool:
        """It starts with cells, has half a row of them, or is a row's length and no sentence."""
        line, cells, is_cell = self[k].strip(), self._filled_cells(k), self.notation.is_cell
        if self.separator:
            # "3 mines" and "9 x 9 board" are titles, but "0 1 oops" and "0,oops" are not.
            start = cells[: 2 if self.separator == " " else 1]
            starts_like_row = all(map(is_cell, start)) and start[1:] != ["x"]
            has_cells = starts_like_row or 2 * sum(map(is_cell, cells)) >= width
            is_sentence = " " in line and len(set(cells)) == len(cells)  # A row repeats itself.
        else:
            # "..*. top" starts like a row, and in "Board 70100" a row has run into its title.
            first = line.split()[0]
            starts_like_row = 2 * sum(map(is_cell, first)) >= max(len(first), width)
            has_cells = starts_like_row or self._row_characters.issuperset(cells[-width:])
            is_sentence = " " in line
        return has_cells or (len(cells) == width and not is_sentence)

    def _filled_cells(self, k: int) -> list[str]:
        """Leave out the empty cells with which a spreadsheet pads a title, as in "My board,,"."""
        return [cell for cell in self.cells(k) if cell or "" in self.notation.own]

    @cached_property
    def _row_characters(self) -> set[str]:
        return {char for k in self.wordless for char in self[k]} - {" "}

    def _is_wordless(self, line: str) -> bool:
        is_comment = _COMMENT.match(line) and not self.notation.is_cell("#")
        is_empty = not line.strip().strip(self._padding)
        return not (is_empty or is_comment or has_words(line, self.notation))

    def _find_separator(self) -> str:
        """Take a typical row's. Semicolons and tabs come first, as commas may be decimal ones."""
        own, is_cell = self.notation.own, self.notation.is_cell
        line = _QUOTED.sub("0", self[self.typical_row(0)])
        # A tab separates if it stands between cells, or if the row is empty but for one cell.
        # Otherwise it is an indent, or stands after a comma or at the end of the line.
        inner = line.strip()
        may_be_tab = "\t" in inner.replace(",\t", "") or not inner or is_cell(inner)
        for separator in ";\t," if may_be_tab else ";,":
            if separator in line and separator not in own:
                return separator
        # A row of one word may be packed cells, such as "010", or one column, such as "1.0".
        rows = (self[k].strip().strip('"') for k in [self.typical_row(0), *self.wordless])
        has_packed_row = any(len(row.split()) == 1 and not is_cell(row) for row in rows)
        return "" if " " in own or (len(line.split()) == 1 and has_packed_row) else " "
