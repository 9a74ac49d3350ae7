"""Step 2: taking off the comments and the lines of words that stand above and below a table.

Dropping a damaged row would change the board in silence, so a line that may be one stays, and is
then reported as a bad row. Only prose that is far from the table comes off without that test.
"""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from string import ascii_letters

from ..files import BLOCK
from ..symbols import STAND_INS, Notation
from .headers import Header
from .lines import Lines, fields_of
from .table import separator_of

_MAX_TITLE = 1000  # characters; near the table, a longer line is taken for a row
_NEAR = 2**10  # bytes of a title, next to the table, that are searched for damaged rows
_WORD = re.compile(r"(?<![\w.*])[^\W\d_]{2,}")
_LETTERS = {*ascii_letters.encode(), *range(0x80, 0x100)}  # as bytes of UTF-8
_GAPS = re.compile(r"[\s,;]+")
# What spreadsheets and people put in a cell, and so no sign of a title.
_VALUES = {"yes", "no", "na", "nan", "inf", "null", "none", "div", "ref", "value", "name", "num"}

# Any comment, as "# 1 0"; one with a piece of two characters, as "# 12"; and one with a word.
_COMMENT = rb"[ \t,;]*+#(?=[\s,;])"
_LONG_COMMENT = _COMMENT + rb"(?>[ \t,;]++[^\s,;](?![^\s,;]))*+[ \t,;]++\S"
_WORDY_COMMENT = _COMMENT + rb".*?[A-Za-z]{2}"


def strip(lines: Lines, notation: Notation) -> Lines:
    """Return the lines from the first that may be a row to the last."""
    return _strip_end(strip_top(lines, notation), notation, from_top=False)


def strip_top(lines: Lines, notation: Notation) -> Lines:
    return _strip_end(lines, notation, from_top=True)


def comment_pattern(notation: Notation) -> bytes:
    """Match the start of a line that is a comment, whatever rows stand beside it."""
    if notation.code("#") is None:
        return _LONG_COMMENT
    # Only letters tell a comment from a row, unless a symbol could pass for a word.
    return b"(?!)" if any(len(symbol) > 1 for symbol in notation.own) else _WORDY_COMMENT


def title_test(rows: Lines, notation: Notation) -> Callable[[str], bool]:
    """Return a test of whether a line beside these rows is a title."""
    may_be_row = _row_test(rows, rows, notation)

    def is_title(line: str) -> bool:
        text = line.strip(notation.padding)
        return _is_text(text, rows.first, notation) and not may_be_row(text)

    return is_title


def has_words(text: str, notation: Notation) -> bool:
    """Look for prose, as opposed to cells, misspelt cells and spreadsheets' error values."""
    return len(text) <= _MAX_TITLE and any(
        not _is_value(word, notation) for word in _WORD.findall(text)
    )


def are_names(fields: list[str], notation: Notation) -> bool:
    """Recognize the names of columns: letters in a run, or different words."""
    if all(len(field) == 1 and field.isalpha() for field in fields):
        return all(ord(field) == k for k, field in enumerate(fields, ord(fields[0])))
    values = sum(_is_value(field.strip("#!?/0"), notation) for field in fields if len(field) > 1)
    return (
        len(set(fields)) == len(fields) > 2 * values
        and all(re.search(r"[^\W\d_]", field) for field in fields)
        and not any(len(field) > 1 and notation.code(field) is not None for field in fields)
    )


def _is_value(word: str, notation: Notation) -> bool:
    lower = word.lower()
    return (
        len(set(lower)) == 1
        or lower in _VALUES
        or notation.code(word) is not None
        or all(notation.code(letter) is not None for letter in word)
        or _is_misspelt_bool(lower)
    )


@lru_cache(maxsize=256)
def _is_misspelt_bool(word: str) -> bool:
    return bool(get_close_matches(word, ("true", "false"), cutoff=0.75))


def _strip_end(lines: Lines, notation: Notation, from_top: bool) -> Lines:
    """Pass over comments and the far part of a long title in bulk, and judge the rest by line."""
    lines = _skip_comments(lines, notation, from_top)
    inner = lines.skip(_prose(notation), from_top) or lines
    if inner is lines:  # no line is prose, or all are
        return _peel(lines, notation, from_top)
    near = lines.span(  # with `_NEAR` bytes of the title, in whole lines
        max(lines.text.rfind(b"\n", 0, max(inner.start - _NEAR, 0)) + 1, lines.start),
        lines.text.find(b"\n", inner.end + _NEAR, lines.end) + 1 or lines.end,
    )
    rows = _peel(near, notation, from_top)
    # If nothing has come off, the cut was made among rows that only look like prose.
    return _peel(lines, notation, from_top) if rows == near else rows


