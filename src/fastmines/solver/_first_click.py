"""A game that has yet to place its mines, and will keep them away from its first click.

Its view does not show that, so the rule is read from the game. The rule says nothing of any cell
but the one that is clicked, so it gives no deductions.
"""

from contextlib import suppress
from math import comb

import numpy as np
from numpy.typing import NDArray

from .._engine.batch import GameBatch
from .._engine.game import Game
from .._support.cells import HOLE, Mask, View
from .._support.interrupt import checkpoint
from .._support.topology import Topology
from . import _kernels
from ._kernels import policy
from ._kernels.errors import LimitError, too_much_work
from ._limits import SEARCH_STEPS


def pending_rule(game: object) -> str | None:
    """Return "safe" or "opening" for a `Game` whose next click is protected, or else None."""
    if not isinstance(game, Game) or game._core.placed:
        return None
    rule = game._core.setup.first_click
    return None if rule == "any" else rule


def pending_rules(batch: object) -> tuple[str, Mask] | None:
    """The same for a `GameBatch`, with a mask of the games that the rule has yet to apply to."""
    if not isinstance(batch, GameBatch) or (rule := batch._state.setup.first_click) == "any":
        return None
    arrays = batch._state.arrays
    if (arrays.safe_left + arrays.mines < arrays.present).all():  # Every game has an open cell.
        return None
    return rule, ~batch._state.placed()


def first_chances(
    view: View, topology: Topology, mines: int, rule: str, max_work: int
) -> NDArray[np.float64]:
    """Return the chance of winning by each first click, with perfect play after it."""
    find, budget = _kernels.active.find_win_chances, SEARCH_STEPS * max_work
    chances, after = np.where(view == HOLE, np.nan, 1.0), np.empty(view.shape)
    cells = np.flatnonzero(view != HOLE)
    if mines in (0, len(cells) - 1):  # no click can go wrong
        return chances
    if rule == "safe":
        # The same layouts are won as without the rule, but those with a mine there are not dealt.
        find(view, topology, mines, max_work, budget, after)
        return np.rint(after * comb(len(cells), mines)) / comb(len(cells) - 1, mines)
    if len(cells) * view.size > budget:  # each search visits the whole board
        raise too_much_work(max_work)
    for cell in cells:
        checkpoint()
        opened = view.copy()
        opened.flat[cell] = 0
        find(opened, topology, mines, max_work, budget // len(cells), after)
        chances.flat[cell] = np.nanmax(after)
    return chances


def first_move(
    view: View, topology: Topology, mines: int, rule: str, heuristics: int, max_work: int
) -> int:
    """Return `row * cols + col` of a strategy's first click, on a view with nothing open."""
    if rule == "opening" and heuristics:
        return _best_opening(view, topology, mines, max_work)
    # A click that is merely safe raises every cell's chance of winning by the same factor.
    move = _kernels.active.choose_move(view, topology, mines, heuristics, max_work)
    # A board of nothing but mines has no move, and is won whatever the click.
    return move[0] if move else int((view != HOLE).argmax())


def _best_opening(view: View, topology: Topology, mines: int, max_work: int) -> int:
    """Search a tiny board exactly. On any other, take the cell nearest to the usual best."""
    cells = int(np.count_nonzero(view != HOLE))
    if cells <= policy.ENDGAME_CELLS and comb(cells - 1, mines) <= policy.ENDGAME_LAYOUTS:
        with suppress(LimitError):
            chances = first_chances(view, topology, mines, "opening", max_work)
            return int((chances >= np.nanmax(chances) - policy.TIE).argmax())
    down, right = (np.arange(n) - min(policy.OPENING_INSET, (n - 1) // 2) for n in view.shape)
    return int(np.where(view == HOLE, np.inf, np.add.outer(down**2, right**2)).argmin())
