"""What the environments of every library share: spaces, frames, fixed settings and pickling."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeAlias

from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from .._display.pixels import draw
from .._display.text import render
from .._support.cells import View
from .._support.checks import check_choice
from .._support.topology import Topology, as_topology
from .episodes import Episodes
from .migrations import upgrade
from .task import SETTINGS, Task

Array: TypeAlias = NDArray[Any]
Info: TypeAlias = dict[str, Any]
Sizes: TypeAlias = ArrayLike  # a list of (rows, cols, mines)

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}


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
