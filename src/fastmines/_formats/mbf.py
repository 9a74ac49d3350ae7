"""Minesweeper X's `.mbf` and Arbiter's `.abf`: a header, then an x and a y for each mine."""

import re
import struct

import numpy as np

from .._support.cells import Grid
from . import files

SUFFIXES = (".mbf", ".abf")
_HEADER = struct.Struct(">BBH")  # width, height, mines
_MAX_SIDE = 255
_HEX = re.compile(rb"(?>\s*+[0-9A-Fa-f]{2}){4,}+\s*+")
_TEXT = re.compile(rb"[ -~\s]++")


def parse(data: bytes) -> Grid:
    if len(data) < _HEADER.size:
        raise ValueError(f"truncated at byte {len(data)}: the header takes {_HEADER.size}")
    cols, rows, mines = _HEADER.unpack_from(data)
    if not rows or not cols:
        raise ValueError(f"the header gives an empty board, of width {cols} and height {rows}")
    length = _HEADER.size + 2 * mines
    if len(data) != length and _HEX.fullmatch(data):
        raise ValueError("it is the hexadecimal text of a .mbf file: convert it with bytes.fromhex")
    if len(data) != length and _TEXT.fullmatch(data):
        raise ValueError("it is text, and a .mbf file is binary: give it a name that ends in .txt")
    files.check_length(len(data), length, f"{mines} mines take")
    grid = np.zeros((rows, cols), np.uint8)
    for offset in range(_HEADER.size, length, 2):
        x, y = data[offset : offset + 2]
        on_board = x < cols and y < rows
        if not on_board or grid[y, x]:
            fault = "listed twice" if on_board else f"off the board, {cols} wide and {rows} high"
            raise ValueError(f"byte {offset}: the mine at x={x}, y={y} is {fault}")
        grid[y, x] = 1
    return grid


def dump(grid: Grid) -> bytes:
    rows, cols = grid.shape
    if max(rows, cols) > _MAX_SIDE:
        raise ValueError(f".mbf holds at most {_MAX_SIDE} rows and columns, got {rows}x{cols}")
    places = np.argwhere(grid)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(cols, rows, len(places)) + places.tobytes()
