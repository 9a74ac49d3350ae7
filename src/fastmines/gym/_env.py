"""One game as an environment. The vector environment takes its settings from here too."""

import math
import numbers
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from .._display.pixels import draw
from .._display.text import render
from .._engine.game import Game
from .._support.cells import HIDDEN, MINE, Status, View
from .._support.checks import (
    brief_repr,
    check_bool,
    check_choice,
    check_connectivity,
    check_int,
    check_rules,
)
from .._support.seed import resolve_seed

Array = NDArray[Any]
Info = dict[str, Any]

_PLANES = np.array([*range(MINE + 1), HIDDEN], np.int8).reshape(-1, 1, 1)


class MinesweeperEnv(gymnasium.Env[Array, Any]):
    """Minesweeper, in which the action ``row * cols + col`` reveals a cell.

    An observation is a copy of the view. An episode ends with a win or a loss; clicks on open
    cells can go on for ever, unless `gymnasium.make` is given ``max_episode_steps``.
    ``info`` holds ``action_mask`` (``int8``, 1 at the hidden cells), ``is_success`` (whether
    the game is won) and ``index``. The game is ``Game(..., seed=env.board_seed, index=index)``.

    Parameters
    ----------
    rows, cols, mines : int, default 9, 9 and 10
        The board, which must have a safe cell.
    first_click, connectivity
        As for `Game`.
    one_hot : bool, default False
        Observe ``uint8`` planes of shape ``(11, rows, cols)``: planes 0 to 8 mark those
        numbers, 9 the mine that was hit and 10 the hidden cells.
    reward_win, reward_loss : float, default 1 and -1
        For the click that ends the game. Each click earns exactly one of the four rewards.
    reward_progress : float, default 0.1
        For any other click on a hidden cell, however many cells it opens.
    reward_wasted : float, default -0.1
        For a click on an open cell.
    render_mode : {"ansi", "rgb_array"}, optional
        Whether `render` gives text or an image.

    Examples
    --------
    >>> from fastmines.gym import MinesweeperEnv
    >>> env = MinesweeperEnv(2, 6, 2, first_click="opening")
    >>> view, info = env.reset(seed=1)
    >>> view, reward, terminated, truncated, info = env.step(0)
    >>> int(view[0, 0]), reward
    (0, 0.1)
    >>> env.step(0)[1]
    -0.1
    """

    __module__ = "fastmines.gym"

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        rows: SupportsIndex = 9,
        cols: SupportsIndex = 9,
        mines: SupportsIndex = 10,
        *,
        first_click: str = "safe",
        connectivity: SupportsIndex = 8,
        one_hot: bool = False,
        reward_win: float = 1.0,
        reward_loss: float = -1.0,
        reward_progress: float = 0.1,
        reward_wasted: float = -0.1,
        render_mode: str | None = None,
    ) -> None:
        rows, cols, mines, first_click = check_rules(rows, cols, mines, first_click)
        if mines == rows * cols:  # such a game is won before its first step
            raise ValueError(f"mines must be from 0 to {mines - 1} in an environment, got {mines}")
        self._one_hot = check_bool("one_hot", one_hot)
        if render_mode is not None:
            check_choice("render_mode", render_mode, self.metadata["render_modes"])
        self._rules: dict[str, Any] = {
            "rows": rows,
            "cols": cols,
            "mines": mines,
            "first_click": first_click,
            "connectivity": check_connectivity(connectivity),
        }
        self._payoffs = np.empty((len(Status), 2))  # by status, and whether any cell opened
        self._payoffs[Status.WON] = _check_reward("reward_win", reward_win)
        self._payoffs[Status.LOST] = _check_reward("reward_loss", reward_loss)
        self._payoffs[Status.PLAYING, 0] = _check_reward("reward_wasted", reward_wasted)
        self._payoffs[Status.PLAYING, 1] = _check_reward("reward_progress", reward_progress)
        self._game: Game | None = None
        self._index = 0

        self.render_mode = render_mode
        self.action_space = spaces.Discrete(rows * cols)
        if one_hot:
            self.observation_space = spaces.Box(0, 1, (len(_PLANES), rows, cols), np.uint8)
        else:
            self.observation_space = spaces.Box(HIDDEN, MINE, (rows, cols), np.int8)

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the last one given to `reset`, or else one that it drew."""
        return self._started().seed or 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start a game on the next board.

        Parameters
        ----------
        seed : int, optional
            Start again from board 0 of this seed.
        options : dict, optional
            ``{"index": i}`` plays board ``i``, and goes on from there. Other keys are ignored.

        Returns
        -------
        observation, info
        """
        seed = check_seed(seed)
        if seed is None and self._game is not None:
            board_seed, index = self.board_seed, self._index + 1
        else:
            board_seed, index = resolve_seed(self.np_random if seed is None else seed), 0
        index = check_options(options).get("index", index)
        self._game = Game(**self._rules, seed=board_seed, index=index)
        self._index = int(index)
        super().reset(seed=seed)
        return self._observe(self._game.view), self._info()

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        """Reveal the cell ``row * cols + col``. After the end, nothing happens and the reward is 0.

        Returns
        -------
        observation, reward, terminated, truncated, info
        """
        game = self._started()
        cell, view = check_int("action", action), game.view
        if not 0 <= cell < view.size:
            raise IndexError(f"action must be from 0 to {view.size - 1}, got {brief_repr(cell)}")
        reward = 0.0
        if game.status == Status.PLAYING:
            opened = game.reveal(*divmod(cell, view.shape[1]))
            reward = self._payoffs.item(game.status, min(opened, 1))
        return self._observe(view), reward, game.status != Status.PLAYING, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return which cells are hidden, with shape ``(rows * cols,)``."""
        hidden: NDArray[np.bool_] = self._started().view.ravel() == HIDDEN
        return hidden

    def render(self) -> Any:
        """Return the view as text, as an RGB image or not at all, according to `render_mode`."""
        return self._frame(self._started().view)

    def _started(self) -> Game:
        if self._game is None:
            raise ResetNeeded("the environment has no game yet: call reset() first")
        return self._game

    def _info(self) -> Info:
        return {
            "action_mask": self.action_masks().view(np.int8),
            "is_success": self._started().status == Status.WON,
            "index": np.uint64(self._index),
        }

    def _observe(self, views: View) -> Array:
        """Return a new array for one view, or for a stack of them."""
        if self._one_hot:
            return np.equal(views[..., None, :, :], _PLANES).view(np.uint8)
        return views.copy()

    def _frame(self, view: View) -> str | Array | None:
        if self.render_mode == "ansi":
            return render(view, mine="*") + "\n"
        return draw(view) if self.render_mode == "rgb_array" else None


def check_seed(seed: object) -> int | None:
    return None if seed is None else resolve_seed(check_int("seed", seed))


def check_options(options: object) -> Info:
    if options is not None and not isinstance(options, dict):
        raise TypeError(f"options must be a dict or None, got {brief_repr(options)}")
    return options or {}


def _check_reward(name: str, value: Any) -> float:
    if not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be a number, got {brief_repr(value)}")
    if not math.isfinite(value):
        raise ValueError(f"{name} must be finite, got {brief_repr(value)}")
    return float(value)
