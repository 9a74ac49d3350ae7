"""Games as episodes, one after another. A single environment is a batch of one."""

import copy
from enum import Enum
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _kernels
from .._engine.batch_state import BatchState, check_stride
from .._engine.state import read_array, reading
from .._support.arrays import allocate, read_only
from .._support.cells import HIDDEN, HOLE, Grid, Mask, View
from .._support.checks import brief_repr, check_bool, check_int, check_positive
from .._support.parallel import check_workers
from .._support.records import Blanks, Tallies
from .._support.seed import Seed, resolve_seed
from .._support.topology import with_holes
from .._support.topology_array import attach
from .task import Task

FORMAT_VERSION = 4  # `migrations` brings the earlier ones up to this
_TALLY_TYPES = {"returns": "f8", "steps": "i8", "wasted": "i8", "ended": "?", "cell_rewards": "f8"}
_NO_INDEX_LEFT = "an episode's index must be below 2**63, and the next one would not be"
_HIDDEN = np.array(HIDDEN, np.int8)  # an array, which NumPy need not convert on each step


class Autoreset(Enum):
    """When a finished game is replaced. The values are Gymnasium's, and are stored."""

    NEXT_STEP = "NextStep"  # which makes no click in that game
    SAME_STEP = "SameStep"
    DISABLED = "Disabled"


class Report(NamedTuple):
    """Where each game stands, in arrays that later steps do not change. The names are `info`'s."""

    is_success: Mask
    index: NDArray[np.integer[Any]]  # type: ignore[assignment]
    opened: NDArray[np.int64]  # by the last step, or by the start of an episode that has had none
    mines: NDArray[np.int64] | None = None  # only if the boards may differ in it

    def columns(self) -> dict[str, NDArray[Any]]:
        return {
            key: values
            for key, values in zip(self._fields, self, strict=True)
            if values is not None
        }


class Ending(NamedTuple):
    """The last of the episodes that a step ended and at once replaced."""

    which: Mask
    report: Report  # on all the games, before the replacement
    views: View  # this and the next two are of the games that ended alone
    returns: NDArray[np.float64]
    lengths: NDArray[np.int64]


# The rewards, terminated and truncated, and the episodes that were replaced.
Step: TypeAlias = tuple[NDArray[np.float64], Mask, Mask, Ending | None]


