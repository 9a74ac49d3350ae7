"""Single lines of text: how they split into cells, and which of them are prose."""

import csv
import re
from functools import cached_property, lru_cache

import numpy as np

from .symbols import MISSING, Notation

_WORD = re.compile(r"[^\W\d_]{2,}")
_COMMENT = re.compile(r"\s*+#(?: |[\s,;]*+$)")
_QUOTED = re.compile(r'"[^"]*+"')
_AFTER_LABEL = re.compile(r"^\s*+(\w++)\s*+[|:]\s")  # as in "A | . * ."


def has_words(line: str, notation: Notation) -> bool:
    """Look for two or more letters together that are neither a cell nor packed cells."""
    return not all(
        notation.is_cell(word) or word.upper() in MISSING or all(map(notation.is_cell, word))
        for word in set(_WORD.findall(line))
    )


class Lines(list[str]):
    """The lines of a text, whose rows all have the same separator."""

    def __init__(self, lines: list[str], notation: Notation) -> None:
        super().__init__(lines)
        self.notation = notation
        self._padding = "".join(set(' \t,;"') - set(notation.own))
        is_wordless = lru_cache(maxsize=1024)(self._is_wordless)
        self.wordless = np.flatnonzero(np.fromiter(map(is_wordless, lines), np.bool_))
        self.separator = self._find_separator()  # "" if the cells are packed

    def cells(self, k: int) -> list[str]:
        line, own = self[k], self.notation.own
        if not self.separator:
            return self.notation.unpack(line if " " in own else line.strip().strip(self._padding))
        if self.separator == " ":
            line = " ".join(_AFTER_LABEL.sub(r"\1: ", line).split())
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

    def is_prose(self, k: int, width: int) -> bool:
        """Whether the line is a comment or has words, and could not be a damaged row."""
        line, is_cell = self[k].strip(), self.notation.is_cell
        is_comment = bool(_COMMENT.match(line))
        if is_comment == has_words(line, self.notation):  # It is both, or neither.
            return is_comment
        cells = [cell for cell in self.cells(k) if cell or "" in self.notation.own]
        if is_comment and self.separator == " ":  # "# 1 0" may be a row, above all in a view.
            return len(cells) != width and not (is_cell("#") and any(map(is_cell, cells[1:])))
        if is_comment:
            return not all(map(is_cell, cells))
        # A damaged row has half a row of cells, or is as long as a row and is no sentence.
        if self.separator:
            # "3 mines" and "9 x 9 board" are titles, but "0 1 oops" and "0,oops" are not.
            start = cells[: 2 if self.separator == " " else 1]
            starts_like_row = all(map(is_cell, start)) and start[1:] != ["x"]
            has_cells = starts_like_row or 2 * sum(map(is_cell, cells)) >= width
        else:
            first = line.split()[0]
            starts_like_row = 2 * sum(map(is_cell, first)) >= max(len(first), width)
            has_cells = starts_like_row or self._characters.issuperset(cells[-width:])
        is_sentence = " " in line and (not self.separator or len(set(cells)) == len(cells))
        return not has_cells and (len(cells) != width or is_sentence)

    @cached_property
    def _characters(self) -> set[str]:
        return {char for k in self.wordless for char in self[k]} - {" "}

    def _is_wordless(self, line: str) -> bool:
        is_comment = _COMMENT.match(line) and not self.notation.is_cell("#")
        is_empty = not line.strip().strip(self._padding)
        return not (is_empty or is_comment or has_words(line, self.notation))

    def _find_separator(self) -> str:
        own, is_cell = self.notation.own, self.notation.is_cell
        line = _QUOTED.sub("0", self[self.typical_row(0)])
        # A tab may also be an indent, or stand after a comma or at the end of a line.
        inner = line.strip()
        has_tabs = not inner or is_cell(inner) or "\t" in inner.replace(",\t", "")
        for separator in ";\t," if has_tabs else ";,":
            if separator in line and separator not in own:
                return separator
        rows = (self[k].strip().strip('"') for k in [self.typical_row(0), *self.wordless])
        has_packed_row = any(len(row.split()) == 1 and not is_cell(row) for row in rows)
        return "" if " " in own or (len(line.split()) == 1 and has_packed_row) else " "
