"""Many games, stepped by one call."""

from dataclasses import dataclass
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._support.arrays import as_positions, as_vector, read_only
from .._support.cells import HIDDEN, Mask, Status, View
from .._support.checks import brief_repr, check_index, check_int, check_positive
from .._support.parallel import check_workers
from .._support.records import check_setup
from .._support.seed import Seed
from .batch_state import BatchState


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
        self._state = BatchState.start(size, setup, check_int("workers", workers))

    def __len__(self) -> int:
        return self._state.size

    @property
    def view(self) -> View:
        """The games' views, read-only and live, of shape ``(size, rows, cols)``."""
        return read_only(self._state.arrays.views)

    @property
    def status(self) -> NDArray[np.int8]:
        """The `Status` of each game, read-only and live."""
        return read_only(self._state.arrays.status)

    @property
    def indices(self) -> NDArray[np.uint64]:
        """The index of each game's board, read-only and live."""
        return read_only(self._state.arrays.indices)

    @property
    def seed(self) -> int:
        """The integer seed, also if none was given."""
        return self._state.setup.seed or 0

    def legal_moves(self) -> Mask:
        """Return which actions would not be wasted, with shape ``(size, rows * cols)``."""
        legal: Mask = self._state.arrays.views.reshape(len(self), -1) == HIDDEN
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
            If any action is off the board. No game is changed.
        """
        return StepResult(self._state.click(actions), self._state.arrays.status.copy())

    def reset(self, which: ArrayLike | None = None) -> None:
        """Start chosen games afresh, each on its next board.

        Parameters
        ----------
        which : array_like of bool or int, optional
            A mask of the games, or their positions. By default, all.
        """
        size = len(self)
        mask = np.ones(size, np.bool_) if which is None else as_vector("which", which)
        if mask.dtype.kind != "b":
            positions, mask = as_positions("which", which, size), np.zeros(size, np.bool_)
            mask[positions] = True
        elif mask.shape != (size,):
            raise ValueError(f"which must have shape ({size},) as a mask, got {mask.shape}")
        self._state.restart(mask)

    def snapshot(self) -> Self:
        """Return an independent batch in the same state, to play on or to `restore`."""
        batch = type(self).__new__(type(self))
        batch._state = self._state.copy()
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
        if (len(snapshot), snapshot._state.setup) != (len(self), self._state.setup):
            raise ValueError(
                f"snapshot must be of {len(self)} games with {self._state.setup}, "
                f"got {len(snapshot)} with {snapshot._state.setup}"
            )
        self._state.restore(snapshot._state)

    def __repr__(self) -> str:
        rows, cols, mines, *_ = self._state.setup
        playing = np.count_nonzero(self._state.arrays.status == Status.PLAYING)
        return (
            f"<GameBatch of {len(self)}, {rows}x{cols}, {mines} mines, seed={self.seed}: "
            f"{playing} playing>"
        )

    def __getstate__(self) -> dict[str, Any]:
        return self._state.to_dict()

    def __setstate__(self, state: object) -> None:
        self._state = BatchState.from_dict(state)
