"""Data sets of positions from real play, with their risks and levels."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from ... import _kernels as engine_kernels
from ..._display.printing import PrintsViews, counted, describe_views
from ..._engine.results import public, same_fields
from ..._support.arrays import allocate
from ..._support.cells import Array3D, FirstClick, Mask, View
from ..._support.checks import check_choice, check_index, check_positive, check_shape
from ..._support.rules import check_rules
from ..._support.seed import Seed, resolve_seed
from ..._support.topology import PLANE, Topology, TopologyLike, check_topology, describe
from ..._support.topology_array import attach
from .._common.levels import LEVELS, LogicLike, check_logic
from .._common.limits import MAX_WORK, check_max_work, check_size
from .._common.seeds import derive_seed
from .._kernels.errors import LimitError, too_much_work
from .._kernels.levels import Logic
from .candidates import Games, Words
from .split import SPLITS, Split, is_test

_BATCH_CELLS = 1 << 20  # of the games played at a time: enough to spread the cost of the calls


@public("fastmines.solver")
@dataclass(frozen=True, eq=False, repr=False)
class Positions(PrintsViews):
    """The result of `positions`. Each array has the shape ``(size, rows, cols)``.

    Attributes
    ----------
    views : ndarray of int8
        What the player saw. They have no flags, and no game is over.
    risks : ndarray of float64
        As `probabilities` gives them.
    logic : ndarray of int8
        The lowest `Logic` that settles each hidden cell, or `GUESS`. It is 0 at the other cells.
    mines : int
    seed : int
        The integer seed, also if none was given.
    topology : Topology
    """

    views: Array3D[np.int8]
    risks: NDArray[np.float64]
    logic: NDArray[np.int8]
    mines: int
    seed: int
    topology: Topology = field(default=PLANE, kw_only=True)

    __eq__ = same_fields

    def _caption(self) -> str:
        board = describe_views(self.views)
        return f"Positions {board}, {counted(self.mines, 'mine')}, seed={self.seed}"

    def _views(self) -> View:
        return self.views


def positions(
    rows: SupportsIndex,
    cols: SupportsIndex,
    mines: SupportsIndex,
    size: SupportsIndex,
    *,
    seed: Seed,
    index: SupportsIndex = 0,
    split: Split | None = None,
    logic: LogicLike | Literal["guess"] | None = None,
    first_click: FirstClick = "safe",
    topology: TopologyLike | None = None,
    workers: SupportsIndex = 1,
    max_tries: SupportsIndex = 100_000,
    max_work: SupportsIndex = MAX_WORK,
) -> Positions:
    """Take positions from real play, each from a game of its own, with exact risks and levels.

    The player starts anywhere, opens certainly safe cells in a random order, and guesses the
    safest cell when it must. It is stopped at a random move.

    Parameters
    ----------
    rows, cols, mines, first_click, topology
        As for `fastmines.Game`.
    size : int
        How many positions.
    seed, index
        Position ``k`` is that of ``index + k``, whatever the size. So to stream more than fit in
        memory, call again with ``index + size``.
    split : {"train", "test"}, optional
        Take only positions of that split. The two share none, under any seed, mine count or
        symmetry of the board, in any release. About a tenth of all positions are for testing.
    logic : {"single", "pair", "clues", "total", "guess"} or Logic, optional
        Take only positions whose hardest certain cell is of that level. With "guess", take those
        in which no cell is certainly safe.
    workers : int, default 1
        Threads for the solver; -1 for every core.
    max_tries : int, default 100,000
        The most games to play for one position. It never changes which is returned.
    max_work : int, default 10,000,000
        As for `probabilities`, for each position of those games.

    Returns
    -------
    Positions

    Raises
    ------
    LimitError
        If the tries run out, as they will when there is no such position, or the work does.

    Notes
    -----
    Positions repeat as they do in play, which on a small board is often. So a new seed is no test
    set. Which positions a seed gives may change in a later release.

    Examples
    --------
    >>> from fastmines import solver
    >>> data = solver.positions(5, 5, 4, 10, seed=1, split="train")
    >>> data.views.shape, np.allclose(data.risks, solver.probabilities(data.views, 4))
    ((10, 5, 5), True)
    """
    topology = check_topology(topology, *check_shape(rows, cols))
    rows, cols, mines, first_click = check_rules(rows, cols, mines, first_click, topology)
    check_size((rows, cols))
    shape = (check_positive("size", size), rows, cols)
    first, level = check_index(index, shape[0]), _check_level(logic)
    split = None if split is None else check_choice("split", split, SPLITS)
    threads, limit = engine_kernels.active.check_workers(workers), check_max_work(max_work)
    tries = check_positive("max_tries", max_tries)
    views, risks, levels = (allocate(shape, kind) for kind in (np.int8, np.float64, np.int8))
    root_seed = resolve_seed(seed)
    # Positions of one game are much alike, so each split and level has games of its own.
    own_seed = derive_seed(root_seed, f"positions {split} {int(level or 0)}".encode())
    games = Games(rows, cols, mines, first_click, topology, own_seed, threads, limit)
    most = max(_BATCH_CELLS // (rows * cols), 1)
    for start in range(0, shape[0], 16 * most):  # large parts, as each ends with small batches
        part = slice(start, start + 16 * most)
        try:
            is_full = _search(games, split, level, first + start, tries, most, views[part])
            if is_full:
                games.label(views[part], risks[part], levels[part])
        except LimitError:  # Its message names a board of a batch that the caller never sees.
            raise too_much_work(limit) from None
        if not is_full:
            kind = "".join(f'"{name.lower()}" ' for name in (split, level and level.name) if name)
            raise LimitError(
                f"none of max_tries={tries} games of {describe(rows, cols, topology)} with "
                f"{mines} mines gave a {kind}position; raise max_tries, or use another board"
            )
    views, risks, levels = (attach(array, topology) for array in (views, risks, levels))
    return Positions(views, risks, levels, mines, root_seed, topology=topology)


def _check_level(logic: object) -> Logic | None:
    if isinstance(logic, str):
        return Logic[check_choice("logic", logic, [*LEVELS, "guess"]).upper()]
    if logic is None:
        return None
    is_guess = isinstance(logic, int | np.integer) and logic == Logic.GUESS.value
    return Logic.GUESS if is_guess else check_logic(logic)


def _search(
    games: Games,
    split: str | None,
    level: Logic | None,
    first: int,
    max_tries: int,
    most: int,
    out: View,
) -> bool:
    """Write the first fitting try of each index, and return False if one runs out of tries.

    Up to `most` games are played at a time. The earliest indices go first, with more tries at once
    the longer they have failed. So a rare kind of position still fills the batches, and the search
    for one that does not exist soon ends.
    """
    waiting, tried = np.arange(len(out)), np.zeros(len(out), np.int64)
    while len(waiting):
        done = int(tried[waiting[0]])  # No later index has had more.
        if done >= max_tries:
            return False
        width = min(max(done // 2, 1), most, max_tries - done)
        chosen = waiting[: most // width]
        indices = np.repeat(chosen.astype(np.uint64) + np.uint64(first), width)
        tries = (tried[chosen, None] + np.arange(width)).astype(np.uint64).ravel()
        views, fits = _try(games, split, level, indices, tries)
        fits = fits.reshape(-1, width)
        is_found = fits.any(axis=1)
        out[chosen[is_found]] = views[(width * np.arange(len(fits)) + fits.argmax(1))[is_found]]
        tried[chosen] += width
        waiting = np.concatenate([chosen[~is_found], waiting[len(chosen) :]])
    return True


def _try(
    games: Games, split: str | None, level: Logic | None, indices: Words, tries: Words
) -> tuple[View, Mask]:
    """Return a position for each try, and whether it is of the kind that is wanted."""
    play = games.at_guesses if level == Logic.GUESS else games.at_random_moves
    views, fits = play(indices, tries)
    if split is not None:
        fits &= is_test(views, games.topology) == (split == "test")
    if level is not None and level != Logic.GUESS and fits.any():
        kept = views[fits]
        levels = np.empty_like(kept)
        games.label(kept, np.empty(kept.shape), levels)
        hardest = (levels * (levels != Logic.GUESS.value)).max(axis=(1, 2))
        fits[fits] = hardest == level.value
    return views, fits
