"""A `GameBatch` as a vector environment."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .. import _kernels
from .._engine.batch import GameBatch
from .._engine.parallel import check_workers
from .._support.cells import HIDDEN, Status
from .._support.checks import brief_repr, check_choice, check_int, check_positive
from .._support.seed import resolve_seed
from ._env import Array, Info, MinesweeperEnv, check_options, check_seed

Mask = NDArray[np.bool_]

_WON, _HIDDEN = np.int8(Status.WON), np.int8(HIDDEN)  # which NumPy need not convert on each step
_NO_LIMIT = 2**63 - 1


class MinesweeperVectorEnv(VectorEnv[Array, Any, Array]):
    """Many of `MinesweeperEnv`, stepped by one call to the engine.

    It behaves as `gymnasium.vector.SyncVectorEnv` does, except that all its games share one
    seed: environment ``k`` plays boards ``k``, ``k + num_envs`` and so on.

    Parameters
    ----------
    num_envs : int, default 1
        How many games.
    autoreset_mode : AutoresetMode or str, default AutoresetMode.NEXT_STEP
        When a finished game is replaced: on the next step, on the same step, or only by
        ``reset(options={"reset_mask": mask})``.
    max_episode_steps : int, optional
        Truncate an episode after this many steps. By default, or with -1, never.
    workers : int, default 1
        As for `GameBatch`.
    **settings
        As for `MinesweeperEnv`.

    Examples
    --------
    >>> from fastmines.gym import MinesweeperVectorEnv
    >>> envs = MinesweeperVectorEnv(3, rows=16, cols=30, mines=99)
    >>> views, info = envs.reset(seed=1)
    >>> views, rewards, terminated, truncated, info = envs.step([0, 1, 2])
    >>> views.shape, rewards.tolist()
    ((3, 16, 30), [0.1, 0.1, 0.1])
    """

    __module__ = "fastmines.gym"

    metadata = MinesweeperEnv.metadata | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: SupportsIndex = 1,
        *,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: SupportsIndex | None = None,
        workers: SupportsIndex = 1,
        **settings: Any,
    ) -> None:
        self.num_envs = check_positive("num_envs", num_envs)
        if not isinstance(autoreset_mode, AutoresetMode):
            names = [mode.value for mode in AutoresetMode]
            autoreset_mode = AutoresetMode(check_choice("autoreset_mode", autoreset_mode, names))
        self._limit = _NO_LIMIT
        if max_episode_steps is not None and max_episode_steps != -1:  # as in gymnasium.make
            self._limit = min(check_positive("max_episode_steps", max_episode_steps), _NO_LIMIT)
        check_workers(workers)
        self._workers = check_int("workers", workers)
        self._single = MinesweeperEnv(**settings)
        self._batch: GameBatch | None = None
        self._steps = np.zeros(self.num_envs, np.int64)  # of each episode
        self._ended = np.zeros(self.num_envs, np.bool_)
        self._everyone = np.ones(self.num_envs, np.bool_)

        self.autoreset_mode = autoreset_mode
        self.metadata = self.metadata | {"autoreset_mode": autoreset_mode}
        self.render_mode = self._single.render_mode
        self.single_action_space = self._single.action_space
        self.single_observation_space = self._single.observation_space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the last one given to `reset`, or else one that it drew."""
        return self._started().seed

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start every game, or chosen ones, on its next board.

        Parameters
        ----------
        seed : int, optional
            Start again from the first boards of this seed.
        options : dict, optional
            ``{"index": i}`` starts from boards ``i`` to ``i + num_envs - 1``.
            ``{"reset_mask": mask}`` resets only those games, and excludes `seed` and ``index``.

        Returns
        -------
        observations, info
        """
        seed, options = check_seed(seed), check_options(options)
        anew = seed is not None or "index" in options
        chosen = self._everyone
        if "reset_mask" in options:
            if anew:
                raise ValueError("a seed or an index is for all games: give it without reset_mask")
            chosen = self._check_mask(options["reset_mask"])
            self._restart(chosen)
        elif self._batch is not None and not anew:
            self._restart(chosen)
        else:
            self._deal(seed, options.get("index", 0))
        return self._single._observe(self._started().view), self._info(chosen)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Mask, Mask, Info]:
        """Reveal a cell in each game. An action off the board refuses the whole step.

        Returns
        -------
        observations, rewards, terminated, truncated, info
        """
        batch, mode = self._started(), self.autoreset_mode
        if mode is AutoresetMode.DISABLED and self._ended.any():
            raise ResetNeeded(
                f"the episode of environment {self._ended.argmax()} is over: "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        opened, games, size = batch._click(actions), batch._games, len(batch)
        if mode is AutoresetMode.NEXT_STEP:  # which undoes any click on a game that had ended
            batch.reset(self._ended)
        rewards, terminated, truncated = np.empty(size), np.empty(size, bool), np.empty(size, bool)
        rules, tally = (self._single._payoffs, self._limit), (self._steps, self._ended)
        _kernels.active.settle_episodes(
            games.status, opened, *rules, *tally, rewards, terminated, truncated
        )
        final = {}
        if mode is AutoresetMode.SAME_STEP and self._ended.any():
            final = self._final_info(self._ended.copy())
            self._restart(final["_final_obs"])
        info = final | self._info(self._everyone)
        return self._single._observe(games.views), rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """Return which cells are hidden, with shape ``(num_envs, rows * cols)``."""
        hidden: Mask = self._started()._games.views.reshape(self.num_envs, -1) == _HIDDEN
        return hidden

    def render(self) -> tuple[Any, ...]:
        """Return what `MinesweeperEnv.render` would, for each game."""
        return tuple(map(self._single._frame, self._started().view))

    def _started(self) -> GameBatch:
        if self._batch is None:
            raise ResetNeeded("the environment has no games yet: call reset() first")
        return self._batch

    def _deal(self, seed: int | None, index: SupportsIndex) -> None:
        if seed is None and self._batch is not None:
            board_seed = self._batch.seed
        else:
            board_seed = resolve_seed(self.np_random if seed is None else seed)
        self._batch = GameBatch(
            self.num_envs,
            **self._single._rules,
            seed=board_seed,
            index=index,
            workers=self._workers,
        )
        self._steps[:], self._ended[:] = 0, False
        super().reset(seed=seed)

    def _restart(self, chosen: Mask) -> None:
        self._started().reset(chosen)
        self._steps[chosen], self._ended[chosen] = 0, False

    def _info(self, chosen: Mask) -> Info:
        """Report on some games, in Gymnasium's form: zeros for the others, and a mask a key."""
        games = self._started()._games
        hidden, won, index = self.action_masks(), games.status == _WON, games.indices.copy()
        if chosen is not self._everyone:
            hidden[~chosen], won, index = False, won & chosen, index * chosen
        return {
            "action_mask": hidden.view(np.int8),
            "_action_mask": chosen.copy(),
            "is_success": won,
            "_is_success": chosen.copy(),
            "index": index,
            "_index": chosen.copy(),
        }

    def _final_info(self, ended: Mask) -> Info:
        observations = np.empty(self.num_envs, object)
        observations[ended] = np.fromiter(
            self._single._observe(self._started().view[ended]), object
        )
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": self._info(ended),
            "_final_info": ended.copy(),
        }

    def _check_mask(self, mask: ArrayLike) -> Mask:
        chosen = np.asarray(mask)
        if chosen.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold bools, got {brief_repr(mask)}")
        if chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have shape ({self.num_envs},), got {chosen.shape}")
        return chosen
