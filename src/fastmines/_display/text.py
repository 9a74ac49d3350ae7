"""Boards and views as text."""

from functools import lru_cache

from numpy.typing import ArrayLike

from .. import _kernels
from .._support.cells import HOLE, is_mine_grid
from .._support.checks import brief_repr, check_bool
from .._support.topology import TopologyLike, check_topology, show_holes
from .._support.topology_array import topology_of
from .lookup import write_cells

_DIGITS = tuple("2345678")


def render(
    array: ArrayLike,
    *,
    hidden: str = "-",
    flag: str = "F",
    mine: str = "9",
    zero: str = "0",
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
        The symbols for `HIDDEN`, `FLAG`, `MINE`, 0 and `HOLE`. The other numbers are digits.
        The mines of a mine grid are written as `mine` too, but as 1 and never as a board's 9.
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
    one = mine if mine != "9" and is_mine_grid(cells) else "1"
    symbols = hole, flag, hidden, zero, one, *_DIGITS, mine  # those of HOLE to MINE
    rows, cols = cells.shape[-2:]
    topology = check_topology(topology_of(topology, array), rows, cols)
    if topology.neighbors == "hex" and not separator:
        raise ValueError("hexagons need a separator, or a row could not move by half a cell")
    show_holes(cells, topology, may_be_board=True)
    if not labels and topology.neighbors != "hex":
        return write_cells(cells, symbols, separator)
    top, margins = "", [""] * rows
    if labels:
        width = max(map(len, [str(cols - 1), *symbols]))
        symbols = tuple([symbol.rjust(width) for symbol in symbols])
        top, margins = _labels(rows, cols, width, separator)
    if topology.neighbors == "hex":
        half = " " * ((len(symbols[0 - HOLE]) + len(separator)) // 2)
        margins = [margin + half * (r % 2) for r, margin in enumerate(margins)]
    return write_cells(cells, symbols, separator, top, margins)


@lru_cache(maxsize=4)
def _labels(rows: int, cols: int, width: int, separator: str) -> tuple[str, list[str]]:
    """Return the line of column numbers, and what goes before each row."""
    digits = len(str(rows - 1))
    corner, *margins = [str(row).rjust(digits) + separator for row in ["", *range(rows)]]
    return corner + separator.join([str(col).rjust(width) for col in range(cols)]) + "\n", margins


def _check_texts(**texts: object) -> None:
    for name, text in texts.items():
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a string, got {brief_repr(text)}")
