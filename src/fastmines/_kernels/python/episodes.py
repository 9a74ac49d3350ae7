"""Games as episodes: which board comes next, what a click earns, and when an episode ends."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._support.actions import check_action
from ..._support.cells import HIDDEN, Mask, Status, View
from ..._support.records import Blanks, EpisodeRules, Tallies
from .batch import BatchCore
from .rng import draw, open_stream


class PoolOrder:
    """The indices of a pool's episodes, in an order that the seed gives.

    Pass p has the indices from ``p * size`` to ``(p + 1) * size - 1``, by a Fisher-Yates shuffle
    that takes one step for each episode. docs/reproducibility.md fixes every bit of this.
    """

    def __init__(self, size: int, seed: int, taken: int) -> None:
        """Carry on after `taken` episodes."""
        self._size, self._seed, self.taken = size, seed, taken - taken % size
        while self.taken < taken:
            self.take()

    def take(self) -> int:
        """Return the next index."""
        this_pass, i = divmod(self.taken, self._size)
        if i == 0:
            self._order = list(range(self._size))
            # The streams count down, away from those that may have made the pool's grids.
            self._stream = open_stream(self._seed, 2**64 - 1 - this_pass)
        j = i + draw(self._stream, [self._size - 1 - i])[0]
        self._order[i], self._order[j] = self._order[j], self._order[i]
        self.taken += 1
        return this_pass * self._size + self._order[i]


class EpisodeCore:
    """It replaces the games of a batch, and keeps the arrays of a `Tallies` up to date.

    Where boards come in order, a game's next index is `stride` further on.
    A method that begins episodes raises OverflowError if an index would outgrow `index_type`.
    """

    def __init__(
        self,
        batch: BatchCore,
        tallies: Tallies,
        rules: EpisodeRules,
        index_type: type[Any],
        stride: int,
    ) -> None:
        self._batch, self._games, self._tallies, self._rules = batch, batch.games, tallies, rules
        self._blanks, self._index_type, self._stride = rules.blanks, index_type, stride
        self._order: PoolOrder | None = None

    @property
    def taken(self) -> int | None:
        """How many episodes the pool's shuffled order has given; None if it is not in use."""
        return None if self._order is None else self._order.taken

    def shuffle(self, taken: int) -> None:
        """Take the next indices from the pool's shuffled order, which has given `taken` already."""
        assert self._blanks.boards is not None
        self._order = PoolOrder(len(self._blanks.boards), self._batch.setup.seed or 0, taken)

    def begin_at(self, first: int) -> None:
        """Begin episode `first + k` in each game k. From then on the boards come in order."""
        self._order = None
        for k in range(len(self._games.status)):
            self._begin(k, first + k)

    def begin_next(self, chosen: Mask) -> None:
        """Begin the next episode in the chosen games."""
        for k in np.flatnonzero(chosen).tolist():
            self._begin(k, self._next_index(k))

    def begin_on(self, blank: Blanks) -> None:
        """Begin the first game's episode again, on another board."""
        self._begin_on(0, blank, 0)

    def advance(self) -> tuple[NDArray[np.float64], Mask, Mask]:
        """Score the click just made in each game; return the rewards, terminated and truncated.

        A game whose episode had ended begins its next one instead, with no reward.
        """
        size = len(self._games.status)
        rewards, terminated, truncated = np.zeros(size), np.zeros(size, bool), np.zeros(size, bool)
        for k in range(size):
            if self._tallies.ended[k]:
                self._begin(k, self._next_index(k))
            else:
                rewards[k], terminated[k], truncated[k] = self._score(k)
        return rewards, terminated, truncated

    def step_first(self, action: object) -> tuple[float, bool, bool]:
        """Click in the first game and score that. Once it has terminated, a step earns nothing."""
        is_over = self._games.status[0] != Status.PLAYING
        is_past_end = is_over and self._tallies.ended[0]
        self._batch.click(0, check_action(action, self._games.views[0].size, is_over))
        return (0.0, True, False) if is_past_end else self._score(0)

    def report(self) -> tuple[NDArray[Any], ...]:
        """Return new arrays of whether each game is won, its index, and how many cells opened.

        The mine counts follow, if the rules ask for them.
        """
        games = self._games
        won = games.status == Status.WON
        columns = won, games.indices.astype(self._index_type), games.opened.astype(np.int64)
        return (*columns, games.mines.astype(np.int64)) if self._rules.reports_mines else columns

    def report_first(self, bool_mask: bool) -> tuple[View, dict[str, Any]]:
        """Return a copy of the first game's view, and its `info`."""
        games = self._games
        return games.views[0].copy(), {
            "action_mask": (games.views[0].ravel() == HIDDEN).view(bool if bool_mask else np.int8),
            # It has no dimension, but is an array, as Gymnasium would batch scalars as objects.
            "is_success": np.array(games.status[0] == Status.WON),
            "index": self._index_type(games.indices[0]),
            "opened": np.int64(games.opened[0]),
            **({"mines": np.int64(games.mines[0])} if self._rules.reports_mines else {}),
        }

    def _next_index(self, k: int) -> int:
        if self._order is not None:
            return self._order.take()
        return int(self._games.indices[k]) + self._stride

    def _begin(self, k: int, index: int) -> None:
        if index > np.iinfo(self._index_type).max:
            raise OverflowError
        blanks, self._games.indices[k] = self._blanks, index
        if blanks.boards is not None:
            self._begin_on(k, blanks, index % len(blanks.boards))
        else:  # The streams count down, away from those that make the boards.
            stream = open_stream(self._batch.setup.seed or 0, 2**64 - 1 - index)
            self._begin_on(k, blanks, draw(stream, [len(blanks.mines) - 1])[0])

    def _begin_on(self, k: int, blanks: Blanks, n: int) -> None:
        """Begin game k from blank n."""
        games = self._games
        games.views[k] = blanks.views[n % len(blanks.views)]
        games.mines[k], games.present[k] = blanks.mines[n], blanks.present[n]
        games.given[k] = blanks.boards is not None
        if blanks.boards is not None:
            games.boards[k] = blanks.boards[n]
        self._batch.cover(k)
        for tally in self._tallies:
            tally[k] = 0
        if self._rules.start is not None:
            self._batch.click(k, self._rules.start)
        per_cell, share = self._rules.per_cell, 1 / max(int(games.safe_left[k]), 1)
        self._tallies.cell_rewards[k] = share if per_cell is None else per_cell

    def _score(self, k: int) -> tuple[float, bool, bool]:
        """Count game k's last click; return its reward, terminated and truncated."""
        rules, (returns, steps, wasted, ended, cell_rewards) = self._rules, self._tallies
        status, opened = int(self._games.status[k]), int(self._games.opened[k])
        reward = float(rules.payoffs[status, min(opened, 1)] + cell_rewards[k] * opened)
        terminated = status != Status.PLAYING
        returns[k] += reward
        steps[k] += 1
        wasted[k] += opened == 0 and not terminated
        truncated = bool(steps[k] >= rules.max_steps or wasted[k] >= rules.max_wasted)
        ended[k] = terminated or truncated
        return reward, terminated, truncated
