"""The games of a batch, on which both `GameBatch` and the episode layer are built."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.arrays import allocate
from .._support.cells import FLAG, HIDDEN, MINE, Board, Grid, Mask, View
from .._support.checks import check_index, check_int, check_positive
from .._support.parallel import CHUNK_CELLS, check_workers, run_chunks
from .._support.records import GameArrays, Positions, Setup
from .._support.slices import SLICE, copy_of, equal_to, touch
from .state import read_array, read_setup, reading, validate_state

_FORMAT_VERSION = 2  # version 1 had no given grids
_STEP_GAMES = 4096  # in one chunk: at 100 ns or so a game, enough to pay for a thread


class BatchState:
    """It takes checked arguments, except for the actions of `click`."""

    def __init__(self, setup: Setup, workers: int, arrays: GameArrays) -> None:
        self.setup, self.workers, self.arrays = setup, workers, arrays
        self.size, self.cells = len(arrays.status), setup.rows * setup.cols
        self.core = _kernels.active.BatchCore(arrays, setup)
        self._chunk = min(_STEP_GAMES, CHUNK_CELLS // self.cells)

    @classmethod
    def start(cls, size: int, setup: Setup, workers: int) -> Self:
        """Start `size` games, on the boards from `setup.index` on."""
        boards = allocate((size, setup.rows, setup.cols))
        state = cls(setup, workers, _arrays_around(boards, setup))
        state.core.restart(np.ones(size, np.bool_), 0)
        return state

    @classmethod
    def at(cls, positions: Positions, setup: Setup, workers: int) -> Self:
        """Carry on from some positions, whose boards it takes over."""
        state = cls(setup, workers, _arrays_around(positions.boards, setup))
        state.core.load(np.arange(state.size, dtype=np.int64), positions)
        return state

    def reseed(self, seed: int) -> None:
        """Take the random boards from another seed. Every game must then be started afresh."""
        self.setup = self.setup._replace(seed=seed)
        self.core.reseed(seed)

    def click(self, actions: object, ended: Mask | bool = False) -> NDArray[np.int64]:
        """Reveal a cell in each game, and return those. A game that has `ended` counts as over."""
        cells, size = self.core.read_actions(actions, ended), self.size
        if size <= self._chunk:  # sharing out a single chunk would only add to the time
            self.core.step(cells, 0, size)
        else:
            threads = _kernels.active.check_workers(self.workers)
            run_chunks(partial(self.core.step, cells), size, self._chunk, threads)
        return cells

    def restart(self, chosen: Mask) -> None:
        """Start the chosen games afresh: on the next board, or on a given grid again."""
        if not self.core.restart(chosen, self.size):
            check_index(int(self.arrays.indices[chosen & ~self.arrays.given].max()) + self.size)

    def grids(self) -> Grid:
        """Return a copy of the mine grids, with none in a game that has yet to place them."""
        grids = equal_to(self.arrays.boards, MINE).view(np.uint8)
        grids[~self.placed()] = 0
        return grids

    def placed(self) -> Mask:
        return _have_mines(self.arrays.views, self.arrays.given)

    def copy(self) -> Self:
        arrays = GameArrays._make(copy_of(array) for array in self.arrays)
        return type(self)(self.setup, self.workers, arrays)

    def restore(self, other: Self) -> None:
        """Take over the games of a batch with the same size and setup, in place."""
        for name in GameArrays._fields:
            np.copyto(getattr(self.arrays, name), getattr(other.arrays, name))

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form, which holds only built-in types."""
        return {
            "version": _FORMAT_VERSION,
            **self.setup._asdict(),
            "size": self.size,
            "workers": self.workers,
            "indices": self.arrays.indices.astype("<u8").tobytes(),
            "given": self.arrays.given.tobytes(),
            "grid": self.grids().tobytes(),
            "view": self.arrays.views.tobytes(),
        }

    @classmethod
    def from_dict(cls, stored: object) -> Self:
        with reading("GameBatch", stored, _FORMAT_VERSION) as fields:
            workers = check_int("workers", fields["workers"])
            check_workers(workers)
            size = check_positive("size", fields["size"])
            indices = read_array(fields, "indices", "<u8", size).astype(np.uint64)
            given = np.zeros(size, np.bool_)
            if fields["version"] > 1:
                given = read_array(fields, "given", "u1", size) != 0
            setup = read_setup(fields, needs_seed=not given.all())
            grids = read_array(fields, "grid", "u1", size, setup.rows, setup.cols)
            views = read_array(fields, "view", "i1", *grids.shape)
            if (views == FLAG).any():
                raise ValueError("its view has a flag")
            found = validate_state(grids, views, _have_mines(views, given), setup.mines, given)
        arrays = GameArrays(
            boards=found.boards,
            views=views,
            indices=indices,
            status=found.status.astype(np.int8),
            safe_left=found.safe_left,
            mines=found.mines,
            given=given,
            opened=np.zeros(size, np.int32),
        )
        return cls(setup, workers, arrays)


def _arrays_around(boards: Board, setup: Setup) -> GameArrays:
    """Return the arrays of games that have yet to be started or loaded."""
    size, views = len(boards), allocate(boards.shape, np.int8)
    if setup.rows * setup.cols > SLICE:  # each view is written whole, so that no game is half reset
        touch(views)
    return GameArrays(
        boards=boards,
        views=views,
        indices=np.arange(size, dtype=np.uint64) + np.uint64(setup.index),
        status=np.empty(size, np.int8),
        safe_left=np.empty(size, np.int32),
        mines=np.full(size, setup.mines, np.int32),
        given=np.zeros(size, np.bool_),
        opened=np.empty(size, np.int32),
    )


def _have_mines(views: View, given: Mask) -> Mask:
    """A random board gets its mines at the first click, which always shows something."""
    placed, games = given.copy(), max(SLICE // views[0].size, 1)
    for start in range(0, len(views), games):  # in slices, so that Ctrl-C gets its turn
        placed[start : start + games] |= views[start : start + games].max(axis=(1, 2)) > HIDDEN
    return placed
