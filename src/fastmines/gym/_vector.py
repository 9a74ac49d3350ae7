"""Many games at a time, as a Gymnasium vector environment."""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex, TypeAlias, Unpack

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from .._rl.environment import METADATA, Array, Info, RenderMode, Settings, spaces_of
from .._rl.episodes import Autoreset, Episodes, Report
from .._rl.options import check_options, check_seed
from .._rl.task import Task
from .._support.arrays import as_array
from .._support.cells import Array3D, Mask
from .._support.checks import brief_repr, check_bool, check_choice, check_positive
from ._shared import GymEnvironment

AutoresetName: TypeAlias = Literal["NextStep", "SameStep", "Disabled"]

# An enum's member is slow to look up, for every step.
_DISABLED, _SAME_STEP = Autoreset.DISABLED, Autoreset.SAME_STEP
# The attributes that are the same for every game, and what the vector environment calls them.
_SHARED = {
    **{name: name for name in ("board_seed", "metadata", "render_mode", "spec")},
    **{name: name for name in ("np_random", "np_random_seed", "topology")},
    **{name: f"single_{name}" for name in ("action_space", "observation_space")},
}


class MinesweeperVectorEnv(GymEnvironment, VectorEnv[Array, Any, Array]):
    """Many of `MinesweeperEnv`, stepped by one call to the engine.

    Its games share one seed. Game ``k`` plays boards ``k``, ``k + num_envs`` and so on, but they
    all take a pool's grids from one shuffled order. On the same boards its steps are those of
    `gymnasium.vector.SyncVectorEnv`. It has no `set_attr`.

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
    copy : bool, default True
        With False, the observations and the masks in ``info`` are arrays that the next step or
        reset overwrites. That is faster with ``one_hot``.
    tensor_info, render_mode, **settings
        As for `MinesweeperEnv`.

    Notes
    -----
    `reset` takes one seed, where ``SyncVectorEnv`` gives game ``k`` the seed ``seed + k``. A game
    that is over takes any integer as its action. Same-step autoreset is slower than the others, as
    it builds ``final_obs``.

    ``action_space.sample(tuple(info["action_mask"]))`` draws a legal action for each game.

    Examples
    --------
    >>> from fastmines.gym import MinesweeperVectorEnv
    >>> envs = MinesweeperVectorEnv(3, rows=16, cols=30, mines=99)
    >>> views, info = envs.reset(seed=1)
    >>> views, rewards, terminated, truncated, info = envs.step([0, 1, 2])
    >>> views.shape, info["opened"].tolist()
    ((3, 16, 30), [19, 1, 1])
    """

    __module__ = "fastmines.gym"

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        num_envs: SupportsIndex = 1,
        *,
        autoreset_mode: AutoresetMode | AutoresetName = AutoresetMode.NEXT_STEP,
        max_episode_steps: SupportsIndex | None = None,
        workers: SupportsIndex = 1,
        copy: bool = True,
        tensor_info: bool = False,
        render_mode: RenderMode | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        self.num_envs = check_positive("num_envs", num_envs)
        if not isinstance(autoreset_mode, AutoresetMode):
            names = [mode.value for mode in AutoresetMode]
            autoreset_mode = AutoresetMode(check_choice("autoreset_mode", autoreset_mode, names))
        if max_episode_steps == -1:  # as in gymnasium.make
            max_episode_steps = None
        self.render_mode = render_mode
        self._tensor_info = check_bool("tensor_info", tensor_info)
        task, autoreset = Task(**settings), Autoreset(autoreset_mode.value)
        episodes = Episodes(task, self.num_envs, autoreset, max_episode_steps, workers, copy)

        self.autoreset_mode = autoreset_mode
        self.metadata = self.metadata | {"autoreset_mode": autoreset_mode}
        self.single_observation_space, self.single_action_space = spaces_of(task)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._episodes = episodes

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the last one given to `reset`, or else one that it drew."""
        return self._started().seed

    @property
    def grids(self) -> Array3D[np.uint8]:
        """A copy of the true mine grids. One is all 0 until a click has placed its mines.

        Their padding is 0 too. In ``get_attr("grid")`` each has it as its topology's holes.
        """
        return self._started().grids()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start every game, or chosen ones, on its next board.

        Parameters
        ----------
        seed : int, optional
            Start again from the first boards of this seed.
        options : dict, optional
            ``{"index": i}`` starts from boards ``i`` to ``i + num_envs - 1``. To go on from
            any index but 0, add a ``"stride"`` as for `GameBatch`: ``num_envs`` plays in order.
            ``{"reset_mask": mask}`` resets only those games, and excludes `seed` and ``index``.
            Its ``info`` has every game's values, and its ``_key`` masks mark those that were reset.

        Returns
        -------
        observations, info
        """
        if isinstance(seed, list | tuple) or np.ndim(seed):  # type: ignore[arg-type]
            raise TypeError(
                "seed must be one integer, which all the games share; for a seed each, "
                'give make_vec vectorization_mode="sync"'
            )
        seed = check_seed(seed)
        index, stride, mask = check_options(options, ("index", "stride", "reset_mask"))
        if mask is None:
            with self._all_or_nothing():
                super().reset(seed=seed)
                self._episodes = self._episodes.after_reset(
                    seed, index, stride=stride, entropy=self.np_random
                )
            return self._observe(self._episodes.everyone)
        if seed is not None or index is not None or stride is not None:
            raise ValueError(
                "a seed, an index or a stride is for all games: give it without reset_mask"
            )
        chosen = self._check_mask(mask)
        self._playable().begin_next(chosen)
        # Zeros for the other games, as SyncVectorEnv has, would pass for their action masks.
        return self._observe(chosen)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Mask, Mask, Info]:
        """Reveal a cell in each game. One off the board, in an unfinished game, refuses them all.

        Returns
        -------
        observations, rewards, terminated, truncated, info
        """
        episodes = self._playable()
        if episodes.autoreset is _DISABLED and episodes.tallies.ended.any():
            raise ResetNeeded(
                f"the episode of environment {episodes.tallies.ended.argmax()} is over: "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        rewards, terminated, truncated = episodes.step(actions)
        if episodes.autoreset is _SAME_STEP and np.count_nonzero(ended := terminated | truncated):
            final_info = self._final_info(ended)
            episodes.begin_next(ended)
            observations, info = self._observe(episodes.everyone)
            return observations, rewards, terminated, truncated, final_info | info
        observations, info = self._observe(episodes.everyone)
        return observations, rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """Return which cells are hidden, with shape ``(num_envs, rows * cols)``."""
        return self._started().action_masks()

    def render(self) -> tuple[Any, ...]:
        """Return what `MinesweeperEnv.render` would, for each game."""
        return tuple(self._frame(view) for view in self._started().views)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Return what a method or an attribute of `MinesweeperEnv` would give for each game.

        Parameters
        ----------
        name : str
            Any but `reset`, `step` and `close`, which are for the whole vector environment.
        *args, **kwargs
            For the method.
        """
        if name in ("action_masks", "render"):
            return tuple(getattr(self, name)(*args, **kwargs))
        if name == "set_sizes":
            self.set_sizes(*args, **kwargs)
            return (None,) * self.num_envs
        if name == "grid":
            return tuple(self._started().grid_of_each())
        if name not in _SHARED:
            names = ", ".join(sorted([*_SHARED, "action_masks", "grid", "render", "set_sizes"]))
            raise AttributeError(f"the games have no {brief_repr(name)} to give; they have {names}")
        return (getattr(self, _SHARED[name]),) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return an attribute of each game, as `call` does."""
        return self.call(name)

    def _playable(self) -> Episodes:
        if self._started().needs_seed:  # The games in progress share the seed that is to change.
            raise ResetNeeded(
                "np_random has been set: call reset(), for all the games to follow it"
            )
        return self._episodes

    def _observe(self, chosen: Mask) -> tuple[Array, Info]:
        observations, hidden = self._episodes.observe_with_masks()
        return observations, self._info(hidden, self._episodes.report(), chosen)

    def _info(self, hidden: Mask, report: Report, chosen: Mask) -> Info:
        """Return Gymnasium's form, in which each key has a mask of the games that it is news of."""
        info = {
            "action_mask": hidden if self._tensor_info else hidden.view(np.int8),
            "_action_mask": chosen.copy(),
            "is_success": report.is_success,
            "_is_success": chosen.copy(),
            "index": report.index,
            "_index": chosen.copy(),
            "opened": report.opened,
            "_opened": chosen.copy(),
        }
        if report.mines is not None:
            info["mines"], info["_mines"] = report.mines, chosen.copy()
        return info

    def _final_info(self, ended: Mask) -> Info:
        """Report on the episodes that ended, with zeros for the other games."""
        observations, hidden = self._episodes.observe_ended()
        return {
            "final_obs": observations,
            "_final_obs": ended,
            "final_info": self._info(hidden, self._episodes.report(only_ended=True), ended),
            "_final_info": ended.copy(),
        }

    def _check_mask(self, mask: ArrayLike) -> Mask:
        chosen = as_array("reset_mask", mask)
        if chosen.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold bools, got {brief_repr(mask)}")
        if chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have shape ({self.num_envs},), got {chosen.shape}")
        return chosen.copy()  # which no other thread can change
