"""The games of a batch, on which both `GameBatch` and the episode layer are built."""

from functools import partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._support.arrays import allocate
from .._support.cells import FLAG, HIDDEN, HOLE, MINE, Board, Grid, Mask, View
from .._support.checks import brief_repr, check_index, check_int, check_positive
from .._support.parallel import CHUNK_CELLS, check_workers, run_chunks
from .._support.readers import Readers
from .._support.records import GameArrays, Positions, Setup
from .._support.rules import CLEAR_SIDES, cells_on, check_rules
from .._support.slices import SLICE, copy_of, equal_to, touch
from .._support.topology import PLANE, with_holes
from .positions import hidden_view
from .state import read_array, read_setup, reading, store_setup, validate_state

# Version 1 had no given grids. Version 2 has no topology, holes or mine count for each game, and
# version 3 no stride. Each is still written for a batch that needs no more.
_FORMAT_VERSION = 4
_STEP_GAMES = 4096  # in one chunk: at 100 ns or so a game, enough to pay for a thread


class BatchState:
    """It takes checked arguments, except for the actions of `click`."""

    def __init__(self, setup: Setup, workers: int, arrays: GameArrays) -> None:
        self.setup, self.workers, self.arrays = setup, workers, arrays
        self.size, self.cells = len(arrays.status), setup.rows * setup.cols
        self.core = _kernels.active.BatchCore(arrays, setup)
        self.stride: int | None = self.size  # what a restart adds to an index; None if unknown
        self._chunk = min(_STEP_GAMES, CHUNK_CELLS // self.cells)
        self._readers = Readers()

    @classmethod
    def start(cls, size: int, setup: Setup, workers: int) -> Self:
        """Start `size` games, on the boards from `setup.index` on."""
        boards = allocate((size, setup.rows, setup.cols))
        state = cls(setup, workers, _arrays_around(boards, setup))
        if setup.topology.holes is not None:
            state.arrays.views[:] = hidden_view(setup.rows, setup.cols, setup.topology)
        state.core.restart(np.ones(size, np.bool_), 0)
        return state

    @classmethod
    def at(cls, positions: Positions, setup: Setup, workers: int) -> Self:
        """Carry on from some positions, whose boards it takes over."""
        state = cls(setup, workers, _arrays_around(positions.boards, setup))
        state.core.load(np.arange(state.size, dtype=np.int64), positions)
        return state

    def share(self, name: str) -> NDArray[Any]:
        """Return one of `arrays`, read-only. Call `unshare` before any change to the games."""
        return self._readers.share(name, getattr(self.arrays, name))

    def unshare(self) -> None:
        """Leave the arrays that are still in use to their readers, and go on in copies."""
        if names := self._readers.holding():
            copies = {name: copy_of(getattr(self.arrays, name)) for name in names}
            arrays = self.arrays._replace(**copies)
            # The old core keeps its arrays alive, in case another thread is in a step on it.
            self.arrays, self.core = arrays, _kernels.active.BatchCore(arrays, self.setup)
            self._readers.forget()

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
        if self.stride is None and (chosen & ~self.arrays.given).any():
            raise ValueError(
                f"a batch with index={self.setup.index} needs a stride to deal new boards, or it "
                "could play those of another with its seed. Give each the number of games in them "
                f"all, as in GameBatch(..., stride={self.setup.index + self.size}); "
                f"for a batch on its own, stride={self.size}"
            )
        stride = self.stride or 0
        if not self.core.restart(chosen, stride):
            check_index(int(self.arrays.indices[chosen & ~self.arrays.given].max()) + stride)

    def grids(self) -> Grid:
        """Return a copy of the mine grids, with none in a game that has yet to place them."""
        grids = equal_to(self.arrays.boards, MINE).view(np.uint8)
        grids[~self.placed()] = 0
        return grids

    def placed(self) -> Mask:
        return _have_mines(self.arrays.views, self.arrays.given)

    def copy(self) -> Self:
        arrays = GameArrays._make(copy_of(array) for array in self.arrays)
        other = type(self)(self.setup, self.workers, arrays)
        other.stride = self.stride
        return other

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form, which holds only built-in types."""
        arrays = self.arrays
        stored = {
            "version": 2,
            **store_setup(self.setup),
            "size": self.size,
            "workers": self.workers,
            "indices": self.arrays.indices.astype("<u8").tobytes(),
            "given": self.arrays.given.tobytes(),
            "grid": self.grids().tobytes(),
            "view": self.arrays.views.tobytes(),
        }
        is_plain = (arrays.present == self.cells) & (
            arrays.given | (arrays.mines == self.setup.mines)
        )
        if self.setup.topology is PLANE and is_plain.all() and self.stride == self.size:
            return stored
        stored |= {
            "version": 3,
            "topology": self.setup.topology.__getstate__(),
            "mine_counts": arrays.mines.astype("<i4").tobytes(),
        }
        if self.stride == self.size:
            return stored
        return stored | {"version": _FORMAT_VERSION, "stride": self.stride}

    @classmethod
    def from_dict(cls, stored: object) -> Self:
        with reading("GameBatch", stored, _FORMAT_VERSION) as fields:
            workers = check_int("workers", fields["workers"])
            check_workers(workers)
            size = check_positive("size", fields["size"])
            stride = check_stride(fields["stride"] if fields["version"] > 3 else size, size)
            indices = read_array(fields, "indices", "<u8", size).astype(np.uint64)
            given = np.zeros(size, np.bool_)
            if fields["version"] > 1:
                given = read_array(fields, "given", "u1", size) != 0
            is_shaped = fields["version"] > 2
            setup = read_setup(fields, needs_seed=not given.all(), has_topology=is_shaped)
            mines = read_array(fields, "mine_counts", "<i4", size) if is_shaped else setup.mines
            grids = read_array(fields, "grid", "u1", size, setup.rows, setup.cols)
            views = read_array(fields, "view", "i1", *grids.shape)
            if (views == FLAG).any():
                raise ValueError("its view has a flag")
            found = validate_state(
                grids, views, _have_mines(views, given), mines, given, setup.topology
            )
            _check_room(found, given, setup, is_shaped)
        arrays = GameArrays(
            boards=found.boards,
            views=found.views,
            indices=indices,
            status=found.status.astype(np.int8),
            safe_left=found.safe_left,
            mines=found.mines,
            present=found.present,
            given=given,
            opened=np.zeros(size, np.int32),
        )
        state = cls(setup, workers, arrays)
        state.stride = stride
        return state


def check_stride(stride: object, size: int) -> int | None:
    """With less than its size, a batch's games would play each other's boards."""
    if stride is None:
        return None
    if not size <= (number := check_int("stride", stride)) < 2**64:
        raise ValueError(
            f"stride must be from {size}, the size, to 2**64 - 1, got {brief_repr(number)}"
        )
    return number


def _arrays_around(boards: Board, setup: Setup) -> GameArrays:
    """Return the arrays of games that have yet to be started or loaded."""
    size, views = len(boards), allocate(boards.shape, np.int8)
    if setup.rows * setup.cols > SLICE:  # each view is written whole, so that no game is half reset
        touch(views)
    mines, present = np.empty(size, np.int32), np.empty(size, np.int32)
    mines.fill(setup.mines)
    present.fill(cells_on(setup.rows, setup.cols, setup.topology))
    return GameArrays(
        boards=boards,
        views=views,
        indices=np.arange(size, dtype=np.uint64) + np.uint64(setup.index),
        status=np.empty(size, np.int8),
        safe_left=np.empty(size, np.int32),
        mines=mines,
        present=present,
        given=np.zeros(size, np.bool_),
        opened=np.empty(size, np.int32),
    )


def _check_room(found: Positions, given: Mask, setup: Setup, may_have_holes: bool) -> None:
    """Check that each stored random game has room for its mines, wherever its first click is."""
    if not may_have_holes and (found.present < setup.rows * setup.cols).any():
        raise ValueError("its view has a hole")
    is_tight = (found.mines < 0) | (
        found.present - found.mines < CLEAR_SIDES[setup.first_click] ** 2
    )
    for k in np.flatnonzero(is_tight & ~given & may_have_holes):
        topology = with_holes(setup.topology, found.views[k] == HOLE)
        check_rules(setup.rows, setup.cols, found.mines[k], setup.first_click, topology)


def _have_mines(views: View, given: Mask) -> Mask:
    """A random board gets its mines at the first click, which always shows something."""
    placed, games = given.copy(), max(SLICE // views[0].size, 1)
    for start in range(0, len(views), games):  # in slices, so that Ctrl-C gets its turn
        placed[start : start + games] |= views[start : start + games].max(axis=(1, 2)) > HIDDEN
    return placed
