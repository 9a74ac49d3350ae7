"""A game that has yet to place its mines, and will keep them away from its first click.

Its view does not show that, so the rule is read from the game. The rule says nothing of any cell
but the one that is clicked, so it gives no deductions.
"""

from ..._engine.batch import GameBatch
from ..._engine.game import Game
from ..._support.cells import Mask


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
