"""One game at a time, as a Gymnasium environment."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from .._rl.environment import METADATA, Array, Info, RenderMode, Sizes, spaces_of
from .._rl.episodes import Episodes
from .._rl.options import check_options, check_seed
from .._rl.task import Task
from .._support.cells import Array2D, Cell, Connectivity, FirstClick, Mask
from .._support.checks import check_bool
from .._support.topology import TopologyLike
from ._shared import GymEnvironment


class MinesweeperEnv(GymEnvironment, gymnasium.Env[Array, Any]):
    """Minesweeper, in which the action ``row * cols + col`` reveals a cell.

    An observation is a copy of the view. An episode terminates with a win or a loss.
    ``info`` holds ``action_mask`` (``int8``, 1 at the hidden cells), ``is_success`` (whether
    the game is won), ``opened`` (how many cells the step opened, or at a reset `start`) and
    ``index``, all as NumPy types. A random game is ``Game(..., seed=env.board_seed, index=index)``.
    Where the boards may differ in size or in mine count, ``info`` has ``mines`` too.

    Parameters
    ----------
    rows, cols, mines : int, optional
        The board, which must have a safe cell. By default 9, 9 and 10, or those of `grids`.
    sizes : list of (rows, cols, mines), optional
        In place of those: each episode draws one, by its seed and index. Observations have the
        most rows and columns of any, with the board at the top left and `HOLE` in the rest.
    first_click, connectivity, topology
        As for `Game`. With `grids` no click is protected, so `first_click` can only be "any", and
        the topology is by default their own. Observations and grids that are not flat carry it.
    grids : array_like, optional
        A pool of mine grids to play in place of random ones, in an order drawn from the seed:
        each once, and then again in another order. An episode's is ``grids[index % len(grids)]``.
        A list of them may have mixed sizes.
    start : (row, col), optional
        A cell that each reset opens, for no reward. If that ends the game, the first step
        reports it, whatever its action. No given grid may have a mine there.
    one_hot : bool, default False
        Observe the ``uint8`` planes of `fastmines.one_hot`, of shape ``(11, rows, cols)``.
    reward_win, reward_loss : float, default 1 and -1
        For the click that ends the game. Each click earns exactly one of these four rewards.
    reward_progress : float, default 0
        For any other click on a hidden cell, however many cells it opens.
    reward_wasted : float, default -0.1
        For a click on an open cell or a hole.
    reward_cell : float or "share", default "share"
        Added for each safe cell that a click opens. With "share", the safe cells that a reset
        leaves hidden share a reward of 1. So by default a win returns 2 and a loss less than 0, on
        any board and however many hidden cells were clicked.
    reward_verdict : bool or dict, default False
        Pay each click by `fastmines.solver.judge`, which sees only the view, so that luck has no
        part in it. The five rewards above then default to 0, and any that is given is added.
        True stands for ``{"proved": 0, "forced": 0, "needless": -0.5, "blunder": -1,
        "wasted": -0.1, "regret": -1}``, and a dict replaces some of those. A click earns its
        verdict's reward, plus that of "regret" times ``risk - least_risk``. A step from a position
        that is too hard for the solver raises its `LimitError`, and changes nothing.
    max_wasted : int, "cells" or None, default "cells"
        Truncate an episode after this many wasted clicks: by default as many as an observation
        has cells, and with None never.
    tensor_info : bool, default False
        Give ``action_mask`` as ``bool``, which ``action_space.sample`` does not take.
    render_mode : {"ansi", "rgb_array"}, optional
        Whether `render` gives text or an image.

    Notes
    -----
    Only `render_mode` can be assigned afterwards. Assigning ``np_random`` makes the next `reset`
    draw a new seed from it. To limit an episode's steps, give ``gymnasium.make`` the argument
    ``max_episode_steps``.

    An index is below ``2**63``. A reset option that looks like ours but is not raises `ValueError`,
    and others are left to wrappers. With mixed sizes, an axis that wraps must have one length in
    them all.

    Examples
    --------
    >>> from fastmines.gym import MinesweeperEnv
    >>> env = MinesweeperEnv(2, 6, 2, first_click="opening")
    >>> view, info = env.reset(seed=1)
    >>> view, reward, terminated, truncated, info = env.step(0)
    >>> int(info["opened"]), reward  # of the 10 safe cells
    (4, 0.4)
    >>> env.step(0)[1]
    -0.1
    """

    __module__ = "fastmines.gym"

    metadata = METADATA

    def __init__(
        self,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        *,
        sizes: Sizes | None = None,
        first_click: FirstClick | None = None,
        connectivity: Connectivity = Task.connectivity,
        topology: TopologyLike | None = Task.topology,
        grids: ArrayLike | None = None,
        start: Cell | None = None,
        one_hot: bool = Task.one_hot,
        reward_win: float | None = Task.reward_win,
        reward_loss: float | None = Task.reward_loss,
        reward_progress: float | None = Task.reward_progress,
        reward_wasted: float | None = Task.reward_wasted,
        reward_cell: float | Literal["share"] | None = Task.reward_cell,
        reward_verdict: bool | Mapping[str, float] = Task.reward_verdict,
        max_wasted: SupportsIndex | Literal["cells"] | None = Task.max_wasted,
        tensor_info: bool = False,
        render_mode: RenderMode | None = None,
    ) -> None:
        task = Task(
            rows,
            cols,
            mines,
            sizes=sizes,
            first_click=first_click,
            connectivity=connectivity,
            topology=topology,
            grids=grids,
            start=start,
            one_hot=one_hot,
            reward_win=reward_win,
            reward_loss=reward_loss,
            reward_progress=reward_progress,
            reward_wasted=reward_wasted,
            reward_cell=reward_cell,
            reward_verdict=reward_verdict,
            max_wasted=max_wasted,
        )
        self._tensor_info = check_bool("tensor_info", tensor_info)
        self.render_mode = render_mode
        self.observation_space, self.action_space = spaces_of(task)
        self._episodes = Episodes(task)

    @property
    def board_seed(self) -> int:
        """The seed of the boards: the last one given to `reset`, or else one that it drew."""
        return self._started().seed

    @property
    def grid(self) -> Array2D[np.uint8] | None:
        """A copy of the true mine grid; None until the first click has placed the mines."""
        return self._started().grid_of_each()[0]

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        """Start a game on the next board.

        Parameters
        ----------
        seed : int, optional
            Start again from the first board of this seed.
        options : dict, optional
            ``{"index": i}`` plays board ``i``, and goes on in order from there. ``{"grid": g}``
            plays that mine grid for this episode. It must fit the observations.

        Returns
        -------
        observation, info
        """
        seed, (index, grid) = check_seed(seed), check_options(options, ("index", "grid"))
        if seed is None and not self._episodes.needs_seed:
            self._episodes.reset_in_place(index, grid)
        else:
            with self._all_or_nothing():
                super().reset(seed=seed)
                self._episodes = self._episodes.after_reset(
                    seed, index, grid=grid, entropy=self.np_random
                )
        view, info = self._episodes.core.report_first(self._tensor_info)
        return self._episodes.task.encode(view), info

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        """Reveal the cell ``row * cols + col``. Once the game is over, a step earns nothing.

        Returns
        -------
        observation, reward, terminated, truncated, info
        """
        episodes = self._started()
        if episodes.task.reward_verdict:
            reward, terminated, truncated = episodes.step_first_judged(action)
        else:
            reward, terminated, truncated = episodes.core.step_first(action)
        view, info = episodes.core.report_first(self._tensor_info)
        return episodes.task.encode(view), reward, terminated, truncated, info

    def action_masks(self) -> Mask:
        """Return which cells are hidden, with shape ``(rows * cols,)``."""
        mask: Mask = self._started().core.report_first(True)[1]["action_mask"]
        return mask

    def render(self) -> Any:
        """Return the view as text, as an RGB image or not at all, according to `render_mode`."""
        return self._frame(self._started().views[0])

    def set_wrapper_attr(self, name: str, value: Any, *, force: bool = True) -> bool:
        """As Gymnasium's, but a setting is refused here, and not left on a wrapper to no effect."""
        return super().set_wrapper_attr(name, value, force=force or name in self._FIXED)
