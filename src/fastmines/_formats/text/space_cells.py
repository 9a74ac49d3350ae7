"""Mine grids drawn with a space for each cell that has no mine, or for each zero."""

import re
from contextlib import suppress

from ..files import BLOCK
from ..symbols import Notation
from . import Reading, read, titles
from .headers import Header
from .lines import Lines

_PICTURE = re.compile(rb"[ 1-8\n]*+[*xX][ *xX1-8\n]*+")
_TO_STARS = bytes.maketrans(b"xX12345678", b"*" * 10)


def read_grids(text: bytes, notation: Notation) -> list[Reading]:
    """Read as `read` does, but let a space be a cell if the text has no other symbol for zero.

    Spaces that stand in the same places on every line are more likely an indent or separators.
    """
    if " " in notation.own or b" " not in text or not any(mine in text for mine in b"*xX"):
        return read(text, notation)
    picture = notation.extended({" ": 0})
    rows = titles.strip(Lines.of(text, picture.padding), picture)
    if Header.of(rows):
        rows = rows.rest
    if not _PICTURE.fullmatch(text, rows.start, rows.end):
        return read(text, notation)

    sample = text[rows.start : text.index(b"\n", min(rows.start + BLOCK, rows.end - 1))]
    patterns = set(sample.translate(_TO_STARS).split(b"\n")) - {b""}
    is_irregular = len({pattern.rstrip() for pattern in patterns} - {b""}) > 1
    if is_irregular and not re.search(b"[1-8]", sample):
        return read(text, picture)  # the other reading could only be a grid of nothing but mines
    first, second = (picture, notation) if len(patterns) > 1 else (notation, picture)
    try:
        return read(text, first)
    except ValueError:
        with suppress(ValueError):
            return read(text, second)
        raise
