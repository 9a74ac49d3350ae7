"""The links that players share, ``?b=SIZE&m=CELLS``. They are only read, and never fetched.

``b`` is 1, 2 or 3 for the usual sizes, or the width and then the height, which has any odd digit.
``m`` has five cells to a base-32 digit, in row order, with the high bit first.
"""

import base64
import io
import re
from urllib.parse import parse_qs

import numpy as np

from .._support.cells import Grid
from .._support.checks import brief_repr, check_shape
from . import files

_SHAPES = {"1": (9, 9), "2": (16, 16), "3": (16, 30)}
_LINK = rb"(?=(?:\S*?[?&])?[bm]=)\S++"
_LINKS = re.compile(rb"\s*+(?>%b\s*+)++" % _LINK)
_SIZE = re.compile("[0-9]{2,20}")
_NOT_DIGIT = re.compile("[^0-9a-vA-V]")


def are_links(text: bytes) -> bool:
    return b"=" in text and bool(_LINKS.fullmatch(text))


def parse_each(text: bytes) -> list[Grid]:
    """Read a link from each line."""
    grids = []
    for number, line in enumerate(io.BytesIO(text), 1):
        with files.prefix_errors(f"line {number}"):
            grids += [parse(link.decode(errors="replace")) for link in line.split()]
    return grids


def dump(grid: Grid) -> str:
    rows, cols = grid.shape
    digits = len(str(max(rows, cols)))
    presets = {shape: size for size, shape in _SHAPES.items()}
    size = presets.get((rows, cols), f"{cols:0{digits}}{rows:0{digits}}")
    cells = base64.b32hexencode(np.packbits(grid).tobytes()).decode().lower()
    return f"?b={size}&m={cells[: -(-grid.size // 5)]}"


def parse(link: str) -> Grid:
    # The query may follow a "#", in the address of a page that does its own routing.
    query = parse_qs(link.rpartition("?")[2].partition("#")[0])
    for name in "bm":
        if len(query.get(name, ())) != 1:
            raise ValueError(f"a link must have one {name}=, as in ?b=32&m=40")
    (size,), (cells,) = query["b"], query["m"]
    if size in _SHAPES:
        rows, cols = _SHAPES[size]
    elif _SIZE.fullmatch(size):
        rows, cols = check_shape(int(size[len(size) // 2 :]), int(size[: len(size) // 2]))
    else:
        raise ValueError(f"b must be 1, 2, 3, or a width and a height, got {brief_repr(size)}")
    length, spare = -(-rows * cols // 5), -rows * cols % 5
    if wrong := _NOT_DIGIT.search(cells):
        raise ValueError(f"m must have only 0-9 and a-v, got {wrong[0]!r}")
    if len(cells) != length:
        raise ValueError(f"m must have {length} digits for {rows}x{cols} cells, got {len(cells)}")
    if int(cells[-1], 32) % 2**spare:
        raise ValueError(f"m has a mine beyond the last of its {rows}x{cols} cells")
    padded = cells + "0" * (-length % 8)  # eight digits are five whole bytes
    packed = np.frombuffer(int(padded, 32).to_bytes(len(padded) // 8 * 5), np.uint8)
    return np.unpackbits(packed, count=rows * cols).reshape(rows, cols)
