"""The games of a batch, on which both `GameBatch` and the episode layer are built."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.arrays import allocate, as_positions
from .._support.cells import FLAG, HIDDEN, MINE, Mask, View
from .._support.checks import check_index, check_int, check_positive
from .._support.parallel import CHUNK_CELLS, check_workers, run_chunks
from .._support.records import GameArrays, Setup
from .state import read_array, read_setup, reading, validate_state

_FORMAT_VERSION = 1
_STEP_GAMES = 4096  # in one chunk: at 100 ns or so a game, enough to pay for a thread


class BatchState:
    """It takes checked arguments, except for the actions of `click`."""

    def __init__(self, setup: Setup, workers: int, arrays: GameArrays) -> None:
        self.setup, self.workers, self.arrays = setup, workers, arrays
        self.size, self.cells = len(arrays.status), setup.rows * setup.cols
        self._core = _kernels.active.BatchCore(arrays, setup)
        self._chunk = min(_STEP_GAMES, CHUNK_CELLS // self.cells)

    @classmethod
    def start(cls, size: int, setup: Setup, workers: int) -> Self:
        """Start `size` games, on the boards from `setup.index` on."""
        shape = (size, setup.rows, setup.cols)
        arrays = GameArrays(
            boards=allocate(shape),
            views=allocate(shape, np.int8),
            indices=np.arange(size, dtype=np.uint64) + np.uint64(setup.index),
            status=np.empty(size, np.int8),
            safe_left=np.empty(size, np.int32),
        )
        state = cls(setup, workers, arrays)

        def clear(start: int, stop: int) -> None:
            state._core.restart(np.ones(stop - start, np.bool_), start, 0)

        run_chunks(clear, size, CHUNK_CELLS // state.cells, 1)  # in pieces, for Ctrl-C
        return state

    def click(self, actions: object) -> NDArray[np.int32]:
        """Reveal a cell in each game; return how many cells opened in each."""
        cells, size = as_positions("actions", actions, self.cells), self.size
        if len(cells) != size:
            raise ValueError(f"actions must have one for each of {size} games, got {len(cells)}")
        opened = np.empty(size, np.int32)
        if size <= self._chunk:  # sharing out a single chunk would only add to the time
            self._core.step(cells, opened, 0, size)
        else:
            task = partial(self._core.step, cells, opened)
            run_chunks(task, size, self._chunk, _kernels.active.check_workers(self.workers))
        return opened

    def restart(self, chosen: Mask) -> None:
        """Start the chosen games afresh, each on its next board."""
        if not self._core.restart(chosen, 0, self.size):
            check_index(int(self.arrays.indices[chosen].max()) + self.size)

    def copy(self) -> Self:
        arrays = GameArrays._make(array.copy() for array in self.arrays)
        return type(self)(self.setup, self.workers, arrays)

    def restore(self, other: Self) -> None:
        """Take over the games of a batch with the same size and setup, in place."""
        for name in GameArrays._fields:
            np.copyto(getattr(self.arrays, name), getattr(other.arrays, name))

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form, which holds only built-in types."""
        boards, views, indices, *_ = self.arrays
        return {
            "version": _FORMAT_VERSION,
            **self.setup._asdict(),
            "size": self.size,
            "workers": self.workers,
            "indices": indices.astype("<u8").tobytes(),
            "grid": ((boards == MINE) & _have_mines(views)[:, None, None]).tobytes(),
            "view": views.tobytes(),
        }

    @classmethod
    def from_dict(cls, stored: object) -> Self:
        with reading("GameBatch", stored, _FORMAT_VERSION) as fields:
            setup = read_setup(fields, needs_seed=True)
            workers = check_int("workers", fields["workers"])
            check_workers(workers)
            shape = (check_positive("size", fields["size"]), setup.rows, setup.cols)
            indices = read_array(fields, "indices", "<u8", shape[0]).astype(np.uint64)
            grids = read_array(fields, "grid", "u1", *shape)
            views = read_array(fields, "view", "i1", *shape)
            if (views == FLAG).any():
                raise ValueError("its view has a flag")
            placed = _have_mines(views)
            found = validate_state(grids, views, placed, setup.mines)
        return cls(
            setup,
            workers,
            GameArrays(found.boards, views, indices, found.status.astype(np.int8), found.safe_left),
        )


def _have_mines(views: View) -> Mask:
    """Mines are placed by the first click, which always shows something."""
    return np.asarray((views != HIDDEN).any(axis=(1, 2)))
