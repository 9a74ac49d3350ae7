"""Many games, stepped by one call."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._support.arrays import allocate, read_only
from .._support.cells import FLAG, HIDDEN, MINE, Board, Status, View
from .._support.checks import CLEAR_SIDES, brief_repr, check_index, check_int, check_positive
from .._support.seed import Seed
from .parallel import CHUNK_CELLS, check_workers, run_chunks
from .state import Setup, check_setup, read_array, read_setup, reading, validate_state

_FORMAT_VERSION = 1
_STEP_GAMES = 4096  # in one chunk: at 100 ns or so a game, enough to pay for a thread


@dataclass(frozen=True, eq=False)
class StepResult:
    """What one `GameBatch.step` did. Later steps do not change it.

    Attributes
    ----------
    opened : ndarray of int32
        How many safe cells opened in each game.
    status : ndarray of int8
        The `Status` of each game after the step.
    """

    __module__ = "fastmines"

    opened: NDArray[np.int32]
    status: NDArray[np.int8]


class _Games(NamedTuple):
    """What moves change, with a game for each row, in the kernel's order."""

    boards: Board
    views: View
    indices: NDArray[np.uint64]
    status: NDArray[np.int8]
    safe_left: NDArray[np.int32]


class GameBatch:
    """Many games of one kind, in which one call makes a click each. It has no flags.

    Game ``k`` is ``Game(..., seed=batch.seed, index=batch.indices[k])``. It starts with
    ``index + k``, and each reset adds `size`, so its boards do not depend on the other games.

    Parameters
    ----------
    size : int
        How many games.
    rows, cols, mines, seed, index, first_click, connectivity
        As for `Game`.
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
        first_click: str = "safe",
        connectivity: SupportsIndex = 8,
        workers: SupportsIndex = 1,
    ) -> None:
        size = check_positive("size", size)
        check_index(index, size)
        check_workers(workers)
        setup = check_setup(rows, cols, mines, first_click, connectivity, index, seed)
        shape = (size, setup.rows, setup.cols)
        games = _Games(
            allocate(shape),
            allocate(shape, np.int8),
            np.arange(size, dtype=np.uint64) + np.uint64(setup.index),
            np.empty(size, np.int8),
            np.empty(size, np.int32),
        )
        self._set_state(setup, check_int("workers", workers), games)

        def clear(start: int, stop: int) -> None:
            part = _Games._make(array[start:stop] for array in games)
            _kernels.active.restart_games(np.ones(stop - start, bool), *part[1:], setup.mines, 0)

        run_chunks(clear, size, CHUNK_CELLS // self._cells, 1)

    def __len__(self) -> int:
        return len(self._games.status)

    @property
    def view(self) -> View:
        """The games' views, read-only and live, of shape ``(size, rows, cols)``."""
        return read_only(self._games.views)

    @property
    def status(self) -> NDArray[np.int8]:
        """The `Status` of each game, read-only and live."""
        return read_only(self._games.status)

    @property
    def indices(self) -> NDArray[np.uint64]:
        """The index of each game's board, read-only and live."""
        return read_only(self._games.indices)

    @property
    def seed(self) -> int:
        """The integer seed, also if none was given."""
        return self._setup.seed or 0

    def legal_moves(self) -> NDArray[np.bool_]:
        """Return which actions would not be wasted, with shape ``(size, rows * cols)``."""
        legal: NDArray[np.bool_] = self._games.views.reshape(len(self), -1) == HIDDEN
        legal[self._games.status != Status.PLAYING] = False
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
            If any action is off the board. No game is changed.
        """
        return StepResult(self._click(actions), self._games.status.copy())

    def reset(self, which: ArrayLike | None = None) -> None:
        """Start chosen games afresh, each on its next board.

        Parameters
        ----------
        which : array_like of bool or int, optional
            A mask of the games, or their positions. By default, all.
        """
        size = len(self)
        mask = np.ones(size, np.bool_) if which is None else _as_array("which", which)
        if mask.dtype.kind != "b":
            positions, mask = _check_positions("which", which, size), np.zeros(size, np.bool_)
            mask[positions] = True
        elif mask.shape != (size,):
            raise ValueError(f"which must have shape ({size},) as a mask, got {mask.shape}")
        if not _kernels.active.restart_games(mask, *self._games[1:], self._setup.mines, size):
            check_index(int(self._games.indices[mask].max()) + size)

    def snapshot(self) -> Self:
        """Return an independent batch in the same state, to play on or to `restore`."""
        batch = type(self).__new__(type(self))
        batch._set_state(self._setup, self._workers, _Games._make(a.copy() for a in self._games))
        return batch

    __copy__ = snapshot

    def restore(self, snapshot: "GameBatch") -> None:
        """Go back to a snapshot, in place, so that `view` stays live.

        Parameters
        ----------
        snapshot : GameBatch
            From `snapshot`, of a batch with this one's arguments. It can be used again.
        """
        if not isinstance(snapshot, GameBatch):
            raise TypeError(f"snapshot must be a GameBatch, got {brief_repr(snapshot)}")
        if (len(snapshot), snapshot._setup) != (len(self), self._setup):
            raise ValueError(
                f"snapshot must be of {len(self)} games with {self._setup}, "
                f"got {len(snapshot)} with {snapshot._setup}"
            )
        for name in _Games._fields:
            np.copyto(getattr(self._games, name), getattr(snapshot._games, name))

    def __repr__(self) -> str:
        rows, cols, mines, *_ = self._setup
        playing = np.count_nonzero(self._games.status == Status.PLAYING)
        return (
            f"<GameBatch of {len(self)}, {rows}x{cols}, {mines} mines, seed={self.seed}: "
            f"{playing} playing>"
        )

    def __getstate__(self) -> dict[str, Any]:
        boards, views, indices, *_ = self._games
        return {
            "version": _FORMAT_VERSION,
            **self._setup._asdict(),
            "size": len(self),
            "workers": self._workers,
            "indices": indices.astype("<u8").tobytes(),
            "grid": ((boards == MINE) & _have_mines(views)[:, None, None]).tobytes(),
            "view": views.tobytes(),
        }

    def __setstate__(self, state: object) -> None:
        with reading("GameBatch", state, _FORMAT_VERSION) as fields:
            setup = read_setup(fields, needs_seed=True)
            workers = check_int("workers", fields["workers"])
            check_workers(workers)
            shape = (check_positive("size", fields["size"]), setup.rows, setup.cols)
            indices = read_array(fields, "indices", "<u8", shape[0]).astype(np.uint64)
            grids = read_array(fields, "grid", "u1", *shape)
            views = read_array(fields, "view", "i1", *shape)
            if (views == FLAG).any():
                raise ValueError("its view has a flag")
            boards, status, safe_left = validate_state(
                grids, views, _have_mines(views), setup.mines
            )
        self._set_state(setup, workers, _Games(boards, views, indices, status, safe_left))

    def _set_state(self, setup: Setup, workers: int, games: _Games) -> None:
        self._setup, self._workers, self._games = setup, workers, games
        self._cells = setup.rows * setup.cols
        self._rules = (setup.mines, self.seed, CLEAR_SIDES[setup.first_click], setup.connectivity)
        self._chunk = min(_STEP_GAMES, CHUNK_CELLS // self._cells)

    def _click(self, actions: ArrayLike) -> NDArray[np.int32]:
        """Make the step; return how many cells opened in each game."""
        cells, size = _check_positions("actions", actions, self._cells), len(self)
        if len(cells) != size:
            raise ValueError(f"actions must have one for each of {size} games, got {len(cells)}")
        opened = np.empty(size, np.int32)
        arrays: tuple[Any, ...] = (*self._games, cells, opened)
        kernel: Any = _kernels.active.step_games

        def task(start: int, stop: int) -> None:
            kernel(*(array[start:stop] for array in arrays), *self._rules)

        if size <= self._chunk:  # cutting out the one chunk would take a tenth of the time
            kernel(*arrays, *self._rules)
        else:
            run_chunks(task, size, self._chunk, check_workers(self._workers))
        return opened


def _have_mines(views: View) -> NDArray[np.bool_]:
    """Mines are placed by the first click, which always shows something."""
    return np.asarray((views != HIDDEN).any(axis=(1, 2)))


def _as_array(name: str, values: object) -> NDArray[Any]:
    try:
        return np.array(values)
    except ValueError:
        raise ValueError(f"{name} must have 1 dimension, got {brief_repr(values)}") from None


def _check_positions(name: str, values: object, limit: int) -> NDArray[np.int64]:
    """Return a private copy, which no other thread can change once it has been checked."""
    array = _as_array(name, values)
    if array.ndim == 1 and array.dtype.kind in "fO":  # as huge ints, or mixed signedness, give
        array = np.array([check_int(name, value) for value in np.array(values, object)], object)
    elif array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must be integers, got dtype {array.dtype}")
    if array.ndim != 1:
        raise ValueError(f"{name} must have 1 dimension, got shape {array.shape}")
    # By position, as min and max take three times as long on a batch of the usual size.
    if array.size and not 0 <= array[array.argmin()] <= array[array.argmax()] < limit:
        k = int(((array < 0) | (array >= limit)).argmax())
        raise IndexError(
            f"{name}[{k}] must be from 0 to {limit - 1}, got {brief_repr(array.item(k))}"
        )
    return array.astype(np.int64, copy=False)
