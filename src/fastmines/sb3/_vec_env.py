"""Many games at a time, as a Stable-Baselines3 vector environment."""

from __future__ import annotations

import time
import warnings
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any, SupportsIndex, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv

from .._rl.environment import METADATA, Array, Environment, Info, RenderMode, Settings, spaces_of
from .._rl.episodes import Autoreset, Episodes, Report
from .._rl.options import check_options, check_seed
from .._rl.task import Task
from .._support.cells import Grid, Mask, Status
from .._support.checks import brief_repr, check_bool, check_int, check_positive
from .._support.seed import resolve_seed

Indices: TypeAlias = SupportsIndex | Iterable[SupportsIndex] | None

# What each game has, under the names that `MinesweeperEnv` uses. All but `grid` are shared.
_ATTRIBUTES = (
    "action_space",
    "board_seed",
    "grid",
    "metadata",
    "observation_space",
    "render_mode",
    "topology",
)
_METHODS = ("action_masks", "render", "set_sizes")


class MinesweeperVecEnv(Environment, VecEnv):
    """Many of `fastmines.gym.MinesweeperEnv`, stepped by one call to the engine.

    Its games share one seed, as those of `fastmines.gym.MinesweeperVectorEnv` do. On the same
    boards its steps are those of a ``DummyVecEnv``.

    Each ``info`` holds ``is_success``, ``index``, ``opened`` and ``TimeLimit.truncated``, and
    at the end of an episode ``terminal_observation``. The masks come from `action_masks`, where
    sb3-contrib looks for them. For episode statistics, set `monitor` or wrap it in ``VecMonitor``.

    Parameters
    ----------
    num_envs : int
        How many games.
    max_episode_steps : int, optional
        Truncate an episode after this many steps. By default, never.
    monitor : bool, default False
        Add ``episode`` to the last ``info`` of each episode, as the ``Monitor`` of ``make_vec_env``
        does. It is much faster than ``VecMonitor``, but writes no file.
    workers : int, default 1
        As for `GameBatch`.
    render_mode, **settings
        As for `fastmines.gym.MinesweeperEnv`, but for ``tensor_info``.

    Notes
    -----
    When an episode ends, its ``info`` describes that episode, and not the next. ``seed(s)`` and
    ``set_options({"index": i})`` apply to the next `reset`, for all the games together.

    `env_method` has ``action_masks``, ``render`` and ``set_sizes``. `get_attr` has those, ``grid``,
    ``board_seed``, ``topology``, ``render_mode``, ``metadata`` and the two spaces. `set_attr`
    raises `AttributeError`.

    The planes of ``one_hot`` are declared as 0 to 1, so Stable-Baselines3 does not take them for an
    image: it neither transposes them nor divides them by 255.

    Examples
    --------
    >>> from fastmines.sb3 import MinesweeperVecEnv
    >>> envs = MinesweeperVecEnv(3, rows=16, cols=30, mines=99, max_episode_steps=1)
    >>> envs.seed(1)
    [1, 1, 1]
    >>> views = envs.reset()
    >>> views, rewards, dones, infos = envs.step([0, 1, 2])
    >>> dones.tolist(), int(infos[2]["index"]), infos[2]["TimeLimit.truncated"]
    ([True, True, True], 2, True)
    """

    __module__ = "fastmines.sb3"

    _FIXED = Environment._FIXED | {"np_random"}  # Its boards follow `seed` alone.
    _SET_BY_RESET = (
        "_episodes",
        "_next_seed",
        "_next_index",
        "_next_stride",
        "_actions",
        "_starts",
    )

    def __init__(
        self,
        num_envs: SupportsIndex,
        *,
        max_episode_steps: SupportsIndex | None = None,
        monitor: bool = False,
        workers: SupportsIndex = 1,
        render_mode: RenderMode | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        size = check_positive("num_envs", num_envs)
        self.render_mode = render_mode
        task = Task(**settings)
        episodes = Episodes(task, size, Autoreset.SAME_STEP, max_episode_steps, workers)
        self._monitor_began = time.time() if check_bool("monitor", monitor) else None
        self._next_seed: int | None = None
        self._next_index: int | None = None
        self._next_stride: int | None = None
        self._actions: ArrayLike | None = None
        self._starts = np.zeros(size, np.int8), np.zeros(size, np.int32)  # status, cells opened
        super().__init__(size, *spaces_of(task))
        self.metadata = dict(METADATA)
        self._episodes = episodes

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the one given to `seed` before a reset, or else a drawn one."""
        return self._started().seed

    @property
    def grids(self) -> Grid:
        """A copy of the true mine grids. One is all 0 until a click has placed its mines.

        Their padding is 0 too. In ``get_attr("grid")`` each has it as its topology's holes.
        """
        return self._started().grids()

    @cached_property
    def reset_infos(self) -> list[Info]:
        """The ``info`` that each game began with. Few callers look, so it is made on demand."""
        status, opened = self._starts
        now = self._started().report()
        return _infos(now._replace(is_success=status == Status.WON, opened=opened.astype(np.int64)))

    def seed(self, seed: int | None = None) -> list[int]:
        """Have the next `reset` start from the first boards of this seed; return it for each game.

        With None it comes from NumPy's global generator, as it does for any ``VecEnv``.
        """
        shared = resolve_seed(super().seed()[0] if seed is None else check_seed(seed))
        self._next_seed = shared
        return [shared] * self._episodes.size

    def set_options(self, options: list[Info] | Info | None = None) -> None:
        """Set the options of the next `reset`.

        Parameters
        ----------
        options : dict or list of dict, optional
            ``{"index": i}`` starts from boards ``i`` to ``i + num_envs - 1``. To go on from
            any index but 0, add a ``"stride"`` as for `GameBatch`: ``num_envs`` plays in order.
            A list must have the same options for every game.
        """
        size, asked = self._episodes.size, set[tuple[int | None, int | None]]()
        if isinstance(options, list) and len(options) != size:
            raise ValueError(f"options must have one for each of {size} games, got {len(options)}")
        for each in options if isinstance(options, list) else [options]:
            index, stride = check_options(each, ("index", "stride"))
            first = self._episodes.check_index(index)
            asked.add((first, self._episodes.check_stride(stride, first)))
        if len(asked) > 1:
            raise ValueError("options must be the same for all games, with the first board's index")
        self._next_index, self._next_stride = asked.pop()

    def reset(self) -> Array:
        """Start every game on its next board, or where `seed` and `set_options` asked."""
        with self._all_or_nothing():
            self._episodes = self._episodes.after_reset(
                self._next_seed, self._next_index, stride=self._next_stride
            )
            self._next_seed = self._next_index = self._next_stride = self._actions = None
            self._note_starts(self._episodes.everyone)
        return self._episodes.observe()

    def step_async(self, actions: ArrayLike) -> None:
        """Take a cell ``row * cols + col`` for each game, which `step_wait` reveals."""
        self._actions = actions

    def step_wait(self) -> tuple[Array, Array, Mask, list[Info]]:
        """Reveal the cells, and replace the games that end. One off the board refuses them all.

        Returns
        -------
        observations, rewards, dones, infos
        """
        episodes, actions, self._actions = self._started(), self._actions, None
        if actions is None:
            raise RuntimeError("there is no step to wait for: call step_async() first")
        rewards, terminated, truncated = episodes.step(actions)
        infos = _infos(episodes.report(), truncated & ~terminated)
        if np.count_nonzero(ended := terminated | truncated):
            self._add_endings(infos, ended)
            episodes.begin_next(ended)
            self._note_starts(ended)
        return episodes.observe(), rewards.astype(np.float32), ended, infos

    def action_masks(self) -> Mask:
        """Return which cells are hidden, with shape ``(num_envs, rows * cols)``."""
        return self._started().action_masks()

    def get_images(self) -> list[Any]:
        """Return an RGB image of each game, which ``render`` tiles."""
        if self.render_mode != "rgb_array":
            warnings.warn('there are no images without render_mode="rgb_array"', stacklevel=2)
            return [None] * self._episodes.size
        return self.env_method("render")

    def has_attr(self, attr_name: str) -> bool:
        """Return whether `get_attr` knows this name."""
        return attr_name in _ATTRIBUTES or attr_name in _METHODS

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        """Return an attribute of `MinesweeperEnv`, such as ``grid``, for all games or some."""
        _check_name(attr_name, "attribute", _ATTRIBUTES + _METHODS)
        games = self._check_indices(indices)
        if attr_name in _METHODS:
            return [partial(self._call_one, attr_name, game) for game in games]
        if attr_name == "grid":
            grids = self._started().grid_of_each()
            return [grids[game] for game in games]
        return [getattr(self, attr_name)] * len(games)

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        """Raise `AttributeError`, as the games have no attributes of their own to set."""
        raise AttributeError(
            f"cannot set {brief_repr(attr_name)}: make a new environment for other settings"
        )

    def env_method(
        self, method_name: str, *method_args: Any, indices: Indices = None, **method_kwargs: Any
    ) -> list[Any]:
        """Return what ``action_masks`` or ``render`` gives, for all games or some.

        It calls ``set_sizes`` too, but only for all the games.
        """
        _check_name(method_name, "method", _METHODS)
        if method_name == "set_sizes":
            games = self._check_indices(indices)
            if len({game % self.num_envs for game in games}) < self.num_envs:
                raise ValueError("set_sizes is for all the games, which share their sizes")
            self.set_sizes(*method_args, **method_kwargs)
            return [None] * len(games)
        if method_args or method_kwargs:
            raise TypeError(f"{method_name} takes no arguments")
        games, episodes = self._check_indices(indices), self._started()
        if method_name == "render":
            return [self._frame(episodes.views[game]) for game in games]
        masks = episodes.action_masks()
        return list(masks) if indices is None else [masks[game] for game in games]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        """Return whether the games act as if they had this wrapper, as `monitor` makes them."""
        is_wrapped = self._monitor_began is not None and wrapper_class is Monitor
        return [is_wrapped] * len(self._check_indices(indices))

    def close(self) -> None:
        """Do nothing, as it holds only memory."""

    def _add_endings(self, infos: list[Info], ended: Mask) -> None:
        """Add the last observation of each episode that ended, and what `Monitor` would."""
        last_infos = [infos[game] for game in ended.nonzero()[0].tolist()]
        observations, tallies = self._episodes.observe_ended()[0][ended], self._episodes.tallies
        for info, observation in zip(last_infos, observations, strict=True):
            info["terminal_observation"] = observation
        if self._monitor_began is not None:
            totals = {
                "r": tallies.returns[ended].round(6).tolist(),
                "l": tallies.steps[ended].tolist(),
                "t": [round(time.time() - self._monitor_began, 6)] * len(last_infos),
            }
            for info, each in zip(last_infos, _dicts_by_row(totals), strict=True):
                info["episode"] = each

    def _call_one(self, method_name: str, game: int, *args: Any) -> Any:
        return self.env_method(method_name, *args, indices=game)[0]

    def _note_starts(self, chosen: Mask) -> None:
        """Keep what ``reset_infos`` will say of these games, which have just begun."""
        arrays, (status, opened) = self._episodes.games.arrays, self._starts
        # New arrays, as a shallow copy of the environment shares the old ones.
        self._starts = (
            np.where(chosen, arrays.status, status),
            np.where(chosen, arrays.opened, opened),
        )
        self.__dict__.pop("reset_infos", None)  # the cached list

    def _check_indices(self, indices: Indices) -> Sequence[int]:
        size: int = self.num_envs
        if indices is None:
            return range(size)
        chosen = indices if isinstance(indices, Iterable) else [indices]
        games = [check_int("indices", game) for game in chosen]
        for game in games:
            if not -size <= game < size:
                raise IndexError(f"there is no game {brief_repr(game)} among {size}")
        return games


def _infos(report: Report, timed_out: Mask | None = None) -> list[Info]:
    """Return a new dict for each game, since wrappers write to them."""
    columns = {key: list(values) for key, values in report.columns().items()}
    if timed_out is not None:
        columns["TimeLimit.truncated"] = timed_out.tolist()
    return _dicts_by_row(columns)


def _check_name(name: str, kind: str, known: tuple[str, ...]) -> None:
    if name not in known:
        names = ", ".join(sorted(known))
        raise AttributeError(f"the games have no {kind} {brief_repr(name)}; they have {names}")


def _dicts_by_row(columns: dict[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
