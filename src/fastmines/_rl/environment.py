"""What the environments of every library share: spaces, frames, fixed settings and pickling."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, Literal, Self, SupportsIndex, TypeAlias, TypedDict, get_args

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from .._display.pixels import draw
from .._display.text import render
from .._support.cells import Cell, Connectivity, FirstClick, View
from .._support.checks import check_choice
from .._support.topology import Topology, TopologyLike, as_topology
from .episodes import Episodes
from .migrations import upgrade
from .task import SETTINGS, Task

Array: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]
Sizes: TypeAlias = ArrayLike  # a list of (rows, cols, mines)
RenderMode: TypeAlias = Literal["ansi", "rgb_array"]

METADATA: dict[str, Any] = {"render_modes": list(get_args(RenderMode)), "render_fps": 4}


class Settings(TypedDict, total=False):
    """The arguments of `MinesweeperEnv` that every vector environment takes, for type checkers."""

    rows: SupportsIndex | None
    cols: SupportsIndex | None
    mines: SupportsIndex | None
    sizes: Sizes | None
    first_click: FirstClick | None
    connectivity: Connectivity
    topology: TopologyLike | None
    grids: ArrayLike | None
    start: Cell | None
    one_hot: bool
    reward_win: float | None
    reward_loss: float | None
    reward_progress: float | None
    reward_wasted: float | None
    reward_cell: float | Literal["share"] | None
    reward_verdict: bool | Mapping[str, float]
    max_wasted: SupportsIndex | Literal["cells"] | None


class Environment:
    """A base for the environments, to go before the library's own. Set `_episodes` last."""

    _episodes: Episodes
    render_mode: str | None
    _SET_BY_RESET: tuple[str, ...]  # the names of the attributes
    _FIXED = frozenset(
        (*SETTINGS, "autoreset_mode", "max_episode_steps", "monitor", "num_envs", "workers")
    ) | {"copy", "tensor_info"}

    def __setattr__(self, name: str, value: Any) -> None:
        """Refuse a new value for a setting, which Python would store to no effect."""
        if name in self._FIXED and "_episodes" in vars(self):
            raise AttributeError(f"cannot set {name!r}: make a new environment for other settings")
        if name == "render_mode" and value is not None:
            value = check_choice(name, value, METADATA["render_modes"])
        super().__setattr__(name, value)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episodes": self._episodes.to_dict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = upgrade(state)
        vars(self).update(state, _episodes=Episodes.from_dict(state["_episodes"]))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Copy the games as they are. Storing them, and checking them again, takes far longer."""
        other = memo[id(self)] = object.__new__(type(self))
        memo[id(self._episodes)] = self._episodes.snapshot()
        vars(other).update({name: _deep_copy(value, memo) for name, value in vars(self).items()})
        return other

    @property
    def topology(self) -> Topology:
        """Which cells touch. Observations that are not flat carry it too."""
        return as_topology(self._episodes.task.topology)

    def set_sizes(self, sizes: Sizes) -> None:
        """Have each game draw from these ``(rows, cols, mines)``, from its next episode on.

        The environment must have been made with `sizes`, and these must fit its observations.
        """
        self._episodes = self._episodes.with_sizes(sizes)

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        """Take back what a reset has assigned, if Ctrl-C or an error cuts it short."""
        # By name, since all attributes are slower to read once `vars` has been called.
        before = {name: getattr(self, name) for name in self._SET_BY_RESET}
        try:
            yield
        except BaseException:
            vars(self).update(before)
            raise

    def _started(self) -> Episodes:
        if not self._episodes.started:
            raise ResetNeeded("the environment has no game yet: call reset() first")
        return self._episodes

    def _frame(self, view: View) -> str | Array | None:
        if self.render_mode == "ansi":
            return render(view, mine="*", topology=self.topology) + "\n"
        is_hex = self.topology.neighbors == "hex"
        return draw(view, is_hex) if self.render_mode == "rgb_array" else None


def spaces_of(task: Task) -> tuple[spaces.Box, spaces.Space[Any]]:
    """Return one game's observation space and action space."""
    # The planes are declared as 0 to 1. From 0 to 255, Stable-Baselines3 would take them for an
    # image, which it divides by 255 and may transpose.
    return spaces.Box(*task.observation_box), spaces.Discrete(task.rows * task.cols)


def _deep_copy(value: Any, memo: dict[int, Any]) -> Any:
    """Do as `deepcopy` does, but share the bounds of a space, which take most of its time."""
    if type(value) in (spaces.Box, spaces.Discrete, spaces.MultiDiscrete) and id(value) not in memo:
        space = memo[id(value)] = object.__new__(type(value))
        vars(space).update(vars(value), _np_random=deepcopy(value._np_random, memo))
    return deepcopy(value, memo)
