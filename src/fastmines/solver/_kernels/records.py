"""The records that the solver's façade and its kernels hand each other: games, moves and totals."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastmines._support.cells import Board, View
from fastmines._support.topology import Topology

NO_CELL = -1
NO_STEP = -1
NO_TOTAL = -1  # in place of a number of mines: every total counts
NO_CLUE = 127  # in a view: a safe cell whose number is to be ignored
NO_LIMIT = 2**31 - 1  # more guesses than any board has cells
CHOICES_INDEX = 2**64 - 1  # of the stream from which a repair or a puzzle draws its choices

# A move for one view: `row * cols + col` and its risk, or NO_CELL and NaN if the game is over.
MOVE = np.dtype([("cell", np.int64), ("risk", np.float64)])

REVEAL, TOGGLE_FLAG, CHORD = range(3)  # in the order of the engine's ACTIONS
PROVED, FORCED, NEEDLESS, BLUNDER, WASTED = range(5)  # in the order of Verdict

JUDGED_MOVE = np.dtype(
    [
        ("cell", np.int32),  # `row * cols + col`
        ("action", np.int32),
        ("verdict", np.int32),  # A kernel writes this field, and those below.
        ("logic", np.int32),
        ("risk", np.float64),
        ("least_risk", np.float64),
    ]
)

GAME = np.dtype(
    [
        ("mines", np.int32),  # on the whole board
        ("start", np.int32),  # `row * cols + col` of a click to make first, or NO_CELL
        ("max_guesses", np.int32),  # the game stops when it would need more
        ("guesses", np.int32),  # how many have been made
        ("status", np.int32),  # a Status
        ("logic", np.int32),  # the level in use, which goes up whenever it is stuck
        ("max_logic", np.int32),  # the highest that it may reach; TOTAL if the game may guess
    ]
)


class Totals(NamedTuple):
    """The mines that a view's numbers allow: any sum of one from each part, and 0 to `interior`."""

    parts: list[list[int]]  # each in increasing order; how they are cut is up to the backend
    interior: int

    def bounds(self) -> tuple[int, int]:
        """Return the fewest and the most."""
        fewest = sum(part[0] for part in self.parts)
        return fewest, sum(part[-1] for part in self.parts) + self.interior


class Games(NamedTuple):
    """Games for the player to carry on."""

    boards: Board  # stacked
    views: View  # stacked, and fitting the boards: one for each, or one for them all
    states: NDArray[np.void]  # a GAME for each board, which play updates
    last_views: View | None  # to be written, if they are wanted; this may be `views` itself
    topology: Topology  # with no holes, as the views show those

    def part(self, start: int, stop: int) -> "Games":
        """Return a range of the games, in the same memory."""
        return Games(
            self.boards[start:stop],
            self.views[start:stop] if len(self.views) > 1 else self.views,
            self.states[start:stop],
            None if self.last_views is None else self.last_views[start:stop],
            self.topology,
        )
