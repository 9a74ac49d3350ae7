"""Bases that make an object print as a board or as a table, and show as one in a notebook.

A `repr` has no board, so that it stays short in lists, logs and debuggers.
"""

from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from .._support.cells import MINE, View
from .._support.topology import describe, topology_comment, with_holes
from .._support.topology_array import topology_of
from .text import render

# A notebook stores its output, and a terminal loses what scrolls away. So much is shown at most.
_MOST_SIDE = 50
_MOST_BOARDS = 3
_MOST_ROWS = 60
_FIRST_ROWS = 10  # of a table that has more than that


def show_as_printed(thing: object, printer: Any, is_cycle: bool) -> None:
    """A `_repr_pretty_`, which has IPython show what `print` does. It must be beside `__repr__`."""
    printer.text(str(thing))


class PrintsViews:
    """It prints as a caption above its view, or above the first few of a batch."""

    def _caption(self) -> str:
        raise NotImplementedError

    def _views(self) -> View:
        return cast(View, cast(Any, self).view)

    def __repr__(self) -> str:
        return f"<{self._caption()}>"

    def __str__(self) -> str:
        views = self._views()
        shown, caption = self._excerpt(views)
        topology = with_holes(topology_of(None, views), None)  # The views show their holes.
        drawn = render(shown, topology="hex" if topology.neighbors == "hex" else None)
        drawn = drawn.replace(str(MINE), "*")
        # This text can be pasted into a file. Then the comments give its topology, and the dots
        # keep a corner from loading as a whole board.
        if shown.shape[1:] != views.shape[-2:]:
            drawn = "\n".join(row and f"{row} ..." for row in drawn.splitlines())
        return f"# {caption}\n{topology_comment(topology)}{drawn}"

    _repr_pretty_ = show_as_printed

    def _repr_html_(self) -> str:
        from . import html  # Only notebooks need it.

        views = self._views()
        return html.boards(*self._excerpt(views), topology_of(None, views).neighbors == "hex")

    def _excerpt(self, views: View) -> tuple[View, str]:
        """Return a stack of what is shown, and the caption, which says if that is not all."""
        stack = np.asarray(views).reshape(-1, *views.shape[-2:])
        shown = stack[:_MOST_BOARDS, :_MOST_SIDE, :_MOST_SIDE]
        parts = ["the top left {}x{}".format(*shown.shape[1:])] * (shown[0].size < stack[0].size)
        parts += [f"the first {len(shown)}"] * (len(shown) < len(stack))
        return shown, self._caption() + f" (showing {' of '.join(parts)})" * bool(parts)


class PrintsTable:
    """It prints as its `table`, without the need for pandas."""

    def table(self) -> dict[str, NDArray[Any]]:
        raise NotImplementedError

    def _columns(self) -> dict[str, Any]:
        """Return the columns to show. With none, the `repr` is shown."""
        return self.table()

    def __str__(self) -> str:
        rows, footer = _table_excerpt(self._columns())
        if not rows[0]:
            return repr(self)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(str.rjust, row, widths)) for row in rows]
        return "\n".join(lines + [footer] * bool(footer))

    def _repr_html_(self) -> str | None:
        from . import html

        rows, footer = _table_excerpt(self._columns())
        return html.table(rows, footer) if rows[0] else None


def counted(count: object, one: str, many: str = "") -> str:
    """Write "1 mine" or "3 mines"."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def describe_views(views: View) -> str:
    """Name a board or a batch for a caption, as in "9x9 torus" or "batch of 100, 9x9"."""
    board = describe(views.shape[-2], views.shape[-1], topology_of(None, views))
    return board if views.ndim == 2 else f"batch of {len(views)}, {board}"


def _table_excerpt(columns: dict[str, Any]) -> tuple[list[list[str]], str]:
    """Return the names and then the first rows, as text, and a line about any other rows."""
    count = len(next(iter(columns.values()), ()))
    shown = count if count <= _MOST_ROWS else _FIRST_ROWS
    rows = [[_cell(column[k]) for column in columns.values()] for k in range(shown)]
    return [list(columns), *rows], f"and {count - shown:,} more rows" * (shown < count)


def _cell(value: object) -> str:
    return f"{value:.6g}" if isinstance(value, float) else str(value)
