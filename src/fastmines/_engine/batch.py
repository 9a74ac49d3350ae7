"""Many games, stepped by one call."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._display.printing import PrintsViews, counted
from .._support.arrays import as_array, as_indices
from .._support.cells import HIDDEN, MINE, Array3D, Connectivity, FirstClick, Mask, Status
from .._support.checks import brief_repr, check_index, check_int, check_positive
from .._support.parallel import check_workers
from .._support.records import Positions, Setup, check_setup
from .._support.rules import check_connectivity
from .._support.seed import Seed
from .._support.shapes import Shape, claimed_shape
from .._support.slices import equal_to
from .._support.topology import Topology, TopologyLike, describe
from .._support.topology_array import attach, topology_of
from .batch_state import BatchState, check_stride
from .positions import check_positions, check_shapes_early, fit_positions, number_grids
from .results import Tabular, names_of, public, same_fields


@public("fastmines")
@dataclass(frozen=True, eq=False)
class StepResult(Tabular):
    """What one `GameBatch.step` did. Later steps do not change it.

    Attributes
    ----------
    opened : ndarray of int32
        How many safe cells opened in each game.
    status : ndarray of int8
        The `Status` of each game after the step.
    """

    opened: NDArray[np.int32]
    status: NDArray[np.int8]

    __eq__ = same_fields

    def _columns(self) -> dict[str, Any]:
        return super()._columns() | {"status": names_of(Status, self.status)}


class GameBatch(PrintsViews):
    """Many games of one kind, in which one call makes a click each. It has no flags.

    Game ``k`` is ``Game(..., seed=batch.seed, index=batch.indices[k])``. It starts with
    ``index + k``, and each reset adds `stride`, so its boards do not depend on the other games.
    A game can play a given grid instead: see `from_grids` and `reset`.

    Its arrays are read-only, and one that was read never changes.

    Parameters
    ----------
    size : int
        How many games.
    rows, cols, mines, seed, index, first_click, connectivity, topology
        As for `Game`.
    stride : int, optional
        What a reset adds to a game's index, at least `size`. Batches that share a seed each give
        the number of games in them all. By default it is `size`, but a batch with an `index` has
        no default, since it would soon play another's boards.
    workers : int, default 1
        Threads for the steps of a large batch; -1 for every core.

    Examples
    --------
    >>> batch = fm.GameBatch(3, 9, 9, 10, seed=1)
    >>> step = batch.step([0, 40, 80])
    >>> alone = fm.Game(9, 9, 10, seed=batch.seed, index=batch.indices[1])
    >>> bool(alone.reveal(4, 4) == step.opened[1])
    True
    >>> batch.reset(step.status != fm.Status.PLAYING)
    """

    __module__ = "fastmines"

    def __init__(
        self,
        size: SupportsIndex,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        *,
        seed: Seed = None,
        index: SupportsIndex = 0,
        stride: SupportsIndex | None = None,
        first_click: FirstClick = "safe",
        connectivity: Connectivity = 8,
        topology: TopologyLike | None = None,
        workers: SupportsIndex = 1,
    ) -> None:
        size = check_positive("size", size)
        is_first = check_index(index, size) == 0
        stride = check_stride(size if stride is None and is_first else stride, size)
        check_workers(workers)
        setup = check_setup(rows, cols, mines, first_click, connectivity, index, seed, topology)
        self._state = BatchState.start(size, setup, check_int("workers", workers))
        self._state.stride = stride

    @classmethod
    def from_grids(
        cls,
        grids: ArrayLike,
        *,
        views: ArrayLike | None = None,
        connectivity: Connectivity = 8,
        topology: TopologyLike | None = None,
        workers: SupportsIndex = 1,
    ) -> Self:
        """Start a game on each of some mine grids, or carry them on from views. All are copied.

        Parameters
        ----------
        grids : array_like
            A batch of mine grids of one shape. Their mine counts may differ.
        views : array_like, optional
            One for each grid, or one for them all, as for `Game.from_grid`. Flags count as
            hidden cells. Each game has the holes that its view shows, besides the topology's.
        connectivity, workers
            As for `GameBatch`.
        topology
            As for `Game.from_grid`.

        Returns
        -------
        GameBatch
            Its `seed` is None, and its first clicks are not protected.

        Examples
        --------
        >>> batch = fm.GameBatch.from_grids([[[0, 0, 1]], [[1, 0, 1]]])
        >>> batch.step([0, 0]).status.tolist(), batch.mines.tolist()
        ([1, 2], [1, 2])
        """
        topology, workers = topology_of(topology, grids, views), check_int("workers", workers)
        connectivity = check_connectivity(connectivity, topology)
        positions = check_positions(grids, views, batch=True, workers=workers, topology=topology)
        _, rows, cols = positions.boards.shape
        batch = cls.__new__(cls)
        setup = Setup(rows, cols, 0, "any", connectivity, 0, None, topology)
        batch._state = BatchState.at(positions, setup, workers)
        return batch

    def __len__(self) -> int:
        return self._state.size

    @property
    def view(self) -> Array3D[np.int8]:
        """The games' views, of shape ``(size, rows, cols)``."""
        return attach(self._state.share("views"), self._state.setup.topology)

    @property
    def status(self) -> NDArray[np.int8]:
        """The `Status` of each game."""
        return self._state.share("status")

    @property
    def indices(self) -> NDArray[np.uint64]:
        """The index of each game's board."""
        return self._state.share("indices")

    @property
    def seed(self) -> int | None:
        """The integer seed, also if none was given; None for a batch from grids."""
        return self._state.setup.seed

    @property
    def grids(self) -> Array3D[np.uint8]:
        """A copy of the mine grids. One is all 0 until its game has placed its mines."""
        return attach(self._state.grids(), self.topology)

    @property
    def mines(self) -> NDArray[np.int32]:
        """How many mines each game has."""
        return self._state.share("mines")

    @property
    def topology(self) -> Topology:
        """The topology that the games share. Their views may show more holes."""
        return self._state.setup.topology

    def legal_moves(self) -> Mask:
        """Return which actions would not be wasted, with shape ``(size, rows * cols)``."""
        legal = equal_to(self._state.arrays.views.reshape(len(self), -1), HIDDEN)
        legal[self._state.arrays.status != Status.PLAYING] = False
        return legal

    def step(self, actions: ArrayLike) -> StepResult:
        """Reveal one cell in every game. A click on an open cell or after the end is wasted.

        Parameters
        ----------
        actions : array_like of int
            ``row * cols + col`` for each game.

        Returns
        -------
        StepResult

        Raises
        ------
        IndexError
            If the action of an unfinished game is off the board. No game is changed.
        """
        state = self._state
        state.unshare()
        state.click(actions)
        return StepResult(state.arrays.opened.copy(), state.arrays.status.copy())

    def reset(
        self,
        which: ArrayLike | None = None,
        *,
        grids: ArrayLike | None = None,
        views: ArrayLike | None = None,
    ) -> None:
        """Start chosen games afresh: a random one on its next board, and a given grid again.

        Parameters
        ----------
        which : array_like of bool or int, optional
            A bool mask of the games, or their positions in the batch, each once. By default, all.
        grids : array_like, optional
            The grids that they play from now on: one for each chosen game, in the order of
            `which`, or one for them all. Their `indices` then stay as they are.
        views : array_like, optional
            Likewise, the views to carry on from, as for `from_grids`. Without them every cell
            is hidden. Without `grids`, the games must have been given theirs before.

        Raises
        ------
        ValueError
            If it would deal a board in a batch that has an `index` and no `stride`.

        Examples
        --------
        >>> batch = fm.GameBatch(3, 1, 3, 1, seed=1)
        >>> batch.reset([2], grids=[[[1, 0, 1]]], views=[[-1, 2, -1]])
        >>> batch.mines.tolist(), batch.status.tolist()
        ([1, 1, 2], [0, 0, 1])
        """
        state, chosen = self._state, _check_which(which, len(self))
        if grids is None and views is None:
            mask = np.zeros(state.size, np.bool_)
            mask[chosen] = True
            state.unshare()
            state.restart(mask)
            return
        games = np.arange(state.size, dtype=np.int64)[chosen]
        if len(games):
            positions = self._check_positions(games, grids, views)
            state.unshare()
            state.core.load(games, positions)
            return
        # A loop that resets the finished games often has none, and then passes empty arrays.
        for name, cells in {"grids": grids, "views": views}.items():
            shape = (0,) if cells is None else np.shape(cells)
            if shape[:1] != (0,) and shape != self.view.shape[1:]:
                raise ValueError(f"which chooses no game, but {name} has shape {shape}")

    def snapshot(self) -> Self:
        """Return an independent batch in the same state, to play on or to `restore`."""
        batch = type(self).__new__(type(self))
        batch._state = self._state.copy()
        return batch

    __copy__ = snapshot

    def __deepcopy__(self, memo: object) -> Self:
        return self.snapshot()

    def restore(self, snapshot: GameBatch) -> None:
        """Go back to a snapshot.

        Parameters
        ----------
        snapshot : GameBatch
            From `snapshot`, of a batch with this one's arguments. It can be used again.
        """
        if not isinstance(snapshot, GameBatch):
            raise TypeError(f"snapshot must be a GameBatch, got {brief_repr(snapshot)}")
        if (len(snapshot), snapshot._state.setup) != (len(self), self._state.setup):
            raise ValueError(
                f"snapshot must be of {len(self)} games with {self._state.setup}, "
                f"got {len(snapshot)} with {snapshot._state.setup}"
            )
        state = snapshot._state.copy()
        state.workers, state.stride = self._state.workers, self._state.stride
        self._state = state  # in one step, so that Ctrl-C leaves the old games or the new

    def _caption(self) -> str:
        board = describe(self.view.shape[1], self.view.shape[2], self.topology)
        fewest, most = self.mines.min(), self.mines.max()
        mines = counted(fewest if fewest == most else f"{fewest} to {most}", "mine")
        origin = "from grids" if self.seed is None else f"seed={self.seed}"
        playing = np.count_nonzero(self._state.arrays.status == Status.PLAYING)
        return f"GameBatch of {len(self)}, {board}, {mines}, {origin}: {playing} playing"

    def __getstate__(self) -> dict[str, Any]:
        return self._state.to_dict()

    def __setstate__(self, state: object) -> None:
        self._state = BatchState.from_dict(state)

    def _check_positions(self, games: NDArray[np.int64], grids: object, views: object) -> Positions:
        arrays = self._state.arrays
        topology_of(self.topology, grids, views)
        if grids is None:
            if not arrays.given[games].all():
                random = games[~arrays.given[games]][0]
                raise ValueError(f"views need grids too, as game {random} has a random board")
            grids = arrays.boards[games] == MINE
        wanted = (len(games), *arrays.boards.shape[1:])
        _check_grids_shape(claimed_shape(grids) or wanted, wanted)  # before any copy
        check_shapes_early(np.broadcast_to(0, wanted), views, batch=True)
        cells = _kernels.active.as_grid(grids, batch=True)
        _check_grids_shape(cells.shape, wanted)
        boards = number_grids(cells, self._state.workers, self.topology)
        if boards.shape != wanted:
            boards = np.broadcast_to(boards, wanted).copy()
        return fit_positions(boards, views, batch=True, topology=self.topology)


def _check_grids_shape(found: Shape, wanted: Shape) -> None:
    if found not in (wanted, wanted[1:]):
        raise ValueError(f"grids must have shape {wanted}, or {wanted[1:]} for all, got {found}")


def _check_which(which: object, size: int) -> NDArray[Any]:
    """Return a mask of the games, or their positions."""
    chosen = np.ones(size, np.bool_) if which is None else as_array("which", which).copy()
    if chosen.dtype == np.bool_:
        if chosen.shape != (size,):
            raise ValueError(f"which must have shape ({size},) as a mask, got {chosen.shape}")
        return chosen
    # A byte for each game is a status or a mask, also if a tiny batch's happen to differ.
    is_status = chosen.shape == (size,) and chosen.dtype in (np.int8, np.uint8)
    chosen = as_indices("which", which, size)  # from `which`, whose huge ints NumPy makes floats
    named = np.zeros(size, np.bool_)
    named[chosen] = True
    if is_status or np.count_nonzero(named) < len(chosen):
        raise ValueError(
            "which holds integers, so it must name each game once, by its position; for a bool "
            f"mask, compare, as in `step.status != fm.Status.PLAYING`; got {brief_repr(which)}"
        )
    return chosen
