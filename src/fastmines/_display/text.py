"""Boards and views as text."""

from numpy.typing import ArrayLike

from .. import _kernels
from .._support.arrays import stacked
from .._support.checks import brief_repr


def render(
    array: ArrayLike,
    *,
    hidden: str = "-",
    flag: str = "F",
    mine: str = "9",
    zero: str = "0",
    separator: str = " ",
) -> str:
    """Write a mine grid, board or view as text, a line for each row.

    Parameters
    ----------
    array : array_like
        What to write. The boards of a batch are set apart by blank lines.
    hidden, flag, mine, zero : str
        The symbols for `HIDDEN`, `FLAG`, `MINE` and 0. The other numbers are digits.
    separator : str, default " "
        What stands between cells.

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
    >>> print(fm.render(grid * fm.MINE, mine="*", zero=".", separator=""))
    .*.
    ..*
    """
    texts = {"hidden": hidden, "flag": flag, "mine": mine, "zero": zero, "separator": separator}
    for name, text in texts.items():
        if not isinstance(text, str):
            raise TypeError(f"{name} must be a string, got {brief_repr(text)}")
    symbols = [zero, *"12345678", mine, flag, hidden]  # negative values index from the end
    return "\n\n".join(
        "\n".join(separator.join([symbols[cell] for cell in row.data]) for row in board)
        for board in stacked(_kernels.active.as_view("array", array, batch=True))
    )
