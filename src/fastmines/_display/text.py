"""Boards and views as text."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from unicodedata import category, east_asian_width

from numpy.typing import ArrayLike

from .. import _kernels
from .._support.cells import HOLE, is_mine_grid
from .._support.checks import brief_repr, check_bool
from .._support.topology import TopologyLike, check_topology, show_holes
from .._support.topology_array import topology_of
from .lookup import write_cells

DIGITS = "12345678"


def render(
    array: ArrayLike,
    *,
    hidden: str = "-",
    flag: str = "F",
    mine: str = "9",
    zero: str = "0",
    numbers: Sequence[str] = DIGITS,
    hole: str = "/",
    separator: str = " ",
    labels: bool = False,
    topology: TopologyLike | None = None,
) -> str:
    """Write a mine grid, board or view as text, a line for each row.

    Parameters
    ----------
    array : array_like
        What to write. The boards of a batch are set apart by blank lines.
    hidden, flag, mine, zero, hole : str
        The symbols for `HIDDEN`, `FLAG`, `MINE`, 0 and `HOLE`. The mines of a mine grid are
        written as `mine` too, but as 1 and never as a board's 9.
    numbers : sequence of str, default "12345678"
        The symbols for 1 to 8.
    separator : str, default " "
        What stands between cells.
    labels : bool, default False
        Number the rows and the columns from 0, and align the cells. It needs a separator.
        `loads` and `loads_position` take the numbers off again.
    topology : {"plane", "torus", "hex"} or Topology, optional
        By default the array's own, or else the plane. Odd rows of hexagons are indented by half a
        cell, given a separator.

    Returns
    -------
    str
        With no newline at the end.

    Examples
    --------
    >>> print(fm.render([[0, 1, fm.FLAG], [0, 1, fm.HIDDEN]]))
    0 1 F
    0 1 -
    >>> grid = np.array([[0, 1, 0], [0, 0, 1]])
    >>> print(fm.render(grid, mine="*", zero=".", separator=""))
    .*.
    ..*
    >>> print(fm.render(grid, labels=True))
      0 1 2
    0 0 1 0
    1 0 0 1
    """
    try:
        "".join((hidden, flag, mine, zero, hole, separator))  # the quickest check of their types
    except TypeError:
        _check_texts(hidden=hidden, flag=flag, mine=mine, zero=zero, hole=hole, separator=separator)
    if check_bool("labels", labels) and not separator:
        raise ValueError("labels need a separator, or their digits would run together")
    cells = _kernels.active.as_view("array", array, batch=True)
    one, *others = DIGITS if numbers is DIGITS else _check_numbers(numbers)
    if mine != "9" and is_mine_grid(cells):
        one = mine
    symbols = hole, flag, hidden, zero, one, *others, mine  # those of HOLE to MINE
    rows, cols = cells.shape[-2:]
    topology = check_topology(topology_of(topology, array), rows, cols)
    if topology.neighbors == "hex" and not separator:
        raise ValueError("hexagons need a separator, or a row could not move by half a cell")
    show_holes(cells, topology, may_be_board=True)
    if not labels and topology.neighbors != "hex":
        return write_cells(cells, symbols, separator)
    top, margins = "", [""] * rows
    if labels:
        symbols, top, margins = _labelled(rows, cols, symbols, separator)
    if topology.neighbors == "hex":
        half = " " * (_width(symbols[0 - HOLE] + separator) // 2)
        margins = [margin + half * (r % 2) for r, margin in enumerate(margins)]
    return write_cells(cells, symbols, separator, top, margins)


@lru_cache(maxsize=4)
def _labelled(
    rows: int, cols: int, symbols: tuple[str, ...], separator: str
) -> tuple[tuple[str, ...], str, list[str]]:
    """Return the symbols at one width, the line of column numbers, and each row's label."""
    width, digits = max(map(_width, [str(cols - 1), *symbols])), len(str(rows - 1))
    corner, *margins = [str(row).rjust(digits) + separator for row in ["", *range(rows)]]
    top = corner + separator.join([str(col).rjust(width) for col in range(cols)]) + "\n"
    return tuple(" " * (width - _width(symbol)) + symbol for symbol in symbols), top, margins


def _width(text: str) -> int:
    """Return how many columns of a terminal it takes. An emoji takes two."""
    widths: list[int] = []
    for character in text:
        if character == "\N{VARIATION SELECTOR-16}" and widths:  # It makes an emoji of the last.
            widths[-1] = 2
        elif category(character) not in ("Mn", "Me", "Cf"):  # which are drawn on another
            widths.append(1 + (east_asian_width(character) in "WF"))
    return sum(widths)


def _check_numbers(numbers: object) -> Sequence[str]:
    if not isinstance(numbers, Sequence) or not all(isinstance(each, str) for each in numbers):
        raise TypeError(f"numbers must be a sequence of strings, got {brief_repr(numbers)}")
    if len(numbers) != len(DIGITS):
        raise ValueError(f"numbers must be the 8 symbols for 1 to 8, got {brief_repr(numbers)}")
    return numbers


def _check_texts(**texts: object) -> None:
    for name, text in texts.items():
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a string, got {brief_repr(text)}")
