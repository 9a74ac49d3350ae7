"""A single game."""

from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._display.text import render
from .._support.arrays import read_only
from .._support.cells import FLAG, HOLE, MINE, Grid, Status, View
from .._support.records import Positions, Progress, Setup, check_setup
from .._support.rules import cells_on, check_connectivity
from .._support.seed import Seed
from .._support.slices import equal_to
from .._support.topology import (
    PLANE,
    Topology,
    TopologyLike,
    describe,
    with_holes,
)
from .._support.topology_array import attach, topology_of
from .positions import check_positions, hidden_view
from .state import read_array, read_setup, reading, store_setup, validate_state

if TYPE_CHECKING:
    from .._kernels.python import GameCore

_FORMAT_VERSION = 2  # A flat game keeps to version 1, which has no topology.
_STATUSES = tuple(Status)


class Game:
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
    >>> print(game.render())
    0 1 - - - -
    0 1 1 - - -
    0 0 1 - - -
    0 0 1 - - -
    >>> game.status
    <Status.PLAYING: 0>
    """

    __module__ = "fastmines"

    _core: "GameCore"
    _grid: Grid | None = None  # made on first use, to keep starting and copying a game cheap

    def __init__(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        *,
        seed: Seed = None,
        index: SupportsIndex = 0,
        first_click: str = "safe",
        connectivity: SupportsIndex = 8,
        topology: TopologyLike | None = None,
    ) -> None:
        if topology is None:
            self._core = _kernels.active.start_game(
                rows, cols, mines, first_click, connectivity, index, seed
            )
        else:
            board = rows, cols, mines, first_click, connectivity
            self._core = _start_shaped(check_setup(*board, index, seed, topology))
        self._grid = None

    @classmethod
    def from_grid(
        cls,
        grid: ArrayLike,
        *,
        view: ArrayLike | None = None,
        connectivity: SupportsIndex = 8,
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
        shape = topology_of(topology, grid, view)
        connectivity = check_connectivity(connectivity, shape)
        position = check_positions(grid, view, batch=False, topology=shape)
        return cls._from_core(_game_at(position, connectivity, shape, is_new=view is None))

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

    @property
    def status(self) -> Status:
        """Won once every safe cell is open, and lost for good once a mine is."""
        return _STATUSES[self._core.status]

    @property
    def view(self) -> View:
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
    def grid(self) -> Grid | None:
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
        """Return an independent game in the same state."""
        game = object.__new__(type(self))  # A call to `_from_core` would add a tenth to the time.
        game._core = self._core.copy()
        return game

    __copy__ = copy

    def render(self, show_hidden: bool = False, *, labels: bool = False) -> str:
        """Write the view as text, in the default symbols of `fastmines.render`.

        Parameters
        ----------
        show_hidden : bool, default False
            Write the whole board instead, if the mines have been placed.
        labels : bool, default False
            Number the rows and the columns.

        Returns
        -------
        str
        """
        cells = self._core.board if show_hidden and self._core.placed else self._core.view
        return render(cells, labels=labels, topology=self.topology)

    def __repr__(self) -> str:
        rows, cols, mines, _, _, index, seed, topology = self._core.setup
        origin = "from a grid" if seed is None else f"seed={seed}, index={index}"
        safe = cells_on(rows, cols, topology) - mines
        return (
            f"<Game {describe(rows, cols, topology)}, {mines} mines, {origin}: "
            f"{self.status.name.lower()}, {safe - self._core.safe_left} of {safe} safe cells open>"
        )

    def _repr_html_(self) -> str:
        from .._display.html import table  # only notebooks need it

        return table(self._core.view, repr(self)[1:-1], self.topology.neighbors == "hex")

    def __getstate__(self) -> dict[str, Any]:
        return _store_game(self._core)

    def __setstate__(self, state: object) -> None:
        self._core = _restore_game(state)
        self._grid = None

    @classmethod
    def _from_core(cls, core: "GameCore") -> Self:
        game = cls.__new__(cls)
        game._core = core
        return game


def _start_shaped(setup: Setup) -> "GameCore":
    board = np.empty((setup.rows, setup.cols), np.uint8)
    view = hidden_view(setup.rows, setup.cols, setup.topology)
    safe = cells_on(setup.rows, setup.cols, setup.topology) - setup.mines
    progress = Progress(False, Status.PLAYING if safe else Status.WON, safe, 0)
    return _kernels.active.resume_game(setup, board, view, progress)


def _game_at(
    position: Positions, connectivity: int, topology: Topology, is_new: bool
) -> "GameCore":
    """Carry on from one checked position, whose arrays the game takes over."""
    _, rows, cols = position.boards.shape
    if position.present.item() < rows * cols:
        topology = with_holes(topology, position.views[0] == HOLE)
    setup = Setup(rows, cols, position.mines.item(), "any", connectivity, 0, None, topology)
    return _resume(setup, position, placed=True, is_new=is_new)


def _resume(setup: Setup, position: Positions, placed: bool, is_new: bool = False) -> "GameCore":
    board, view = position.boards[0], position.views[0]
    flags = 0 if is_new else int(np.count_nonzero(view == FLAG))
    progress = Progress(placed, position.status.item(), position.safe_left.item(), flags)
    return _kernels.active.resume_game(setup, board, view, progress)


def _store_game(core: "GameCore") -> dict[str, Any]:
    """Return the stored form, which holds only built-in types."""
    still = core.copy()  # another thread may be playing this one
    return {
        "version": 1 if still.setup.topology is PLANE else _FORMAT_VERSION,
        **store_setup(still.setup),
        "grid": equal_to(still.board, MINE).tobytes() if still.placed else None,
        "view": still.view.tobytes(),
    }


def _restore_game(stored: object) -> "GameCore":
    with reading("Game", stored, _FORMAT_VERSION) as fields:
        placed = fields["grid"] is not None
        setup = read_setup(fields, needs_seed=not placed, has_topology=fields["version"] > 1)
        shape = (1, setup.rows, setup.cols)
        view = read_array(fields, "view", "i1", *shape)
        grid = read_array(fields, "grid", "u1", *shape) if placed else np.zeros(shape, np.uint8)
        position = validate_state(
            grid, view, np.array([placed]), setup.mines, np.False_, setup.topology
        )
        if position.present[0] != cells_on(setup.rows, setup.cols, setup.topology):
            raise ValueError("its view has a hole that its topology lacks")
    return _resume(setup, position, placed)
