"""A game that looks the same to the player, and does not know where the real mines are."""

from __future__ import annotations

from typing import SupportsIndex

from ..._engine.game import Game
from ..._engine.game_state import game_at
from ..._support.checks import brief_repr
from ..._support.seed import Seed, resolve_seed
from .._common.limits import MAX_WORK, check_max_work
from .._common.seeds import derive_seed
from .layouts import sample_grids


def resample(game: Game, *, seed: Seed = None, max_work: SupportsIndex = MAX_WORK) -> Game:
    """Make a game with the same view, over a layout drawn uniformly from those that fit it.

    A tree search must play on these. On ``game.copy()`` it would see the real mines.

    Parameters
    ----------
    game : Game
        It is left as it is.
    seed, max_work
        As for `sample_grids`. The result depends only on those and on what the player sees.

    Returns
    -------
    Game
        It has the same flags, topology and connectivity, and no moves yet. If the mines are still
        to be placed, it has the same `first_click`, and a seed of its own.

    Raises
    ------
    ValueError
        If the game is lost.

    Examples
    --------
    >>> from fastmines import solver
    >>> game = fm.Game.from_grid([[1, 0, 0]], view=[[-1, 1, -1]])
    >>> sorted({solver.resample(game, seed=k).reveal(0, 0) for k in range(30)})
    [0, 1]
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"game must be a Game, got {brief_repr(game)}; for a view, use sample_grids"
        )
    limit, still = check_max_work(max_work), game.copy()  # Another thread may be playing it.
    setup = still._core.setup
    if not still._core.placed:
        own_seed = derive_seed(resolve_seed(seed), b"resample")
        return Game._from_core(game_at(setup._replace(seed=own_seed, index=0), None, still.view))
    (grid,) = sample_grids(still, size=1, seed=seed, max_work=limit)
    return Game.from_grid(grid, view=still.view, connectivity=setup.connectivity)
