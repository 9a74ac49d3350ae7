"""A single game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._display.printing import PrintsViews, counted
from .._display.text import DIGITS, render
from .._support.arrays import read_only
from .._support.cells import MINE, Array2D, Connectivity, FirstClick, Grid, Status
from .._support.rules import cells_on
from .._support.seed import Seed
from .._support.slices import equal_to
from .._support.topology import (
    Topology,
    TopologyLike,
    describe,
)
from .._support.topology_array import attach
from .game_record import Move, at_start, list_moves, replayed
from .game_state import game_from_grid, restore_game, store_game

if TYPE_CHECKING:
    from .._kernels.python import GameCore

_STATUSES = tuple(Status)


class Game(PrintsViews):
    """A game of Minesweeper. The mines are placed when the first cell is revealed.

    Parameters
    ----------
    rows, cols, mines, seed, index
        As for `place_mines`, whose grid for the first cell revealed the game gets.
    first_click : {"safe", "opening", "any"}, default "safe"
        Whether the first cell revealed is never a mine, always a zero, or anything.
    connectivity : {8, 4}, default 8
        With 4, an opening spreads only up, down, left and right.
    topology : {"plane", "torus", "hex"} or Topology, optional
        By default the plane. A move on a hole does nothing.

    Notes
    -----
    A mine count that some first click could not satisfy is refused at once. A game with no safe
    cell starts as won.

    The fill opens only hidden, unflagged cells, and spreads only from zeros that it has just
    opened. With ``connectivity=4`` the numbers still count eight neighbours.

    A game can be copied and pickled. Threads may share one, and each move is whole. On a board of
    more than 65,536 cells, a move or a copy that meets another thread's move can raise
    `RuntimeError`, and changes nothing.

    Reading `last_opened`, or a chord that goes on after a fill, takes up to 48 bytes for each 64
    cells in a row that opened. A chord that runs out of memory there may have made some of its
    clicks.

    Examples
    --------
    >>> game = fm.Game(4, 6, 3, seed=1, first_click="opening")
    >>> game.reveal(0, 0)
    11
    >>> print(game)
    # Game 4x6, 3 mines, seed=1, index=0: playing, 11 of 21 safe cells open
    0 1 - - - -
    0 1 1 - - -
    0 0 1 - - -
    0 0 1 - - -
    >>> print(game.status)
    PLAYING
    """

    __module__ = "fastmines"

    _core: GameCore
    _grid: Grid | None = None  # made on first use, to keep starting and copying a game cheap

    def __init__(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        *,
        seed: Seed = None,
        index: SupportsIndex = 0,
        first_click: FirstClick = "safe",
        connectivity: Connectivity = 8,
        topology: TopologyLike | None = None,
    ) -> None:
        kernels = _kernels.active
        self._core = kernels.new_game(
            kernels.check_game(rows, cols, mines, first_click, connectivity, index, seed, topology)
        )
        self._grid = None

    @classmethod
    def from_grid(
        cls,
        grid: ArrayLike,
        *,
        view: ArrayLike | None = None,
        connectivity: Connectivity = 8,
        topology: TopologyLike | None = None,
    ) -> Self:
        """Start a game on a given mine grid, or carry one on from a view. Both are copied.

        Parameters
        ----------
        grid : array_like
            One mine grid of 0 and 1.
        view : array_like, optional
            What is open or flagged already. It is taken as it is: a zero in it does not spread,
            a flag may be wrong, and an open mine makes a lost game.
        connectivity
            As for `Game`.
        topology : {"plane", "torus", "hex"} or Topology, optional
            By default that of the grid or the view, or else the plane. Each `HOLE` of the view is
            a hole too.

        Returns
        -------
        Game
            Its `seed` is None, and its first click is not protected.

        Raises
        ------
        ValueError
            If an open cell of the view differs from the grid's. The message names it.

        Examples
        --------
        >>> game = fm.Game.from_grid([[0, 0, 0, 1]])
        >>> game.reveal(0, 0), game.status.name
        (3, 'WON')
        >>> game = fm.Game.from_grid([[0, 0, 0, 1]], view=[[0, -1, 1, -1]])
        >>> game.reveal(0, 1), game.status.name
        (1, 'WON')
        """
        return cls._from_core(game_from_grid(grid, view, connectivity, topology))

    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Open a cell. Nothing happens if it is open or flagged, or the game is over.

        Parameters
        ----------
        row, col : int
            The cell.

        Returns
        -------
        int
            How many safe cells opened: 0 for a mine, which loses the game.
        """
        return self._core.reveal(row, col)

    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int:
        """Reveal the unflagged neighbours of an open number that has that many flags beside it.

        Parameters
        ----------
        row, col : int
            The number's cell.

        Returns
        -------
        int
            How many safe cells opened. A mine among the neighbours loses the game.

        Examples
        --------
        >>> game = fm.Game.from_grid([[1, 0], [0, 0]])
        >>> game.reveal(1, 1), game.flag(0, 0), game.chord(1, 1)
        (1, True, 2)
        """
        return self._core.chord(row, col)

    def flag(self, row: SupportsIndex, col: SupportsIndex) -> bool:
        """Set or lift a flag. Nothing happens if the cell is open or the game is over.

        Parameters
        ----------
        row, col : int
            The cell.

        Returns
        -------
        bool
            Whether the cell is flagged now.
        """
        return self._core.flag(row, col)

    def undo(self) -> Move | None:
        """Take back the last of `moves`, even one that lost the game.

        It plays the others again. Taking back a random game's first reveal lifts its mines too, and
        the next first reveal places them around itself.

        Returns
        -------
        (action, row, col) or None
            That move, or None if there is none.

        Examples
        --------
        >>> game = fm.Game.from_grid([[0, 1, 0]])
        >>> game.reveal(0, 1), game.status.name
        (0, 'LOST')
        >>> game.undo(), game.status.name
        (('reveal', 0, 1), 'PLAYING')
        """
        still = self._core.copy()  # another thread may be playing this one
        if not (moves := list_moves(still)):
            return None
        self._core, self._grid = replayed(still, moves[:-1]), None
        return moves[-1]

    @property
    def moves(self) -> tuple[Move, ...]:
        """Each ``(action, row, col)`` so far. The action is "reveal", "flag" or "chord".

        Moves that changed nothing are among them, but none after the game's end. A game that was
        carried on from a view has those since then.
        """
        return list_moves(self._core)

    @property
    def shape(self) -> tuple[int, int]:
        """The board's ``(rows, cols)``."""
        return self._core.setup[:2]

    @property
    def status(self) -> Status:
        """Won once every safe cell is open, and lost for good once a mine is."""
        return _STATUSES[self._core.status]

    @property
    def view(self) -> Array2D[np.int8]:
        """What the player sees now, as a read-only ``int8`` array. Later moves do not change it.

        Reading it copies nothing. The next move makes a copy if the array is still in use.
        """
        return self._core.share_view()

    @property
    def last_opened(self) -> NDArray[np.intp]:
        """The cells that the last move opened, as a new ``(n, 2)`` array in row order.

        A mine that was hit is among them. There are none after a flag or a move that changed
        nothing, nor in a copied or unpickled game until it moves.

        Examples
        --------
        >>> game = fm.Game.from_grid([[0, 0, 1, 0]])
        >>> game.reveal(0, 0), game.last_opened.tolist()
        (2, [[0, 0], [0, 1]])
        """
        return self._core.last_opened()

    @property
    def grid(self) -> Array2D[np.uint8] | None:
        """The mine grid, read-only; None until the mines are placed."""
        if self._grid is None and self._core.placed:
            mines = read_only(equal_to(self._core.board, MINE).view(np.uint8))
            self._grid = attach(mines, self.topology)
        return self._grid

    @property
    def mines(self) -> int:
        """How many mines the board has."""
        return self._core.mines

    @property
    def mines_left(self) -> int:
        """Mines less flags; negative when there are too many flags."""
        return self._core.mines - self._core.flags

    @property
    def seed(self) -> int | None:
        """The integer seed, also if none was given; None for a game from a grid."""
        return self._core.setup.seed

    @property
    def index(self) -> int:
        """Which of the seed's layouts the game has."""
        return self._core.setup.index

    @property
    def topology(self) -> Topology:
        """Which cells touch, and which are missing."""
        return self._core.setup.topology

    def copy(self) -> Self:
        """Return an independent game in the same state.

        It has the same mines, or the seed that places them, so a search that plays on copies sees
        what a player cannot, and wins nearly every game. Search on `fastmines.solver.resample`.
        """
        game = object.__new__(type(self))  # A call to `_from_core` would add a tenth to the time.
        game._core = self._core.copy()
        return game

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def render(
        self,
        show_hidden: bool = False,
        *,
        hidden: str = "-",
        flag: str = "F",
        mine: str = "9",
        zero: str = "0",
        numbers: Sequence[str] = DIGITS,
        hole: str = "/",
        separator: str = " ",
        labels: bool = False,
    ) -> str:
        """Write the view as text.

        Parameters
        ----------
        show_hidden : bool, default False
            Write the whole board instead, if the mines have been placed.
        hidden, flag, mine, zero, numbers, hole, separator, labels
            As for `fastmines.render`.

        Returns
        -------
        str
        """
        return render(
            self._core.board if show_hidden and self._core.placed else self._core.view,
            hidden=hidden,
            flag=flag,
            mine=mine,
            zero=zero,
            numbers=numbers,
            hole=hole,
            separator=separator,
            labels=labels,
            topology=self.topology,
        )

    def to_json(self) -> str:
        """Write the whole game as JSON, with its record. Every later release reads it.

        It has the seed and the mines, so a player should be sent only the `view`.

        Examples
        --------
        >>> game = fm.Game(9, 9, 10, seed=2**100, topology="hex")
        >>> opened = game.reveal(4, 4)
        >>> fm.Game.from_json(game.to_json()).moves
        (('reveal', 4, 4),)
        """
        from .game_json import write_json  # which few programs need, and is slow to import

        return write_json(self._core)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read what `to_json` wrote, by playing its moves again.

        Parameters
        ----------
        text : str or bytes

        Returns
        -------
        Game

        Raises
        ------
        ValueError
            If it is no such text, or if its grid, view or status is not what its moves lead to.
        """
        from .game_json import read_json

        return cls._from_core(read_json(text))

    def _caption(self) -> str:
        rows, cols, mines, _, _, index, seed, topology = self._core.setup
        origin = "from a grid" if seed is None else f"seed={seed}, index={index}"
        safe = cells_on(rows, cols, topology) - mines
        return (
            f"Game {describe(rows, cols, topology)}, {counted(mines, 'mine')}, {origin}: "
            f"{self.status.name.lower()}, {safe - self._core.safe_left} of {safe} safe cells open"
        )

    def __getstate__(self) -> dict[str, Any]:
        return store_game(self._core)

    def __setstate__(self, state: object) -> None:
        self._core = restore_game(state)
        self._grid = None

    def _start(self) -> Self:
        """Return a new game at the position where the record begins."""
        return self._from_core(at_start(self._core.copy()))

    @classmethod
    def _from_core(cls, core: GameCore) -> Self:
        game = object.__new__(cls)
        game._core = core
        return game
