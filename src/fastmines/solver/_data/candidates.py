"""Dealing games, and playing each to a random position.

A game's random choices come from one word, its key, so they do not depend on the rest of its batch.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ... import _kernels as engine_kernels
from ..._engine.batch import GameBatch
from ..._engine.grid import neighbor_counts
from ..._support.cells import HIDDEN, MINE, FirstClick, Grid, Mask, Status, View
from ..._support.rules import CLEAR_SIDES, cells_on
from ..._support.topology import Topology
from .. import _kernels
from .._common.batches import run_boards
from .._common.topologies import without_holes
from .._kernels.errors import Failure
from .._kernels.policy import TIE
from .._play.given_grids import play
from .._risks.probabilities import probabilities
from .split import mix

Words = NDArray[np.uint64]


@dataclass(frozen=True)
class Games:
    """The checked settings of the games. Its methods give a view for each, and which are valid."""

    rows: int
    cols: int
    mines: int
    first_click: FirstClick
    topology: Topology
    seed: int
    workers: int
    max_work: int

    def at_random_moves(self, indices: Words, tries: Words) -> tuple[View, Mask]:
        """Stop each game at any move. A game that ends before it stops is not valid."""
        grids, clicks, keys = self._deal(indices, tries)
        batch = GameBatch.from_grids(grids, topology=self.topology)
        cells = self.rows * self.cols
        left = np.full(len(keys), cells_on(self.rows, self.cols, self.topology) - self.mines)
        # Each game ranks its cells at random, from 1, and opens the safe one of the highest rank.
        factors = (mix(np.arange(cells, dtype=np.uint64)) | np.uint64(1)).astype(np.uint16)
        ranks = (keys >> np.uint64(48)).astype(np.uint16)[:, None] * factors | np.uint16(1)
        playing, queued = np.arange(len(keys)), np.zeros_like(ranks)
        while True:
            step = batch.step(clicks)  # A game that has stopped repeats its last click, in vain.
            left -= step.opened
            keys = mix(keys)
            # About half as many clicks are to come as cells are left, so each is about as likely
            # to be the last. With one cell left the game always stops.
            goes_on = keys[playing] % (left[playing] + 1).astype(np.uint64) >= 2
            playing = playing[goes_on & (step.status[playing] == Status.PLAYING.value)]
            if not len(playing):
                return np.asarray(batch.view), step.status == Status.PLAYING.value
            clicks[playing] = self._next_clicks(np.asarray(batch.view), playing, queued, ranks)

    def at_guesses(self, indices: Words, tries: Words) -> tuple[View, Mask]:
        """Stop each game before one of its guesses. A game that needs none is not valid."""
        grids, clicks, keys = self._deal(indices, tries)
        starts = np.column_stack(np.divmod(clicks, self.cols))
        options = {"start": starts, "strategy": "safest", **self.options}
        guesses = play(grids, **options).guesses
        stops = mix(keys) % np.maximum(guesses, 1).astype(np.uint64)
        return np.asarray(play(grids, max_guesses=stops, **options).views), guesses > 0

    def label(self, views: View, risks: NDArray[np.float64], levels: NDArray[np.int8]) -> None:
        """Write the risk and the level of each cell."""
        find, topology = _kernels.active.find_batch_levels, without_holes(self.topology)
        totals = np.full(len(views), self.mines, np.int32)

        def solve(start: int, stop: int) -> Failure | None:
            part = slice(start, stop)
            position = views[part], topology, totals[part], self.max_work
            return find(*position, risks[part], levels[part])

        run_boards(solve, views.shape, self.workers)

    @property
    def options(self) -> dict[str, Any]:
        """What every call of the solver takes."""
        return {"topology": self.topology, "workers": self.workers, "max_work": self.max_work}

    def _deal(self, indices: Words, tries: Words) -> tuple[Grid, NDArray[np.intp], Words]:
        """Return the grids, the first clicks and the keys. Each try has a seed of its own."""
        keys = mix(mix(indices ^ np.uint64(self.seed % 2**64)) ^ tries)
        holes = self.topology.holes
        cells = np.arange(self.rows * self.cols) if holes is None else np.flatnonzero(~holes)
        clicks = cells[keys % np.uint64(len(cells))]
        boards = np.empty((len(keys), 1, self.rows, self.cols), np.uint8)
        generate, side = engine_kernels.active.generate_boards, CLEAR_SIDES[self.first_click]
        games = zip(boards, indices.tolist(), tries.tolist(), clicks.tolist(), strict=True)
        for board, index, attempt, click in games:
            clear = (click // self.cols, click % self.cols, side)
            generate(board, self.mines, self.seed ^ attempt, index, clear, self.topology)
        return (boards[:, 0] == MINE).view(np.uint8), clicks, keys

    def _next_clicks(
        self,
        views: View,
        playing: NDArray[np.intp],
        queued: NDArray[np.uint16],
        ranks: NDArray[np.uint16],
    ) -> NDArray[np.intp]:
        """Choose a cell that is certainly safe, or else the safest, in each game that is playing.

        `queued` has the ranks of the cells that were last found safe, and is 0 elsewhere.
        A game looks for more only when they are all open.
        """
        safe = queued[playing] * (views[playing].reshape(len(playing), -1) == HIDDEN)
        clicks: NDArray[np.intp] = safe.argmax(axis=1)
        stuck = np.flatnonzero(safe[np.arange(len(safe)), clicks] == 0)
        for find in (self._safe_by_one_clue, self._safest):
            if len(stuck):
                games = playing[stuck]
                cells, are_safe = find(views[games])
                found = ranks[games] * cells.reshape(len(games), -1)
                clicks[stuck] = found.argmax(axis=1)
                queued[games[are_safe]] = found[are_safe]
                stuck = stuck[~are_safe]
        return clicks

    def _safe_by_one_clue(self, views: View) -> tuple[Mask, Mask]:
        """Mark the cells that single clues show to be safe, and the views that have any.

        This is several times as quick as a count, and is usually enough.
        """

        def beside(cells: Mask) -> View:
            return np.asarray(neighbor_counts(cells, topology=self.topology)).view(np.int8)

        hidden = views == HIDDEN
        mines = hidden & (beside(views == beside(hidden)) > 0)
        safe = hidden & ~mines & (beside(views == beside(mines)) > 0)
        return safe, safe.any(axis=(1, 2))

    def _safest(self, views: View) -> tuple[Mask, Mask]:
        """Mark the hidden cells of least risk, and the views in which that is 0."""
        risks = np.asarray(probabilities(views, self.mines, **self.options))
        risks += views != HIDDEN
        least = risks.min(axis=(1, 2))
        return risks <= (least + TIE * (least > 0))[:, None, None], least == 0
