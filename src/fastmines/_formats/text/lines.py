"""Single lines of text: how they split into cells, and which are a table's rules."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from ..symbols import MISSING, Notation

BARS = "|¦│┃║╎╏┆┇┊┋"
COMMENT = re.compile(r"\s*+#(?: |[\s,;]*+$)")
_BAR = re.compile(f"[{BARS}]")
_WORD = re.compile(r"[^\W\d_](?:[^\W\d_]++| =$)")  # MATLAB heads a matrix with "A ="
_QUOTED = re.compile(r'"[^"]*+"|\[\d*+,\d*+\]')  # R's labels, such as [1,], hold a comma too
_BOX_LINE = re.compile(rf"(?![{BARS}])[\u2500-\u257f]")
_STROKES = re.compile(rf"(?=[-=+:_~\s|¦\u2500-\u257f]++$).*?(?:[-=+:_~]{{2}}|{_BOX_LINE.pattern})")
_DASHES = re.compile(rf"\s*+[{BARS}]?[-_]++[{BARS}]?\s*+")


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
        self.notation, own = notation, notation.own
        self._padding = "".join(set(' \t,;"' + BARS) - set(own))  # all that an empty row holds
        strokes = [k for k, line in enumerate(lines) if _STROKES.match(line)]
        is_wordless = np.fromiter(map(lru_cache(maxsize=1024)(self._is_wordless), lines), np.bool_)
        is_wordless[strokes] = False
        if re.fullmatch(r"(?:\d++[ ,]\d[\d ,]*+)?", "\n".join(compress(lines, is_wordless))):
            # There is at most a line with the size, so runs of dashes are packed rows.
            is_wordless[strokes] = [_DASHES.fullmatch(lines[k]) for k in strokes]
        # The lines that can only be rows or headers, from which the form of the rest is judged.
        self.wordless = self._rows = np.flatnonzero(is_wordless)
        if not len(self._rows):  # Each row has a name, or there are no rows.
            named = [k for k, line in enumerate(lines) if _WORD.search(line)] or [0]
            self._rows = np.array([named[len(named) // 2]])
        rows = {lines[k] for k in self._rows.data}
        self.separator = self._find_separator(rows)  # "" if the cells are packed, "|" for any bar
        # Where a space is a zero, no other cell stands alone. If all do, every other one is a gap.
        self._step = 1 + (own.get(" ") == 0 and not any(row[1::2].strip() for row in rows))
        barred = [_BAR.split(row) for row in rows if self.separator == "|" and _BAR.search(row)]
        edges = ({fields[side] for fields in barred} for side in (0, -1))
        # Whether a bar stands to the left of each row, and to the right.
        self.frame = [bool(e) and not "".join(e).strip("" if " " in own else None) for e in edges]
        lasts = ["".join(each[-2:] if self.frame[1] else each[-1:]).strip() for each in barred]
        self._is_packed = all(len(each) - sum(self.frame) <= 2 for each in barred) and any(
            not notation.is_cell(last) and all(map(notation.is_cell, last or " ")) for last in lasts
        )
        self.rules = {k for k in strokes if self._is_rule(k)}

    def cells(self, k: int) -> list[str]:
        """Split a line. Spaces part cells between tabs and bars too, but not a name's words."""
        fields, notation = self.fields(k), self.notation
        if self._is_packed and fields and " " not in fields[-1]:
            return fields[:-1] + notation.unpack(fields[-1])
        if self.separator not in ("|", "\t") or " " not in self[k]:
            return fields
        return [cell for field in fields for cell in self._split_at_spaces(field)]

    def fields(self, k: int) -> list[str]:
        """Split a line at its separator alone, and take off its frame."""
        line, own = self[k], self.notation.own
        if not self.separator:
            line = line[:: self._step] if " " in own else line.strip().strip(self._padding)
            return self.notation.unpack(line)
        if self.separator == "|":
            fields = _BAR.split(line)
            left, right = (self.frame[side] and not fields[side].strip() for side in (0, -1))
            fields = fields[left : len(fields) - right]
        else:
            line = " ".join(line.split()) if self.separator == " " else line
            rows = csv.reader([line], delimiter=self.separator, skipinitialspace=' "' in line)
            try:
                fields = next(rows)
            except csv.Error as error:
                raise ValueError(f"line {k + 1}: {error}") from None
        blank = " " * (" " in own)  # It stays a cell however it is padded.
        return [field if field in own else field.strip() or blank * bool(field) for field in fields]

    def is_spaced(self, k: int) -> bool:
        """Whether the line has several cells between two of its bars."""
        return self.separator == "|" and len(self.fields(k)) < len(self.cells(k))

    def is_blank(self, k: int) -> bool:
        """Whether the line is white space, and not a row of spaces or of empty cells."""
        line, own = self[k], self.notation.own
        is_row = (" " in own and " " in line) or (self.separator == "\t" and "\t" in line)
        return not line.strip() and not is_row

    def is_empty_row(self, k: int) -> bool:
        """Whether the line has only empty cells, and `symbols` gives those no meaning."""
        return "" not in self.notation.own and not self[k].strip(self._padding)

    def typical_row(self, start: int) -> int:
        """Find a row from `start` on: the second wordless line, as the first may be a header."""
        second = int(self._rows.searchsorted(start)) + 1
        return int(self._rows[min(second, len(self._rows) - 1)])

    def from_first_row(self, indices: Sequence[int]) -> Sequence[int]:
        """Skip the empty rows with which these lines begin."""
        filled = (at for at, k in enumerate(indices) if not self.is_empty_row(k))
        return indices[next(filled, len(indices)) :]

    def _split_at_spaces(self, field: str) -> list[str]:
        parts = field.split()
        is_name = any(has_words(part, self.notation) and not part[-1].isdigit() for part in parts)
        return [field] if len(parts) < 2 or is_name or field in self.notation.own else parts

    def _is_rule(self, k: int) -> bool:
        """Whether a line of strokes is no row: its strokes are not cells, nor as many as those."""
        line = self[k].strip()
        if _BOX_LINE.search(line) and not any(map(self.notation.is_cell, line)):
            return True
        is_outside_bars = self.separator == "|" and not _BAR.search(line)
        if all(map(self.notation.is_cell, self.cells(k))) and not is_outside_bars:
            return False
        at = int(self._rows.searchsorted(k))
        widths = {len(self.cells(n)) for n in self._rows[max(at - 1, 0) : at + 2] if n != k} or {0}
        strokes = len(_BAR.sub("", "".join(line.split())))
        return strokes not in widths and (strokes > min(widths) or strokes == len(line) > 2)

    def _is_wordless(self, line: str) -> bool:
        is_comment = COMMENT.match(line) and not self.notation.is_cell("#")
        is_empty = not line.strip().strip(self._padding)
        return not (is_empty or is_comment or has_words(line, self.notation))

    def _find_separator(self, rows: set[str]) -> str:
        """Take a typical row's. Semicolons and tabs come first, as commas may be decimal ones."""
        own, is_cell = self.notation.own, self.notation.is_cell
        line = _QUOTED.sub("0", self[self.typical_row(0)])
        if set(_BAR.findall(line)) - set(own):
            return "|"
        # A tab separates if it stands between cells, or if the row is empty but for one cell.
        # Otherwise it is an indent, or stands after a comma or at the end of the line.
        inner = line.strip()
        may_be_tab = "\t" in inner.replace(",\t", "") or not inner or is_cell(inner)
        for separator in ";\t," if may_be_tab else ";,":
            if separator in line and separator not in own:
                return separator
        # A row of one word may be packed cells, such as "010", or one column, such as "1.0".
        words = (row.strip().strip('"') for row in rows)
        has_packed_row = any(len(word.split()) == 1 and not is_cell(word) for word in words)
        return "" if " " in own or (len(line.split()) == 1 and has_packed_row) else " "
