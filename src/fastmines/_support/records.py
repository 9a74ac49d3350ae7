"""The records in which the façade and the kernels hand each other what belongs together."""

from typing import Any, NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from .cells import Action, Board, Connectivity, FirstClick, Mask, View
from .checks import check_index, check_shape
from .rules import check_connectivity, check_rules
from .seed import resolve_seed
from .topology import PLANE, Topology, as_topology, check_topology

# The statistics of one grid, in the order of the fields of `BoardStats`.
STATISTICS = ("bbbv", "openings", "islands")
SCORE = np.dtype([(name, np.int32) for name in STATISTICS])

ACTIONS: tuple[Action, ...] = get_args(Action)  # A move is recorded as 4 * cell + its place here.

# Where a game stands, as its board and its view show it.
STANDING = np.dtype([(name, np.int32) for name in ("mines", "present", "safe_left", "status")])


def unpack_scores(scores: NDArray[np.void], is_batch: bool) -> dict[str, Any]:
    """Return the fields of `BoardStats` for an array of SCORE: arrays, or ints for one grid."""
    if is_batch:
        return {name: scores[name].astype(np.int64) for name in STATISTICS}
    return dict(zip(STATISTICS, scores.item(), strict=True))


class Setup(NamedTuple):
    """What no move of a game changes. The names are keys of the pickle formats."""

    rows: int
    cols: int
    mines: int
    first_click: FirstClick
    connectivity: Connectivity
    index: int  # type: ignore[assignment]
    seed: int | None  # None for a game from a grid
    topology: Topology = PLANE


def check_setup(
    rows: object,
    cols: object,
    mines: object,
    first_click: object,
    connectivity: object,
    index: object,
    seed: object,
    topology: object = PLANE,
) -> Setup:
    topology = check_topology(as_topology(topology), *check_shape(rows, cols))
    rules = check_rules(rows, cols, mines, first_click, topology)
    connectivity = check_connectivity(connectivity, topology)
    return Setup(*rules, connectivity, check_index(index), resolve_seed(seed), topology)


class Progress(NamedTuple):
    """How far a game has come."""

    placed: bool  # whether the board has its mines
    status: int
    safe_left: int  # how many safe cells are not open
    flags: int  # how many the view has


class GameArrays(NamedTuple):
    """What the moves of a batch change, with a game for each row."""

    boards: Board  # unspecified for a game that has yet to place its mines
    views: View
    indices: NDArray[np.uint64]  # which of the seed's boards, or of the pool's, each game gets
    status: NDArray[np.int8]
    safe_left: NDArray[np.int32]  # how many safe cells are not open
    mines: NDArray[np.int32]  # on each board
    present: NDArray[np.int32]  # how many of its cells are not holes
    given: Mask  # whether the board came from the caller, and not from the seed
    opened: NDArray[np.int32]  # how many safe cells the last click or restart opened


class Positions(NamedTuple):
    """Boards with views that fit them, in arrays that the caller cannot reach."""

    boards: Board  # stacked, also if one grid was given
    views: View  # stacked: one for each board, or one for them all
    mines: NDArray[np.int32]  # this and the next three have an element for each board
    present: NDArray[np.int32]  # how many cells are not holes
    safe_left: NDArray[np.int32]
    status: NDArray[np.int32]
    is_batch: bool  # whether the grids were given with a leading axis


class FreshGames(NamedTuple):
    """Some games before their first click, each with a row of every array."""

    views: View  # all hidden, but for the holes; one may serve for all the games
    mines: NDArray[np.int32]
    present: NDArray[np.int32]  # how many cells are not holes
    boards: Board | None  # None if the mines are yet to be placed

    @classmethod
    def of(cls, positions: Positions) -> "FreshGames":
        return cls(positions.views, positions.mines, positions.present, positions.boards)


class EpisodeRules(NamedTuple):
    """How episodes begin, are rewarded and are cut short."""

    # With boards they are a pool, and the episode with index i plays board i modulo their number.
    # Without, each episode draws one of them, and gets a random board.
    fresh: FreshGames
    reports_mines: bool  # whether `info` has each game's mine count
    start: int | None  # the cell that is clicked at once, as row * cols + col
    payoffs: NDArray[np.float64]  # the reward, by status and by whether any cell opened
    # The reward for each cell that opened, besides. With None, the safe cells that an episode
    # begins with hidden share a reward of 1.
    per_cell: float | None
    max_steps: int  # an episode is truncated when it has had this many
    max_wasted: int  # or this many clicks that open nothing


class Tallies(NamedTuple):
    """How far each game's episode has come. The names are keys of the pickle format."""

    returns: NDArray[np.float64]  # the sum of its rewards
    steps: NDArray[np.int64]
    wasted: NDArray[np.int64]  # how many of the steps clicked an open cell or a hole
    ended: Mask  # whether a step has reported it as terminated or truncated
    cell_rewards: NDArray[np.float64]  # what it earns for each cell that opens
