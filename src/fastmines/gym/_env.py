"""One game at a time, as a Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from .._engine.episodes import PLAYING, WON, Episode
from .._engine.task import Task
from .._support.cells import Mask
from .._support.seed import resolve_seed
from ._shared import (
    METADATA,
    Array,
    Info,
    check_options,
    check_render_mode,
    check_seed,
    frame,
    spaces_of,
)
from ._version1 import upgrade_single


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

    metadata = METADATA

    def __init__(
        self,
        rows: SupportsIndex = Task.rows,
        cols: SupportsIndex = Task.cols,
        mines: SupportsIndex = Task.mines,
        *,
        first_click: str = Task.first_click,
        connectivity: SupportsIndex = Task.connectivity,
        one_hot: bool = Task.one_hot,
        reward_win: float = Task.reward_win,
        reward_loss: float = Task.reward_loss,
        reward_progress: float = Task.reward_progress,
        reward_wasted: float = Task.reward_wasted,
        render_mode: str | None = None,
    ) -> None:
        task = Task(
            rows,
            cols,
            mines,
            first_click=first_click,
            connectivity=connectivity,
            one_hot=one_hot,
            reward_win=reward_win,
            reward_loss=reward_loss,
            reward_progress=reward_progress,
            reward_wasted=reward_wasted,
        )
        self._episode = Episode(task)
        self.render_mode = check_render_mode(render_mode)
        self.observation_space, self.action_space = spaces_of(task)

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the last one given to `reset`, or else one that it drew."""
        return self._started().seed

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
        seed, episode = check_seed(seed), self._episode
        if seed is None and episode.started:
            board_seed, index = episode.seed, int(episode.index) + 1
        else:
            board_seed, index = resolve_seed(self.np_random if seed is None else seed), 0
        episode.start(board_seed, check_options(options).get("index", index))
        super().reset(seed=seed)
        return episode.task.observe(episode.game.view), self._info()

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        """Reveal the cell ``row * cols + col``. After the end, nothing happens and the reward is 0.

        Returns
        -------
        observation, reward, terminated, truncated, info
        """
        episode = self._started()
        reward, game = episode.step(action), episode.game
        terminated = game.status != PLAYING
        return episode.task.observe(game.view), reward, terminated, False, self._info()

    def action_masks(self) -> Mask:
        """Return which cells are hidden, with shape ``(rows * cols,)``."""
        return self._started().game.hidden_cells().view(np.bool_)

    def render(self) -> Any:
        """Return the view as text, as an RGB image or not at all, according to `render_mode`."""
        return frame(self._started().game.view, self.render_mode)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_episode": self._episode.to_dict()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        state = state if "_episode" in state else upgrade_single(state)
        vars(self).update(state, _episode=Episode.from_dict(state["_episode"]))

    def _started(self) -> Episode:
        if not self._episode.started:
            raise ResetNeeded("the environment has no game yet: call reset() first")
        return self._episode

    def _info(self) -> Info:
        episode = self._episode
        return {
            "action_mask": episode.game.hidden_cells(),
            "is_success": episode.game.status == WON,
            "index": episode.index,
        }
