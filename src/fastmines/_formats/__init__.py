"""Mine grids and positions in files. The formats are imported on first use."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING, Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._display.printing import PrintsViews, counted, describe_views
from .._engine.results import public, same_fields
from .._support.cells import Array2D, Grid, View
from .._support.topology import PLANE, Topology, TopologyLike
from .._support.topology_array import attach, topology_of

if TYPE_CHECKING:
    from .._engine.game import Game

FileName: TypeAlias = str | os.PathLike[str]
File: TypeAlias = FileName | IO[Any]
Symbols: TypeAlias = Mapping[Any, SupportsIndex]  # the keys are strings or ints


@public("fastmines")
@dataclass(frozen=True, init=False, eq=False, repr=False)
class Position(PrintsViews):
    """The result of `load_position`: what a player knows in the middle of a game.

    Attributes
    ----------
    view : ndarray of int8
        Numbers from 0 to 8, `HIDDEN`, `FLAG` and `HOLE`.
    mines : int
        How many mines the whole board has, flagged or not.
    topology : Topology
        By default the view's own, or else the plane. The view carries it too.
    """

    view: Array2D[np.int8]
    mines: int
    topology: Topology = PLANE

    def __init__(self, view: View, mines: int, topology: TopologyLike | None = None) -> None:
        found = topology_of(topology, view)
        vars(self).update(view=attach(np.asarray(view), found), mines=mines, topology=found)

    def __setstate__(self, state: dict[str, Any]) -> None:
        Position.__init__(self, **state)  # A stored view may be a plain array.

    __eq__ = same_fields

    def _caption(self) -> str:
        return f"Position {describe_views(self.view)}, {counted(self.mines, 'mine')}"


def load(
    path: File, *, symbols: Symbols | None = None, topology: TopologyLike | None = None
) -> Grid:
    """Read a mine grid from a text, CSV, JSON, ``.npy`` or ``.mbf`` file, or from a link.

    A file that is damaged, too large or has two readings is a `ValueError` that names the cause.

    Parameters
    ----------
    path : str, path-like or open file
        Unless it ends in ``.json``, ``.npy``, ``.mbf`` or ``.abf``, the content decides the
        format. A string that names no file may be a link, ``?b=SIZE&m=CELLS``. It is not fetched.
    symbols : dict, optional
        The number that each further symbol stands for, in text or in a bare JSON list: 0 or 1 in
        a grid, and from 0 to `MINE` in a numbered board.
    topology : str or Topology, optional
        By default the file's own, or else the plane. A file that states one must agree.

    Returns
    -------
    ndarray of uint8
        1 at the mines and 0 elsewhere. Several grids of one shape give a batch.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("puzzle.txt").write_text("..*\\n*..\\n")
    >>> fm.load("puzzle.txt").tolist()
    [[0, 0, 1], [1, 0, 0]]
    """
    from . import files, reading

    return reading.grid_or_batch(files.read(path), symbols, topology)


def loads(
    text: str, *, symbols: Symbols | None = None, topology: TopologyLike | None = None
) -> Grid:
    """Read a mine grid from a string, as `load` reads it from a file.

    Examples
    --------
    >>> fm.loads("EEM\\nMEE", symbols={"E": 0, "M": 1}).tolist()
    [[0, 0, 1], [1, 0, 0]]
    """
    from . import files, reading

    return reading.grid_or_batch(files.read_text(text), symbols, topology)


def save(path: FileName, grid: ArrayLike, *, topology: TopologyLike | None = None) -> None:
    """Write a mine grid to a file. If that fails, an existing file stays as it was.

    Parameters
    ----------
    path : str or path-like
        Ending in ``.txt``, ``.csv``, ``.tsv``, ``.json``, ``.npy``, ``.mbf`` or ``.abf``.
    grid : array_like
        A mine grid of 0 and 1. Only ``.npy`` holds a batch.
    topology : str or Topology, optional
        By default the grid's own, or else the plane. Only ``.json`` holds any other.

    Examples
    --------
    >>> grid = fm.place_mines(16, 30, 99, seed=1)
    >>> fm.save("expert.mbf", grid)
    >>> np.array_equal(fm.load("expert.mbf"), grid)
    True
    """
    from . import writing

    writing.save(path, grid, topology)


def load_position(
    path: File,
    mines: SupportsIndex | None = None,
    *,
    symbols: Symbols | None = None,
    topology: TopologyLike | None = None,
) -> Position:
    """Read a position from a ``.mine`` file, or a view from text, CSV, JSON or ``.npy``.

    It returns a `Position`. A lost game is a `ValueError`, as is any file that `load` finds faulty.

    Parameters
    ----------
    path : str, path-like or open file
        Unless it ends in ``.json``, ``.npy`` or ``.mine``, the content decides the format.
    mines : int, optional
        How many mines the board has. A file that says so must agree, and any other needs it.
    symbols : dict, optional
        What each further symbol stands for, in text or JSON: 0 to 8, `HIDDEN`, `FLAG` or `HOLE`.
    topology : str or Topology, optional
        By default the file's own, or else the plane. A file that states one must agree.

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("view.txt").write_text("0 1 F\\n0 1 -\\n")
    >>> position = fm.load_position("view.txt", mines=1)
    >>> position.view.tolist(), position.mines
    ([[0, 1, -2], [0, 1, -1]], 1)
    """
    from . import files, reading

    return Position(*reading.view(files.read(path), mines, symbols, topology, needs_count=True))


def loads_position(
    text: str,
    mines: SupportsIndex | None = None,
    *,
    symbols: Symbols | None = None,
    topology: TopologyLike | None = None,
) -> Position:
    """Read a position from a string, as `load_position` reads it from a file.

    Examples
    --------
    >>> fm.loads_position("0 1 F\\n0 1 -", mines=1).view.tolist()
    [[0, 1, -2], [0, 1, -1]]
    """
    from . import files, reading

    source = files.read_text(text)
    return Position(*reading.view(source, mines, symbols, topology, needs_count=True))


def save_position(
    path: FileName,
    view: ArrayLike | Game | Position,
    mines: SupportsIndex | None = None,
    *,
    topology: TopologyLike | None = None,
) -> None:
    """Write a position to a file. If that fails, an existing file stays as it was.

    Parameters
    ----------
    path : str or path-like
        Ending in ``.mine``, ``.json`` or ``.npy``. The last holds only the view.
    view : array_like, Game or Position
        What the player sees. A lost game is refused. A game or a position brings the next two.
    mines : int
        How many mines the whole board has.
    topology : str or Topology, optional
        By default the view's own, or else the plane. Only ``.json`` holds more than holes.

    Examples
    --------
    >>> game = fm.Game(9, 9, 10, seed=1)
    >>> _ = game.reveal(4, 4)
    >>> fm.save_position("stuck.mine", game)
    >>> np.array_equal(fm.load_position("stuck.mine").view, game.view)
    True
    """
    from . import writing

    writing.save_position(path, view, mines, topology)