def _prose(notation: Notation) -> bytes:
    """Return the pattern of a line that has a letter which no cell has, and is no labelled row."""
    spelt = "".join([*notation.usual, *notation.own]).encode()
    letters = bytes(_LETTERS.difference(spelt.upper(), spelt.lower()))
    to_letter = rb"[^\n%b]{0,%d}+[%b]" % (letters, _MAX_TITLE, letters)
    # The letter comes after the first word, or else the line is like "Notes" or "Board 12".
    words = rb"[ \t,;]*+(?:[^\s,;]++%b|[^\s,;]{3,}+(?: [0-9]+)?\n)" % to_letter
    ends_in_two_cells = rb".*+(?<=(?:[ \t,;][0-9.*]){2})"
    return rb"(?=%b)(?!%b)%b" % (to_letter, ends_in_two_cells, words)


def _skip_comments(lines: Lines, notation: Notation, from_top: bool) -> Lines:
    """Pass over the lines that are surely comments, such as "# seed 1"."""
    if notation.code("#") is not None:
        return lines.skip(comment_pattern(notation), from_top)
    inner = lines.skip(_COMMENT, from_top)
    if inner is lines or not inner:
        return inner
    # The innermost comment is put back if it may be a damaged row, as "# 1 0" may.
    if from_top:
        inner = lines.span(lines.span(lines.start, inner.start).last.start, lines.end)
    else:
        inner = lines.span(lines.start, lines.span(inner.end, lines.end).first_end)
    return inner.skip(_LONG_COMMENT, from_top)


def _peel(lines: Lines, notation: Notation, from_top: bool) -> Lines:
    """Take the lines of text off one end, as far as the first that may be a damaged row."""

    def outermost(block: Lines) -> Lines:
        return block if from_top else block.last

    def inward(block: Lines) -> Lines:
        """Return the lines other than the outermost."""
        others = block.rest if from_top else block.span(block.start, block.last.start)
        return _skip_comments(others, notation, from_top)

    rows = lines
    while rows:
        line, others = outermost(rows), inward(rows)
        between = (line.first_end, others.start) if from_top else (others.end, line.start)
        is_beside = others and not lines.span(*between)  # with no comment between them
        if not _is_text(line.first, outermost(others).first if is_beside else None, notation):
            break
        rows = others
    if rows is lines or not rows:
        return lines
    if (header := Header.of(line)) and header.is_mine_file:
        return rows
    may_be_row = _row_test(outermost(others) if header and others else line, rows, notation)
    while lines != rows and not may_be_row(outermost(lines).first.lstrip(notation.padding)):
        lines = inward(lines)
    return lines


def _is_text(line: str, beside: str | None, notation: Notation) -> bool:
    """Look for words, or for "# " on a line that does not look like the row beside it."""
    text = line.lstrip(notation.padding)
    mark, *rest = _GAPS.split(text)
    width = 0 if beside is None else len(_GAPS.split(beside.lstrip(notation.padding)))
    is_row = width == 1 + len(rest) and all(
        len(piece) == 1 or notation.code(piece) is not None for piece in rest
    )
    is_packed_row = bool(rest) and all(notation.code(symbol) is not None for symbol in text)
    return (mark == "#" and not is_row and not is_packed_row) or has_words(text, notation)


def _row_test(nearest: Lines, rows: Lines, notation: Notation) -> Callable[[str], bool]:
    """Return a test of whether a line of text is enough like the nearest row to be one."""
    separator = separator_of(nearest, notation)
    model = list(fields_of(nearest.first.lstrip(notation.padding), separator))
    width, alike = len(model), set(model) | set(".*" if set(model) <= set(".*") else "01")
    # The x in "9 x 9 board" is no cell, unless the rows have one too.
    sample = rows.text[rows.start : min(rows.start + BLOCK, rows.end)].upper()
    unused = {symbol for symbol in STAND_INS.keys() - notation.own if symbol.encode() not in sample}

    def is_cell(piece: str) -> bool:
        return piece.upper() not in unused and notation.code(piece) is not None

    def may_be_row(text: str) -> bool:
        pieces = _GAPS.split(text)
        cells = list(map(is_cell, pieces))
        if pieces[0] == "#" and not cells[0]:
            return False
        if sum(cells) >= max(width - 1, 1) or (cells[0] and 2 * sum(cells) > len(pieces)):
            return True  # nearly a row's worth of cells, or mostly cells
        if not separator:  # as long as a row, or with a piece that is half made of its symbols
            return (len(pieces) == 1 and len(text) == width) or any(
                2 * sum(map(alike.__contains__, piece)) >= max(len(piece), width)
                for piece in pieces
            )
        fields = list(fields_of(text, separator))
        if separator in ",;" and is_cell(fields[0]):
            return True
        return len(fields) == width and not (width > 1 and are_names(fields, notation))

    return may_be_row