class Episodes:
    """Games that are each followed by another. Most methods need a first reset.

    Boards come in order, game ``k`` playing ``k``, ``k + stride`` and so on, except that the games
    take a pool's grids by turns from one shuffled order, unless a reset has named an index.
    """

    # Without slots, the attributes of a copy are slower to read, which adds a tenth to a step.
    __slots__ = (
        "_reused",
        "_rules",
        "autoreset",
        "copy",
        "core",
        "everyone",
        "games",
        "max_steps",
        "needs_seed",
        "size",
        "started",
        "tallies",
        "task",
        "views",
        "workers",
    )
    games: BatchState

    def __init__(
        self,
        task: Task,
        size: int = 1,
        autoreset: Autoreset = Autoreset.DISABLED,
        max_steps: object = None,
        workers: object = 1,
        copy: object = True,
    ) -> None:
        self.task, self.size, self.autoreset = task, size, autoreset
        self.max_steps = None
        if max_steps is not None:
            self.max_steps = check_positive("max_episode_steps", max_steps)
        check_workers(workers)
        self.workers = check_int("workers", workers)
        self.copy = check_bool("copy", copy)  # whether each observation is a new array
        self._reused: tuple[NDArray[Any], Mask] | None = None  # the observations and the masks
        self.tallies = _new_tallies(size)
        self.everyone = read_only(np.ones(size, np.bool_))
        self.started = False
        self.needs_seed = True  # whether the next reset that is given no seed draws one
        self._rules = task.rules(self.max_steps)

    @property
    def seed(self) -> int:
        return self.games.setup.seed or 0

    def check_index(self, index: object) -> int | None:
        """Return the index that a reset is to start from. Each game's must fit an int64."""
        if index is None:
            return None
        first, last = check_int("index", index), 2**63 - self.size
        if not 0 <= first <= last:
            raise ValueError(
                f"index must be from 0 to 2**63 - {self.size}, got {brief_repr(first)}"
            )
        return first

    def check_stride(self, stride: object, first: int | None) -> int | None:
        """Return the stride that a reset gives with its index, if it does."""
        if stride is not None and first is None:
            raise ValueError("a stride needs an index, which is 0 for the first environment")
        return check_stride(stride, self.size)

    def after_reset(
        self,
        seed: int | None,
        index: object = None,
        *,
        stride: object = None,
        grid: object = None,
        entropy: Seed = None,
    ) -> Self:
        """Return new episodes: the next ones, the first of a seed, or those from an index.

        These stay as they are, so that Ctrl-C or an error changes nothing. The first game plays
        `grid` in place of its own board. A seed is drawn from `entropy`, if one is needed.
        """
        first, blank = self.check_index(index), self.task.check_grid(grid)
        stride = self.check_stride(stride, first)
        if seed is None and self.needs_seed:
            seed = resolve_seed(entropy)
        setup = self.task.setup(self.seed if seed is None else seed)
        games, taken = BatchState.start(self.size, setup, self.workers), None
        if first is None and seed is None:
            games.arrays.indices[:], taken = self.games.arrays.indices, self.core.taken
            games.stride = self.games.stride
        elif first is None:
            first, taken = (None, 0) if self.task.has_pool else (0, None)
        elif stride is not None or (first and self.size > 1):  # It may be one of several.
            games.stride = stride
        episodes = copy.copy(self)
        episodes.tallies, episodes.needs_seed = _new_tallies(self.size), False
        episodes._adopt(games, taken)
        episodes._begin(first, blank)
        return episodes

    def reset_in_place(self, index: object, grid: object) -> None:
        """The same with no new seed. It is much faster, for a loop over single episodes."""
        self._begin(self.check_index(index), self.task.check_grid(grid))

    def begin_next(self, chosen: Mask) -> None:
        """Begin the next episode in the chosen games."""
        if self.games.stride is None and chosen.any():
            raise self._no_stride()
        try:
            self.core.begin_next(chosen)
        except OverflowError:
            raise ValueError(_NO_INDEX_LEFT) from None

    def with_sizes(self, sizes: object) -> Self:
        """Return the same games, which draw from these sizes from their next episodes on."""
        episodes = copy.copy(self)
        episodes.task = self.task.with_sizes(sizes)
        episodes._rules = episodes.task.rules(self.max_steps)
        if self.started:
            episodes._adopt(self.games, None)
        return episodes

    def step(self, actions: object) -> Step:
        """Reveal a cell in each game. An action off the board refuses the whole step."""
        tallies, ending = self.tallies, None
        if self.games.stride is None and (
            self.autoreset is Autoreset.SAME_STEP or tallies.ended.any()
        ):
            raise self._no_stride()
        self.games.click(actions, tallies.ended)
        try:
            outcome = self.core.advance()
        except OverflowError:
            raise ValueError(_NO_INDEX_LEFT) from None
        if self.autoreset is Autoreset.SAME_STEP and len(games := tallies.ended.nonzero()[0]):
            last = self.views.take(games, 0), tallies.returns[games], tallies.steps[games]
            ending = Ending(tallies.ended.copy(), self.report(), *last)
            self.begin_next(ending.which)
        return *outcome, ending

    def observe(self) -> NDArray[Any]:
        return self.task.encode(self.views if self.task.one_hot else self.views.copy())

    def observe_with_masks(self) -> tuple[NDArray[Any], Mask]:
        if self.copy:
            return self.observe(), self.action_masks()
        if self._reused is None:
            *_, shape, dtype = self.task.observation_box
            masks = allocate((self.size, self.games.cells), np.bool_)
            self._reused = allocate((self.size, *shape), dtype), masks
        # Both are written whole, as the caller may have written to them. Gymnasium's wrappers do.
        observations, masks = self._reused[0].view(), self._reused[1].view()
        if self.task.one_hot:
            _kernels.active.encode_views(self.views, observations)
        else:
            observations[...] = self.views
        np.equal(self.views.reshape(masks.shape), _HIDDEN, masks)
        return attach(observations, self.task.topology), masks

    def action_masks(self) -> Mask:
        return hidden_cells(self.views)

    def grids(self) -> Grid:
        """Return a copy of the mine grids, with the topology that they share."""
        return attach(self.games.grids(), self.task.topology)

    def grid_of_each(self) -> list[Grid | None]:
        """Return each game's, whose holes include its padding, or None if it has no mines yet."""
        grids: list[Grid | None] = [None] * self.size
        stack, shared = self.games.grids(), self.task.topology
        for k in np.flatnonzero(self.games.placed()).tolist():
            is_padded = shared.holes is None and self.games.arrays.present[k] < self.games.cells
            grids[k] = attach(
                stack[k], with_holes(shared, self.views[k] == HOLE) if is_padded else shared
            )
        return grids

    def report(self) -> Report:
        return Report(*self.core.report())

    def to_dict(self) -> dict[str, Any]:
        """Return the stored form, which holds only built-in types."""
        tallies = self.tallies._asdict()
        return {
            "version": FORMAT_VERSION,
            "task": self.task.to_dict(),
            "size": self.size,
            "autoreset": self.autoreset.value,
            "max_steps": self.max_steps,
            "workers": self.workers,
            "copy": self.copy,
            "needs_seed": self.needs_seed,
            "games": self.games.to_dict() if self.started else None,
            "taken": self.core.taken if self.started else None,
            "opened": self.games.arrays.opened.astype("<i4").tobytes() if self.started else None,
            **{
                key: tallies[key].astype(f"<{kind}").tobytes() for key, kind in _TALLY_TYPES.items()
            },
        }

    @classmethod
    def from_dict(cls, stored: object) -> Self:
        with reading("environment", stored, FORMAT_VERSION) as fields:
            task, size = Task.from_dict(fields["task"]), check_positive("size", fields["size"])
            tallies = [read_array(fields, key, f"<{t}", size) for key, t in _TALLY_TYPES.items()]
            autoreset = Autoreset(fields["autoreset"])
            settings = (fields[name] for name in ("max_steps", "workers", "copy"))
            episodes = cls(task, size, autoreset, *settings)
            for ours, theirs in zip(episodes.tallies, tallies, strict=True):
                ours[:] = theirs
            if fields["games"] is not None:
                episodes._resume(BatchState.from_dict(fields["games"]), fields["taken"])
                if "opened" in fields:  # Older pickles lack it, and report 0 until their next step.
                    episodes.games.arrays.opened[:] = read_array(fields, "opened", "<i4", size)
                episodes.needs_seed = bool(fields["needs_seed"])
        return episodes

    def _begin(self, first: int | None, blank: Blanks | None) -> None:
        if first is None:
            self.begin_next(self.everyone)
        else:
            self.core.begin_at(first)
        if blank is not None:
            self.core.begin_on(blank)

    def _no_stride(self) -> ValueError:
        first = int(self.games.arrays.indices[0])
        return ValueError(
            f"games that began at index {first} need a stride to deal new boards, or they could "
            "play those of another environment with their seed. Give each the number of games in "
            f'them all, as in {{"index": {first}, "stride": {first + self.size}}}; '
            f"for an environment on its own, the stride is {self.size}"
        )

    def _resume(self, games: BatchState, taken: object) -> None:
        shape = self.size, self.task.rows, self.task.cols
        if (games.arrays.views.shape, games.setup.topology) != (shape, self.task.topology):
            raise ValueError("its games do not have the shape of its task")
        count = None if taken is None else check_int("taken", taken)
        if count is not None and not (self.task.has_pool and 0 <= count <= 2**63):
            raise ValueError(f"it cannot have taken {brief_repr(taken)} grids from a pool")
        self._adopt(games, count)

    def _adopt(self, games: BatchState, taken: int | None) -> None:
        """Play on these games, and on from `taken` in the pool's shuffled order if that is used."""
        # Only a pickle from before the limit of 2**63 can have a larger index.
        index_type = np.int64 if int(games.arrays.indices.max()) < 2**63 else np.uint64
        stride = games.stride or 0  # Without one, no next episode is asked for.
        core = _kernels.active.EpisodeCore(
            games.core, self.tallies, self._rules, index_type, stride
        )
        if taken is not None:
            core.shuffle(taken)
        self.games, self.core, self.views = games, core, games.arrays.views
        self.started = True


def _new_tallies(size: int) -> Tallies:
    return Tallies(**{key: np.zeros(size, kind) for key, kind in _TALLY_TYPES.items()})


def hidden_cells(views: View) -> Mask:
    """Return the action mask of each view."""
    hidden: Mask = views.reshape(len(views), -1) == _HIDDEN
    return hidden
