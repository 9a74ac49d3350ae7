"""Boards and views as text."""

from numpy.typing import ArrayLike

from .. import _kernels
from .._support.arrays import stacked
from .._support.cells import is_mine_grid
from .._support.checks import brief_repr, check_bool
from .._support.topology import TopologyLike, check_topology, show_holes
from .._support.topology_array import topology_of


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
    texts = {"hidden": hidden, "flag": flag, "mine": mine, "zero": zero, "hole": hole}
    for name, text in (texts | {"separator": separator}).items():
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a string, got {brief_repr(text)}")
    symbols = [zero, *"12345678", mine, hole, flag, hidden]  # negative values index from the end
    if check_bool("labels", labels) and not separator:
        raise ValueError("labels need a separator, or their digits would run together")
    boards = stacked(_kernels.active.as_view("array", array, batch=True))
    if mine != "9" and is_mine_grid(boards):
        symbols[1] = mine
    _, rows, cols = boards.shape
    shape = check_topology(topology_of(topology, array), rows, cols)
    show_holes(boards, shape, may_be_board=True)
    top, margins = "", [""] * rows
    if labels:
        width = max(map(len, [str(cols - 1), *symbols]))
        symbols = [symbol.rjust(width) for symbol in symbols]
        corner, *margins = (f"{r:>{len(str(rows - 1))}}{separator}" for r in ["", *range(rows)])
        top = corner + separator.join(f"{c:>{width}}" for c in range(cols)) + "\n"
    if shape.neighbors == "hex":
        if not separator:
            raise ValueError("hexagons need a separator, or a row could not move by half a cell")
        half = " " * ((len(symbols[0]) + len(separator)) // 2)
        margins = [margin + half * (r % 2) for r, margin in enumerate(margins)]
    return "\n\n".join(
        top
        + "\n".join(
            margin + separator.join([symbols[cell] for cell in row.data])
            for margin, row in zip(margins, board, strict=True)
        )
        for board in boards
    )
