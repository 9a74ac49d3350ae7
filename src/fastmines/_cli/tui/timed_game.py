"""One round of `fastmines play`, apart from how it is shown: a game, its origin and its clock."""

import time
from typing import NamedTuple

from ... import FLAG, Game, Status, solver
from ..._support.cells import Grid


class Rules(NamedTuple):
    """What makes a random board, together with the first click."""

    size: tuple[int, int, int]
    first_click: str
    no_guess: bool
    seed: int
    index: int  # type: ignore[assignment]


class Match:
    def __init__(self, origin: Rules | Grid) -> None:
        self._origin = origin
        self.rules = origin if isinstance(origin, Rules) else None
        if isinstance(origin, Rules):
            size, first_click, _, seed, index = origin
            self.game = Game(*size, seed=seed, index=index, first_click=first_click)
        else:
            self.game = Game.from_grid(origin)
        self.start: tuple[int, int] | None = None  # the first click
        self._began: float | None = None
        self._ended: float | None = None

    def again(self, step: int = 0) -> "Match":
        """Start afresh on this board, or on a later one of the same seed."""
        if self.rules is None:
            return Match(self._origin)
        return Match(self.rules._replace(index=(self.rules.index + step) % 2**64))

    @property
    def is_over(self) -> bool:
        return self.game.status != Status.PLAYING

    @property
    def seconds(self) -> float:
        return 0.0 if self._began is None else (self._ended or time.monotonic()) - self._began

    @property
    def replay_command(self) -> str:
        if self.rules is None:
            return ""
        (rows, cols, mines), first_click, no_guess, seed, index = self.rules
        rule = "--no-guess" if no_guess else f"--first-click {first_click}"
        click = " --start {},{}".format(*self.start) if self.start else ""
        return (
            f"fastmines play --rows {rows} --cols {cols} --mines {mines} {rule} "
            f"--seed {seed} --index {index}{click}"
        )

    def needs_search(self, row: int, col: int) -> bool:
        """Whether to call `search` and `deal` before opening this cell."""
        is_first = self.start is None and not self.is_over and self.game.view[row, col] != FLAG
        return bool(is_first and self.rules and self.rules.no_guess)

    def search(self, row: int, col: int) -> Grid:
        """Find the no-guess grid for a first click. It may be slow, so it changes nothing."""
        assert self.rules is not None
        size, _, _, seed, index = self.rules
        return solver.no_guess_grid(*size, opening=(row, col), seed=seed, index=index)

    def deal(self, grid: Grid) -> None:
        flags = (self.game.view == FLAG).nonzero()
        self.game = Game.from_grid(grid)
        for row, col in zip(*flags, strict=True):
            self.game.flag(row, col)

    def open(self, row: int, col: int) -> None:
        """Reveal a hidden cell, or chord an open one."""
        value = self.game.view[row, col]
        if self.is_over or value == FLAG:
            return
        if self.start is None:
            self.start, self._began = (row, col), time.monotonic()
        (self.game.chord if value >= 0 else self.game.reveal)(row, col)
        if self.is_over:
            self._ended = time.monotonic()
