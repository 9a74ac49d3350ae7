"""The words in which a board is shown."""

from .._display.text import render
from .._support.cells import View


def introduce(rows: int, cols: int, mines: int) -> str:
    return (
        f"This Minesweeper board has {rows} rows, {cols} columns and {mines} "
        f"mine{'s' * (mines != 1)}. Rows are numbered from 0 down the left, and columns from 0 "
        "along the top. ? is a hidden cell. A number is an open cell, and says how many of the "
        "cells around it, diagonals included, are mines."
    )


def draw(view: View) -> str:
    return render(view, hidden="?", mine="*", labels=True)
