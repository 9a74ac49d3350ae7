"""Many games at a time, as a Gymnasium vector environment."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from .._engine.environments import METADATA, check_options, check_render_mode, check_seed, frame
from .._engine.episodes import Autoreset, Ending, Episodes, Report
from .._engine.task import Task
from .._support.arrays import as_array
from .._support.cells import Grid, Mask
from .._support.checks import brief_repr, check_bool, check_choice, check_positive
from .._support.seed import resolve_seed
from ._shared import Array, Info, check_fits_int64, spaces_of
from ._version1 import upgrade_vector

# The attributes that are the same for every game, and what the vector environment calls them.
_SHARED = {
    **{name: name for name in ("board_seed", "metadata", "render_mode", "spec")},
    **{name: name for name in ("np_random", "np_random_seed")},
    **{name: f"single_{name}" for name in ("action_space", "observation_space")},
}


class MinesweeperVectorEnv(VectorEnv[Array, Any, Array]):
    """Many of `MinesweeperEnv`, stepped by one call to the engine.

    It behaves as `gymnasium.vector.SyncVectorEnv` does, except that all its games share one
    seed: environment ``k`` plays boards ``k``, ``k + num_envs`` and so on. It has no `set_attr`.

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
        As for `MinesweeperEnv`. With ``tensor_info``, a reset of some games reports on all.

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

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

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
        if max_episode_steps == -1:  # as in gymnasium.make
            max_episode_steps = None
        self.render_mode = check_render_mode(settings.pop("render_mode", None))
        self._tensor_info = check_bool("tensor_info", settings.pop("tensor_info", False))
        task, autoreset = Task(**settings), Autoreset(autoreset_mode.value)
        self._episodes = Episodes(task, self.num_envs, autoreset, max_episode_steps, workers)
        self._everyone = np.ones(self.num_envs, np.bool_)

        self.autoreset_mode = autoreset_mode
        self.metadata = self.metadata | {"autoreset_mode": autoreset_mode}
        self.single_observation_space, self.single_action_space = spaces_of(task)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the last one given to `reset`, or else one that it drew."""
        return self._started().seed

    @property
    def grids(self) -> Grid:
        """A copy of the true mine grids. One is all 0 until a click has placed its mines."""
        return self._started().games.grids()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start every game, or chosen ones, on its next board.

        Parameters
        ----------
        seed : int, optional
            Start again from the first boards of this seed.
        options : dict, optional
            ``{"index": i}`` starts from boards ``i`` to ``i + num_envs - 1``.
            ``{"reset_mask": mask}`` resets only those games, and excludes `seed` and ``index``.
            Other keys give a warning.

        Returns
        -------
        observations, info
        """
        if isinstance(seed, list | tuple) or np.ndim(seed):  # type: ignore[arg-type]
            raise TypeError(
                "seed must be one integer, which all the games share; for a seed each, "
                'give make_vec vectorization_mode="sync"'
            )
        seed, episodes = check_seed(seed), self._episodes
        options = check_options(options, ("index", "reset_mask"))
        anew = seed is not None or "index" in options
        chosen = self._everyone
        if "reset_mask" in options:
            if anew:
                raise ValueError("a seed or an index is for all games: give it without reset_mask")
            chosen = self._check_mask(options["reset_mask"])
            self._started().restart(chosen)
            if self._tensor_info:  # TorchRL would take the others' zeros for their action masks
                chosen = self._everyone
        elif episodes.started and not anew:
            episodes.restart(chosen)
        else:
            index = options.get("index", 0)
            if self._tensor_info:
                check_fits_int64(index, self.num_envs)
            if seed is None and episodes.started:
                board_seed = episodes.seed
            else:
                board_seed = resolve_seed(self.np_random if seed is None else seed)
            episodes.start(board_seed, index)
            super().reset(seed=seed)
        return episodes.observe(), self._info(episodes.report(), chosen)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Mask, Mask, Info]:
        """Reveal a cell in each game. An action off the board refuses the whole step.

        Returns
        -------
        observations, rewards, terminated, truncated, info
        """
        episodes = self._started()
        if episodes.autoreset is Autoreset.DISABLED and episodes.ended.any():
            raise ResetNeeded(
                f"the episode of environment {episodes.ended.argmax()} is over: "
                'call reset(options={"reset_mask": terminated | truncated})'
            )
        rewards, terminated, truncated, ending = episodes.step(actions)
        info = self._info(episodes.report(), self._everyone)
        if ending is not None:
            info = self._final_info(ending) | info
        return episodes.observe(), rewards, terminated, truncated, info

    def action_masks(self) -> Mask:
        """Return which cells are hidden, with shape ``(num_envs, rows * cols)``."""
        return self._started().action_masks()

    def render(self) -> tuple[Any, ...]:
        """Return what `MinesweeperEnv.render` would, for each game."""
        return tuple(frame(view, self.render_mode) for view in self._started().views)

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
        if name == "grid":
            return tuple(self._started().grid_of_each())
        if name not in _SHARED:
            names = ", ".join(sorted([*_SHARED, "action_masks", "grid", "render"]))
            raise AttributeError(f"the games have no {brief_repr(name)} to give; they have {names}")
        return (getattr(self, _SHARED[name]),) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """Return an attribute of each game, as `call` does."""
        return self.call(name)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episodes": self._episodes.to_dict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = state if "_episodes" in state else upgrade_vector(state)
        vars(self).update(state, _episodes=Episodes.from_dict(state["_episodes"]))

    def _started(self) -> Episodes:
        if not self._episodes.started:
            raise ResetNeeded("the environment has no games yet: call reset() first")
        return self._episodes

    def _info(self, report: Report, chosen: Mask) -> Info:
        """Report on some games, in Gymnasium's form: zeros for the others, and a mask a key."""
        hidden, won, index, opened = report
        if chosen is not self._everyone:
            hidden[~chosen], won, index = False, won & chosen, index * chosen
            opened = opened * chosen
        if self._tensor_info:
            check_fits_int64(index.max())
        return {
            "action_mask": hidden if self._tensor_info else hidden.view(np.int8),
            "_action_mask": chosen.copy(),
            "is_success": won,
            "_is_success": chosen.copy(),
            "index": index.view(np.int64) if self._tensor_info else index,
            "_index": chosen.copy(),
            "opened": opened.astype(np.int64 if self._tensor_info else int),
            "_opened": chosen.copy(),
        }

    def _final_info(self, ending: Ending) -> Info:
        observations = np.empty(self.num_envs, object)
        observations[ending.which] = np.fromiter(ending.observations, object)
        return {
            "final_obs": observations,
            "_final_obs": ending.which,
            "final_info": self._info(ending.report, ending.which),
            "_final_info": ending.which.copy(),
        }

    def _check_mask(self, mask: ArrayLike) -> Mask:
        chosen = as_array("reset_mask", mask)
        if chosen.dtype != np.bool_:
            raise TypeError(f"reset_mask must hold bools, got {brief_repr(mask)}")
        if chosen.shape != (self.num_envs,):
            raise ValueError(f"reset_mask must have shape ({self.num_envs},), got {chosen.shape}")
        return chosen
