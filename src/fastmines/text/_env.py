"""A game that is played in words."""

from __future__ import annotations

from typing import Any, SupportsIndex

from .. import solver
from .._engine.game import Game
from .._rl.task import VERDICT_REWARDS
from .._support.cells import FLAG, Status
from .._support.checks import check_bool, check_cell, check_positive, check_shape
from .._support.rules import check_rules
from .._support.seed import Seed, resolve_seed
from ..solver._common.limits import check_size
from ._moves import parse_move
from ._prompts import draw, introduce

_GOAL = (
    "Open every cell that is not a mine. The first cell that you reveal is safe. You may flag a "
    "mine, which then shows as F, and flag it again to lift the flag."
)
_NO_GUESS = " After that first cell, logic is always enough: you never have to guess."
# A small model copies a placeholder such as ROW as it stands, so the form is shown with numbers.
_ASK = 'End your reply with one move, row first, such as "reveal 0 1" or "flag 1 0".'
# A wasted reply costs more than a guess, or a weak model would learn to say nothing.
_REWARDS = VERDICT_REWARDS | {"wasted": -1.0, "unreadable": -1.0}


class TextEnv:
    """An environment whose observations and actions are strings. It needs no Gymnasium.

    Parameters
    ----------
    rows, cols, mines : int
        As for `fastmines.Game`. The first cell revealed is always a zero.
    no_guess : bool, default True
        Deal a board that logic alone clears from the first cell revealed, whichever that is.
    max_wasted : int, default 10
        An episode is truncated after so many replies that cannot be read, change nothing or lift
        a flag. So every episode ends.
    seed : optional
        As for `reset`, for the episodes before one is given there.

    Notes
    -----
    The reward is from `fastmines.solver.judge`, so it depends on the view and the move alone. It is
    0 for a proved move or a forced guess, -0.5 for a needless one, and -1 for a blunder, a wasted
    move or a reply with no move. The regret is taken off that: how much riskier the move is than
    the safest. So flawless play returns exactly 0, in however many moves.

    To branch an episode, use `copy.deepcopy` or pickle.

    Examples
    --------
    >>> from fastmines.text import TextEnv
    >>> env = TextEnv(4, 5, 3)
    >>> prompt, info = env.reset(seed=1)
    >>> prompt, reward, terminated, truncated, info = env.step("I start with (0, 0).")
    >>> reward, info["move"], info["verdict"]
    (0.0, ('reveal', 0, 0), 'proved')
    """

    __module__ = "fastmines.text"

    def __init__(
        self,
        rows: SupportsIndex,
        cols: SupportsIndex,
        mines: SupportsIndex,
        *,
        no_guess: bool = True,
        max_wasted: SupportsIndex = 10,
        seed: Seed = None,
    ) -> None:
        check_size(check_shape(rows, cols))
        self._rows, self._cols, self._mines, _ = check_rules(rows, cols, mines, "opening")
        self._no_guess = check_bool("no_guess", no_guess)
        self._max_wasted = check_positive("max_wasted", max_wasted)
        self._seed, self._next_index = resolve_seed(seed), 0
        self._game: Game | None = None  # between episodes
        self._wasted = 0

    def reset(self, seed: Seed = None) -> tuple[str, dict[str, Any]]:
        """Start an episode.

        Parameters
        ----------
        seed : optional
            As for `fastmines.place_mines`. Episodes of one seed have the same board if they start
            at the same cell. Without it, the episode has the next index of the last seed.

        Returns
        -------
        prompt : str
            The rules and the empty board.
        info : dict
            "view" has the board as an array, and "mines" its count of mines.
        """
        if seed is not None:
            self._seed, self._next_index = resolve_seed(seed), 0
        size = self._rows, self._cols, self._mines
        game = Game(*size, seed=self._seed, index=self._next_index, first_click="opening")
        self._game, self._wasted = game, 0
        self._next_index += 1
        rules = f"{introduce(*size)} {_GOAL}{_NO_GUESS * self._no_guess}"
        return f"{rules}\n\n{draw(game.view)}\n\n{_ASK}", {"view": game.view, "mines": game.mines}

    def step(self, reply: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Make the move that `parse_move` finds in a reply.

        Parameters
        ----------
        reply : str

        Returns
        -------
        prompt : str
            What happened, or why nothing did, and the board.
        reward : float
        terminated : bool
            Whether the game is won or lost.
        truncated : bool
            Whether `max_wasted` has ended it.
        info : dict
            That of `reset`, and "move", "verdict", "regret" and "won". With no move on the board,
            "move" is None and "verdict" is "unreadable".

        Raises
        ------
        RuntimeError
            If no episode is under way.
        LimitError
            If the board is so dense that no no-guess grid is found, or as for `judge`. The episode
            is left as it was.
        """
        if (game := self._game) is None:
            raise RuntimeError("no episode is under way: call reset() first")
        move, verdict, regret = None, "unreadable", 0.0
        try:
            action, row, col = parse_move(reply)
            move = action, *check_cell(row, col, self._rows, self._cols)
        except (ValueError, IndexError) as error:
            news, is_wasted = f"Nothing happened, as {error}.", True
        else:
            judged = solver.judge(game, row, col, action=action)
            verdict, regret = judged.verdict.value, judged.risk - judged.least_risk
            is_wasted = verdict == "wasted" or (action == "flag" and game.view[row, col] == FLAG)
            if verdict == "wasted":
                news = f"Nothing happened, as {_why_wasted(game, action, row, col)}."
            else:
                if self._no_guess and action == "reveal" and game.grid is None:
                    game = _without_guesses(game, row, col)
                news = _play(game, action, row, col)

        self._wasted += is_wasted
        reward = _REWARDS[verdict] + _REWARDS["regret"] * regret
        status, view = game.status, game.view
        terminated = status != Status.PLAYING
        truncated = not terminated and self._wasted >= self._max_wasted
        self._game = None if terminated or truncated else game
        if terminated:
            closing = "You won." if status == Status.WON else "You lost."
        elif truncated:
            closing = "The game is over, as too many replies were wasted."
        else:
            closing = f"Mines: {game.mines}. Flags: {game.mines - game.mines_left}. {_ASK}"
        info = {"view": view, "mines": game.mines, "move": move, "verdict": verdict}
        info |= {"regret": regret, "won": status == Status.WON}
        return f"{news}\n\n{draw(view)}\n\n{closing}", reward, terminated, truncated, info


def _without_guesses(game: Game, row: int, col: int) -> Game:
    """Return a game with the same flags, on a grid that logic clears from this first click."""
    rows, cols = game.view.shape
    options: dict[str, Any] = {"opening": (row, col), "seed": game.seed, "index": game.index}
    try:
        grid = solver.no_guess_grid(rows, cols, game.mines, **options)
    except solver.LimitError:  # Few random grids of a dense board need no guess.
        grid = solver.no_guess_grid(rows, cols, game.mines, method="repair", **options)
    return Game.from_grid(grid, view=game.view)


def _play(game: Game, action: str, row: int, col: int) -> str:
    """Make a move that changes something, and say what it did."""
    if action == "flag":
        return f"You {'set' if game.flag(row, col) else 'lifted'} the flag at {row, col}."
    opened = game.reveal(row, col) if action == "reveal" else game.chord(row, col)
    if game.status == Status.LOST:
        return f"Your move at {row, col} hit a mine."
    return f"Your move at {row, col} opened {opened} cell{'s' * (opened != 1)}."


def _why_wasted(game: Game, action: str, row: int, col: int) -> str:
    if action == "chord":
        return "a chord needs a number with that many flags, and a hidden cell, around it"
    if game.view[row, col] == FLAG:
        return f"{row, col} is flagged: flag it again to lift the flag"
    return f"{row, col} is already open"
