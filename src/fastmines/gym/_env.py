"""One game at a time, as a Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike

from .._engine.environments import METADATA, check_options, check_render_mode, check_seed, frame
from .._engine.episode import WON, Episode
from .._engine.task import Task
from .._support.cells import Cell, Grid, Mask
from .._support.checks import check_bool
from .._support.seed import resolve_seed
from ._shared import Array, Info, check_fits_int64, spaces_of
from ._version1 import upgrade_single

_NO_GAME = "the environment has no game yet: call reset() first"


class MinesweeperEnv(gymnasium.Env[Array, Any]):
    """Minesweeper, in which the action ``row * cols + col`` reveals a cell.

    An observation is a copy of the view. An episode ends with a win or a loss; clicks on open
    cells can go on for ever, unless `gymnasium.make` is given ``max_episode_steps``.
    ``info`` holds ``action_mask`` (``int8``, 1 at the hidden cells), ``is_success`` (whether
    the game is won), ``opened`` (how many cells the step opened, or at a reset `start`) and
    ``index``. A random game is ``Game(..., seed=env.board_seed, index=index)``.

    Parameters
    ----------
    rows, cols, mines : int, default 9, 9 and 10
        The board, which must have a safe cell.
    first_click, connectivity
        As for `Game`.
    grids : array_like, optional
        A pool of mine grids to play in place of random ones: the episode with index ``i`` plays
        ``grids[i % len(grids)]``. They give the size and the mines, and no click is protected.
    start : (row, col), optional
        A cell that each reset opens, for no reward. If that ends the game, the first step
        reports it, whatever its action. No given grid may have a mine there.
    one_hot : bool, default False
        Observe the ``uint8`` planes of `fastmines.one_hot`, of shape ``(11, rows, cols)``.
    reward_win, reward_loss : float, default 1 and -1
        For the click that ends the game. Each click earns exactly one of these four rewards.
    reward_progress : float, default 0.1
        For any other click on a hidden cell, however many cells it opens.
    reward_wasted : float, default -0.1
        For a click on an open cell.
    reward_cell : float, default 0
        Added for each safe cell that a click opens.
    tensor_info : bool, default False
        Give ``info`` in NumPy types that become tensors, as TorchRL needs: ``action_mask`` and
        ``is_success`` as ``bool``, and the others as ``int64``. An index must be below ``2**63``.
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
        grids: ArrayLike | None = None,
        start: Cell | None = None,
        one_hot: bool = Task.one_hot,
        reward_win: float = Task.reward_win,
        reward_loss: float = Task.reward_loss,
        reward_progress: float = Task.reward_progress,
        reward_wasted: float = Task.reward_wasted,
        reward_cell: float = Task.reward_cell,
        tensor_info: bool = False,
        render_mode: str | None = None,
    ) -> None:
        task = Task(
            rows,
            cols,
            mines,
            first_click=first_click,
            connectivity=connectivity,
            grids=grids,
            start=start,
            one_hot=one_hot,
            reward_win=reward_win,
            reward_loss=reward_loss,
            reward_progress=reward_progress,
            reward_wasted=reward_wasted,
            reward_cell=reward_cell,
        )
        self._episode = Episode(task)
        self._tensor_info = check_bool("tensor_info", tensor_info)
        self.render_mode = check_render_mode(render_mode)
        self.observation_space, self.action_space = spaces_of(task)

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the last one given to `reset`, or else one that it drew."""
        return self._started().seed

    @property
    def grid(self) -> Grid | None:
        """A copy of the true mine grid; None until the first click has placed the mines."""
        return self._started().grid()

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start a game on the next board.

        Parameters
        ----------
        seed : int, optional
            Start again from board 0 of this seed.
        options : dict, optional
            ``{"index": i}`` plays board ``i``, and goes on from there. ``{"grid": g}`` plays
            that mine grid, of the environment's size, for this episode. Other keys give a warning.

        Returns
        -------
        observation, info
        """
        seed, episode = check_seed(seed), self._episode
        options = check_options(options, ("index", "grid"))
        if seed is None and episode.started:
            board_seed, index = episode.seed, int(episode.index) + 1
        else:
            board_seed, index = resolve_seed(self.np_random if seed is None else seed), 0
        index = options.get("index", index)
        if self._tensor_info:
            check_fits_int64(index)
        episode.start(board_seed, index, options.get("grid"))
        super().reset(seed=seed)
        return episode.task.observe(episode.game.view), self._info(episode)

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        """Reveal the cell ``row * cols + col``. After the end, nothing happens and the reward is 0.

        Returns
        -------
        observation, reward, terminated, truncated, info
        """
        episode = self._episode
        if not episode.started:  # as a call to `_started` would show in so short a step
            raise ResetNeeded(_NO_GAME)
        reward = episode.step(action)
        observation = episode.task.observe(episode.game.view)
        return observation, reward, episode.ended, False, self._info(episode)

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
            raise ResetNeeded(_NO_GAME)
        return self._episode

    def _info(self, episode: Episode) -> Info:
        game = episode.game
        if self._tensor_info:
            return {
                "action_mask": game.hidden_cells().view(np.bool_),
                # Gymnasium would batch NumPy's bool scalars as objects.
                "is_success": np.array(game.status == WON),
                "index": np.int64(episode.index),
                "opened": np.int64(episode.opened),
            }
        return {
            "action_mask": game.hidden_cells(),
            "is_success": game.status == WON,
            "index": episode.index,
            "opened": episode.opened,
        }
